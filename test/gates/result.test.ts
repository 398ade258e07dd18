import { expect, test } from 'vitest';
import { logCard, logRead, payCard, payment, payTool } from '../support/fixtures.ts';
import { memoryLedger } from '../support/memory-ledger.ts';

async function paid(definition) {
  const world = memoryLedger();
  await world.define(payTool(definition));
  await world.grant(payCard({ id: 'card' }));
  await world.admin.call(payment({}, { id: 'p-1' }));
  return {
    ...world,
    report: (status, usage) => world.admin.report('p-1', { status, usage }),
    used: async () => (await world.admin.getCard('card')).used,
  };
}

test('while a call is started, only the same action is held back', async () => {
  const { admin, reason } = await paid();
  expect(await admin.call(payment())).toMatchObject({ reason: 'outcome_pending', blocked_by: 'p-1' });
  expect(await reason(payment({ body: 'Another' }))).toBe('allowed');
});

test.each([
  ['reported', ({ report }) => report('unknown')],
  ['silent past its deadline', ({ clock }) => clock.pass('90s')],
])('while an outcome is unknown (%s), any call with the same targets is held back', async (_, doubt) => {
  const world = await paid();
  await doubt(world);
  expect(await world.reason(payment({ amount: 11, body: 'In new words' }))).toBe('outcome_pending');
  expect(await world.reason(payment({ to: 'A2' }))).toBe('allowed');
  expect((await world.admin.getCall('p-1')).state).toBe('unknown');
  expect((await world.used()).amount).toBe(20);
});

test('for an hour after an unknown turns out well, the same action is already done', async () => {
  const { admin, report, reason, clock } = await paid();
  await report('unknown');
  await admin.receipt({ call: 'p-1', status: 'succeeded' });
  clock.pass('59m');
  expect(await admin.call(payment())).toMatchObject({ reason: 'already_done', blocked_by: 'p-1' });
  clock.pass('1m');
  expect(await reason(payment())).toBe('allowed');
});

test.each([
  ['succeeded', 10],
  ['errored', 10],
  ['failed', 0],
])('a call that %s is charged %s, keeps its count, and may be made again', async (status, amount) => {
  const { report, used, reason } = await paid();
  await report(status);
  expect(await used()).toMatchObject({ calls: 1, amount });
  expect(await reason(payment())).toBe('allowed');
});

test('a repeatable tool is never held back', async () => {
  const { report, reason } = await paid({ repeatable: true });
  await report('unknown');
  expect(await reason(payment())).toBe('allowed');
});

test.each([
  [3, 10],
  [12, 12],
])('a quantity from the arguments, reported as %s, settles at %s', async (amount, settled) => {
  const { report, used } = await paid();
  await report('succeeded', { amount });
  expect((await used()).amount).toBe(settled);
});

test('the same report again changes nothing', async () => {
  const { report, used } = await paid();
  const first = await report('succeeded', { amount: 12 });
  expect(await report('succeeded', { amount: 12 })).toEqual({ ...first, seq: first.seq + 1 });
  expect((await used()).amount).toBe(12);
});

test('contradicting evidence is flagged: it never lowers a charge, and a success restores one', async () => {
  const kept = await paid();
  await kept.report('succeeded');
  expect(await kept.report('failed')).toMatchObject({ state: 'succeeded', flag: 'contradictory' });
  const restored = await paid();
  await restored.report('failed');
  expect(await restored.report('succeeded')).toMatchObject({ state: 'succeeded', flag: 'contradictory' });
  expect([(await kept.used()).amount, (await restored.used()).amount]).toEqual([10, 10]);
});

test('a report on a call that was never allowed is recorded, flagged and refused', async () => {
  const { admin, events } = memoryLedger();
  await admin.call(logRead({ id: 'denied' }));
  await expect(admin.report('denied', { status: 'succeeded' })).rejects.toMatchObject({ status: 409 });
  await expect(admin.report('nobody', { status: 'succeeded' })).rejects.toMatchObject({ status: 404 });
  expect((await events()).map(({ flag }) => flag)).toEqual([undefined, 'never_allowed', 'unmatched']);
  expect((await admin.getCall('denied')).state).toBe('denied');
});

test('a read that reports nothing is errored', async () => {
  const { admin, grant, clock } = memoryLedger();
  await grant(logCard());
  const { call } = await admin.call(logRead());
  clock.pass('90s');
  expect((await admin.getCall(call)).state).toBe('errored');
});
