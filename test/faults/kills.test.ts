// KILLS=200 runs the long version.

import { setTimeout as sleep } from 'node:timers/promises';
import { connect } from '@permit/client';
import { expect, test } from 'vitest';
import { randomOf } from '../simulation/scheduler.ts';
import { logCard, logRead, payCard, payment, payTool } from '../support/fixtures.ts';
import { allEvents } from '../support/memory-ledger.ts';
import { eventually, listen, Sandbox } from '../support/sandbox.ts';

const KILLS_EACH = 10;
const LIMIT = 40;
const runs = Array.from({ length: Math.ceil(Number(process.env.KILLS ?? KILLS_EACH) / KILLS_EACH) }, (_, n) => n);

/** A bank that deduplicates nothing, so that a second request would show. */
async function bank() {
  const paid = [];
  const { url } = await listen(async ({ request, body, reply }) => {
    if (request.method === 'GET') {
      const call = request.url.split('/').at(-1);
      return reply(200, { status: paid.some((one) => one.call === call) ? 'succeeded' : 'absent' });
    }
    paid.push({ call: request.headers['idempotency-key'], to: JSON.parse(body).to });
    await sleep(20);
    reply(200, {});
  });
  return {
    paid,
    tool: payTool({ timeout: '2s', run: { url: `${url}/pay` }, receipt: { url: `${url}/receipts/{call}` } }),
  };
}

test.each(runs)(
  'run %s: ten kills under load lose no answer, pass no limit and repeat no effect',
  { timeout: 300_000 },
  async (seed) => {
    const random = randomOf(seed);
    const box = new Sandbox();
    const key = await box.key('admin', 'admin');
    const servers = [await box.serve(), await box.serve()];
    const post = (path, body) =>
      random
        .pick(servers)
        .as(key)
        .post(path, body)
        .catch(() => sleep(10));
    const { paid, tool } = await bank();
    await post('/v1/catalog', { tools: [tool] });
    const scarce = Array.from({ length: KILLS_EACH }, (_, n) =>
      logCard({ id: `scarce-${n}`, subject: `scarce-${n}`, limit: { calls: LIMIT } }),
    );
    await post('/v1/cards', [logCard({ limit: { calls: 1e9 } }), payCard({ limit: { amount: 1e9 } }), ...scarce]);

    const told = [];
    let kills = 0;
    let payments = 0;
    // Load matters at the kill. During a restart, it would only slow that down.
    let isRestarting = false;
    const ease = () => isRestarting && sleep(250);
    const reader = async () => {
      for (; kills < KILLS_EACH; await ease()) {
        const calls = Array.from({ length: 20 }, (_, n) => logRead(n === 0 ? { subject: `scarce-${kills}` } : {}));
        told.push(...((await post('/v1/calls', calls)) ?? []).filter(({ seq }) => seq));
      }
    };
    // With no answer it asks again under the same id, and with no certainty under a new one.
    const payer = async () => {
      for (; kills < KILLS_EACH; await ease()) {
        const to = `A${payments++}`;
        let answer = await post('/v1/run', payment({ to }, { id: to }));
        while (!answer && kills < KILLS_EACH) answer = await post('/v1/run', payment({ to }, { id: to }));
        if (answer && answer.state !== 'succeeded') await post('/v1/run', payment({ to }));
      }
    };
    const load = Promise.all([reader(), reader(), reader(), reader(), payer(), payer(), payer(), payer()]);
    try {
      for (; kills < KILLS_EACH; kills++) {
        await sleep(250 + random.below(200));
        const victim = random.below(2);
        await servers[victim].kill();
        isRestarting = true;
        const [restarted, verdict] = await Promise.all([box.serve(), servers[1 - victim].as(key).get('/v1/verify')]);
        [servers[victim], isRestarting] = [restarted, false];
        expect(verdict.verified).toBe(true);
      }
    } finally {
      kills = KILLS_EACH;
      await load;
    }

    const permit = await connect({ url: servers[0].url, key });
    const open = (state) => permit.calls({ tool: 'pay', state }).then(({ items }) => items.length);
    await eventually('every payment settled', async () => (await open('started')) + (await open('unknown')) === 0, 60);
    const events = await allEvents(permit).finally(permit.close);
    expect(
      told.filter(({ seq, call, reason }) => events[seq - 1]?.call !== call || events[seq - 1].reason !== reason),
    ).toEqual([]);
    for (const { id } of scarce)
      expect(events.filter(({ card, decision }) => card === id && decision === 'allow').length).toBeLessThanOrEqual(
        LIMIT,
      );
    expect(paid.length).toBeGreaterThan(0);
    expect(new Set(paid.map(({ to }) => to)).size).toBe(paid.length);
    const succeeded = new Set(events.filter(({ state }) => state === 'succeeded').map(({ call }) => call));
    expect([...succeeded].sort()).toEqual(paid.map(({ call }) => call).sort());
  },
);
