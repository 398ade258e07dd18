import { Webhook } from 'standardwebhooks';
import { describe, expect, test } from 'vitest';
import { destination, says } from '../support/destination.ts';
import { payCard, payment } from '../support/fixtures.ts';
import { eventually, listen, started } from '../support/sandbox.ts';

async function paying(handlers, card, ...serving) {
  const world = await started(...serving);
  const bank = await destination(handlers);
  await world.api.post('/v1/catalog', { tools: [bank.tool()] });
  await world.api.post('/v1/cards', payCard({ id: 'pay', ...card }));
  return { ...world, bank, used: async () => (await world.api.get('/v1/cards/pay')).used.amount };
}

describe('a served reconciler', () => {
  test('is killed with another beside it, and every unknown is still settled once', async () => {
    const { box, server, api, key, bank } = await paying({
      run: says(504),
      receipts: says(200, { status: 'pending' }),
    });
    const other = (await box.serve()).as(key);
    const runs = await Promise.all(
      [1, 2, 3, 4, 5, 6].map((to) => (to % 2 ? api : other).post('/v1/run', payment({ to }))),
    );
    await eventually('probes', () => bank.seen.receipts.length >= 6);
    await server.kill();
    bank.receipts = ({ request, reply }) =>
      reply(200, { status: request.url.endsWith(runs[0].call) ? 'failed' : 'succeeded' });

    const calls = await Promise.all(runs.map(({ call }) => other.get(`/v1/calls/${call}?wait=50s`)));
    expect(calls.map(({ state }) => state)).toEqual(['failed', ...Array(5).fill('succeeded')]);
    expect([(await other.get('/v1/cards/pay')).used.amount, bank.seen.run.length]).toEqual([50, 6]);
  });

  test('signs a notice of each review and unknown outcome, with no payload, and delivers it after a kill', async () => {
    const secret = `whsec_${Buffer.alloc(32, 9).toString('base64')}`;
    const hook = { status: 503, refused: [], taken: [] };
    const { url } = await listen(({ request, body, reply }) => {
      (hook.status === 200 ? hook.taken : hook.refused).push({ body, headers: request.headers });
      reply(hook.status);
    });
    const { box, server, api } = await paying(
      { run: says(504), receipts: says(503) },
      { requires_human_above: { amount: 100 } },
      { PERMIT_WEBHOOK_SECRET: secret },
      ...['--webhook-url', url],
    );
    const review = await api.post('/v1/run', payment({ amount: 500, to: 'PAYEE', body: 'PRIVATE' }));
    const unknown = await api.post('/v1/run', payment({ to: 'PAYEE', body: 'PRIVATE' }));
    const idsOf = (notices) => new Set(notices.map(({ headers }) => headers['webhook-id']));
    await eventually('first tries', () => idsOf(hook.refused).size === 2);
    await server.kill();

    hook.status = 200;
    await box.serve('--webhook-url', url);
    await eventually('both notices', () => idsOf(hook.taken).size === 2);
    expect(idsOf(hook.taken)).toEqual(idsOf(hook.refused));
    const notices = hook.taken.map(({ body, headers }) => new Webhook(secret).verify(body, headers));
    expect(Object.fromEntries(notices.map(({ type, data }) => [type, data.call]))).toEqual({
      'call.review': review.call,
      'call.unknown': unknown.call,
    });
    expect(JSON.stringify(hook)).not.toMatch(/PRIVATE|PAYEE/);
  });
});

describe('receipts', () => {
  test('early, late, repeated, contradictory and unmatched ones are all recorded, and the odd ones flagged', async () => {
    const { api, server, box, bank, used } = await paying({ receipts: says(503) });
    const reporter = server.as(await box.key('bank', 'reporter', '--tools', 'pay'));
    const tell = (call, status) => reporter.post('/v1/receipts', { call, status, receipt: 'r-7' });

    // Early: it overtakes the run's own answer, which then leaves the matter in doubt.
    bank.run = ({ reply }) => tell('early', 'succeeded').then(() => reply(504));
    expect((await api.post('/v1/run', payment({}, { id: 'early' }))).state).toBe('succeeded');
    expect((await api.post('/v1/run', payment())).reason).toBe('already_done');

    bank.run = says(504);
    expect((await api.post('/v1/run', payment({ to: 'B2' }, { id: 'late' }))).state).toBe('unknown');
    for (const _ of ['once', 'again']) {
      const answer = await tell('late', 'succeeded');
      expect([answer.state, answer.flag, await used()]).toEqual(['succeeded', undefined, 20]);
    }
    expect(await tell('late', 'failed')).toMatchObject({ state: 'succeeded', flag: 'contradictory' });

    bank.run = says(400);
    await api.post('/v1/run', payment({ to: 'C3' }, { id: 'refused' }));
    expect(await used()).toBe(20);
    expect(await tell('refused', 'succeeded')).toMatchObject({ state: 'succeeded', flag: 'contradictory' });
    await api.post('/v1/run', payment({ amount: 5000 }, { id: 'denied' }));
    expect(await tell('denied', 'succeeded')).toMatchObject({ state: 'denied', flag: 'never_allowed' });
    expect((await tell('stray', 'succeeded')).flag).toBe('unmatched');
    expect(await used()).toBe(30);

    const { items } = await api.get('/v1/events?type=evidence.recorded');
    expect(items.filter(({ source }) => source === 'receipt')).toHaveLength(7);
    const flagged = await box.json('log', '--flagged');
    expect(flagged.lines.map(({ call }) => call)).toEqual(['late', 'refused', 'denied', 'stray']);
  });

  test("only a tool's reporter speaks for it, and only an admin resolves, with a note that stays out of the log", async () => {
    const { api, server, box, used } = await paying({ run: says(504), receipts: says(503) });
    const { call } = await api.post('/v1/run', payment());
    for (const more of [
      { kind: 'reporter', tools: ['other'] },
      { kind: 'agent', subject: 'clerk' },
      { kind: 'approver' },
    ]) {
      const client = server.as((await api.post('/v1/keys', { name: more.kind, ...more })).key);
      expect((await client.send('POST', '/v1/receipts', { call, status: 'failed' })).status).toBe(403);
      expect((await client.send('POST', `/v1/calls/${call}/resolve`, { status: 'failed' })).status).toBe(403);
    }
    const resolved = await box.ok('resolve', call, 'failed', '--note', 'Not in the outbox');
    expect(resolved.evidence.at(-1)).toMatchObject({ source: 'person', status: 'failed', note: 'Not in the outbox' });
    expect([await used(), box.storedBytes().includes('outbox')]).toEqual([0, false]);
    expect((await box.run(['resolve', call, 'succeeded'])).code).toBe(2);
  });
});
