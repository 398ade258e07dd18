import Sqlite from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { logRead } from '../support/fixtures.ts';
import { noKafka } from '../support/kafka.ts';
import { cloudEvent, deployment, messageFrom } from '../support/kafka-deployment.ts';
import { eventually } from '../support/sandbox.ts';

const TOKEN = 'a-token-for-the-operator';

describe.skipIf(noKafka)('consumer lag', () => {
  test('rises while intents cannot be recorded, and falls to zero once they are', { timeout: 240_000 }, async () => {
    const { box, kafka, nodes, peer, sender } = await deployment({ env: { PERMIT_METRICS_TOKEN: TOKEN } });
    const worker = await sender('worker');
    const lag = async () => {
      const response = await fetch(`${nodes[0].url}/metrics`, { headers: { authorization: `Bearer ${TOKEN}` } });
      const line = (await response.text()).split('\n').find((one) => one.includes(`"${kafka.prefix}permit.intents"`));
      return line?.split(' ').at(-1);
    };
    const lock = new Sqlite(`${box.data}/log.db`).exec('BEGIN IMMEDIATE');
    try {
      await peer.publish('intents', ...[1, 2, 3].map(() => messageFrom(worker, cloudEvent('intent', logRead()))));
      await eventually('a lag of 3', async () => (await lag()) === '3', 60);
    } finally {
      lock.close();
    }
    expect(await eventually('no lag', async () => (await lag()) === '0', 90)).toBe(true);
  });
});
