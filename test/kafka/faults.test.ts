import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { esdbStandIn } from '../support/esdb.ts';
import { logCard, logRead } from '../support/fixtures.ts';
import { kafkaCluster, noPrivateKafka } from '../support/kafka.ts';
import { cloudEvent, deployment, isReady, messageFrom, ready } from '../support/kafka-deployment.ts';
import { noPrivatePostgres, privatePostgres } from '../support/postgres.ts';
import { eventually } from '../support/sandbox.ts';

const [INTENTS, LIMIT] = [10_000, 1000];
/** With three, a partition's leader is killed and stays away. That takes too long for every run. */
const BROKERS = Number(process.env.PERMIT_TEST_BROKERS ?? 1);

const STORES = [
  { name: 'PostgreSQL', absent: noPrivatePostgres, create: privatePostgres },
  { name: 'the EventStoreDB stand-in', absent: false, create: () => esdbStandIn() },
];

describe.for(STORES)('two nodes on Kafka and $name', { timeout: 600_000 }, ({ absent, create }) => {
  test.skipIf(absent || noPrivateKafka)('10,000 intents, each published twice, get 1,000 permissions', async () => {
    const [cluster, database] = await Promise.all([kafkaCluster(BROKERS), create()]);
    const kafka = { brokers: cluster.map(({ brokers }) => brokers).join() };
    const { nodes, startNode, admin, sender, peer, log } = await deployment({
      kafka,
      store: database.url,
      nodes: [[], []],
    });
    await admin.grant([logCard({ id: 'limited', limit: { calls: LIMIT } })]);
    const worker = await sender('worker');

    const attempts = new Map();
    const answered = () => new Set(peer.heard.decisions.map(({ data }) => data.id)).size;
    const allAnswered = () => eventually('an answer for every intent', () => answered() === attempts.size, 240);
    /** The copies go to different partitions, so that the nodes race for each id. Every other has no attempt. */
    const publish = (count) => {
      const copies = Array.from({ length: count }, (_, index) => {
        const event = cloudEvent('intent', logRead({ attempt: index % 2 ? randomUUID() : undefined }));
        attempts.set(event.id, event.data.attempt);
        const message = messageFrom(worker, event);
        return [0, 1].map((partition) => ({ ...message, partition }));
      });
      return peer.publish('intents', ...copies.flat());
    };
    const unready = (node) => eventually('a node that is not ready', async () => !(await isReady(node)));

    // Each fault strikes with intents under way, while the card still has budget.
    await publish(100);
    await allAnswered();
    await publish(300);
    await nodes[0].kill();
    nodes[0] = await startNode();
    await allAnswered();
    await ready(nodes[0]);

    await publish(300);
    await (database.crash ?? database.stop).call(database);
    await publish(100);
    await unready(nodes[1]);
    await database.start();
    await allAnswered();

    const offsets = peer.client.admin();
    await offsets.connect();
    const { topics } = await offsets.fetchTopicMetadata({ topics: ['permit.intents'] });
    const leader = cluster[Math.max(...topics[0].partitions.map(({ leader }) => leader)) - 1];
    await publish(4000);
    await leader.stop('SIGKILL');
    if (BROKERS === 1) {
      await unready(nodes[1]);
      await leader.start();
    }
    await publish(INTENTS - attempts.size);
    await allAnswered();
    await Promise.all(nodes.map(ready));

    const isCommitted = async () => {
      const ends = await offsets.fetchTopicOffsets('permit.intents');
      const [{ partitions }] = await offsets.fetchOffsets({ groupId: 'permit.intake', topics: ['permit.intents'] });
      return ends.every((end) => partitions.find(({ partition }) => partition === end.partition).offset === end.high);
    };
    await eventually('every offset committed', () => isCommitted().catch(() => false), 240).finally(() =>
      offsets.disconnect(),
    );

    const events = await log();
    const permitted = events.filter((event) => event.decision === 'allow' && !event.repeat).map(({ call }) => call);
    expect([answered(), permitted.length, new Set(permitted).size]).toEqual([INTENTS, LIMIT, LIMIT]);
    expect((await admin.getCard('limited')).used.calls).toBe(LIMIT);

    const permissions = new Map(permitted.map((call) => [call, new Set()]));
    const wrong = peer.heard.decisions.filter(({ data: { id, attempt, reason, seq } }) => {
      if (reason === 'allowed') permissions.get(id)?.add(attempt ?? seq);
      const fitting = permissions.has(id) ? ['allowed', 'duplicate_call'] : ['limit_exceeded'];
      return !fitting.includes(reason) || attempt !== attempts.get(id);
    });
    expect(wrong).toEqual([]);
    expect([...permissions].filter(([, holders]) => holders.size > 1)).toEqual([]);
    expect([peer.heard['dead-letters'], peer.heard.unsigned]).toEqual([[], []]);

    await eventually('the feed', () => peer.feedOf().length >= events.length, 120);
    expect(JSON.stringify(peer.feedOf().slice(0, events.length)) === JSON.stringify(events)).toBe(true);
    expect(nodes.map(({ child }) => child.exitCode)).toEqual([null, null]);
  });
});
