import { clientOf, topicsOf } from '@permit/kafka';
import { describe, expect, onTestFinished, test } from 'vitest';
import { TopicKeeper } from '../../services/intake/src/topics.ts';
import { noKafka, sharedKafka } from '../support/kafka.ts';

const MIB = 1024 * 1024;
const TOPIC_RESOURCE = 2;

describe.skipIf(noKafka)('brokers that bound the size of a segment', () => {
  test.each([
    [0, 4],
    [50, 50],
    [Number.POSITIVE_INFINITY, 1024],
  ])('with a least size of %d MiB, the compacted topic gets %d', async (least, expected) => {
    const options = await sharedKafka();
    const admin = clientOf(options).admin();
    // A stand-in for a managed service's policy: a size below the bound becomes one that the real broker refuses.
    const bounded = (entry) => (Number(entry.value) < least * MIB ? { ...entry, value: '1' } : entry);
    const createTopics = ({ topics, ...rest }) =>
      admin.createTopics({
        ...rest,
        topics: topics.map((one) => ({ ...one, configEntries: one.configEntries?.map(bounded) ?? [] })),
      });
    const topics = topicsOf(options);
    const keeper = new TopicKeeper({ admin: () => ({ ...admin, createTopics }) }, topics, 1);
    onTestFinished(() => keeper.close());
    await keeper.ensure();
    const configNames = ['cleanup.policy', 'segment.bytes'];
    const { resources } = await admin.describeConfigs({
      resources: [{ type: TOPIC_RESOURCE, name: topics.positions, configNames }],
    });
    expect(resources[0].configEntries.map(({ configValue }) => configValue).sort()).toEqual([
      String(expected * MIB),
      'compact',
    ]);
  });
});
