import { expect, test } from 'vitest';
import { payCard, payment, payTool, tool } from '../support/fixtures.ts';
import { memoryLedger } from '../support/memory-ledger.ts';

async function bank(card, definition = payTool()) {
  const world = memoryLedger();
  await world.define(definition);
  await world.grant(payCard({ id: 'k', ttl: '30d', ...card }));
  return world;
}
const inCurrencies = tool('pay', 'payment.send', {
  to: 'id:account',
  amount: 'quantity:amount',
  currency: 'unit:amount',
});
const pay = (amount, currency) => payment({ amount, currency });

test('each currency is counted apart, in any letter case, and one that is not bounded is refused', async () => {
  const { admin, reason } = await bank({ limit: { 'amount.USD': 100, 'amount.jpy': 1000 } }, inCurrencies);
  expect([await reason(pay(90, 'USD')), await reason(pay(90, 'JPY'))]).toEqual(['allowed', 'allowed']);
  expect(await reason(pay(11, 'usd'))).toBe('limit_exceeded');
  expect(await admin.call(pay(1, 'EUR'))).toMatchObject({ reason: 'limit_exceeded', remaining: { 'amount.EUR': 0 } });
  expect([await reason(payment()), await reason(pay(1, 'US$'))]).toEqual(['invalid_arguments', 'invalid_arguments']);
  expect((await admin.getCard('k')).used).toMatchObject({ 'amount.USD': 90, 'amount.JPY': 90 });
});

test('a bound must name the currency of a tool that has one, and of no other', async () => {
  await expect(bank({}, inCurrencies)).rejects.toThrow('as in amount.USD');
  await expect(bank({ limit: { 'amount.USD': 1 } })).rejects.toThrow('could never apply');
});

test('a call in another currency is above a threshold', async () => {
  const { reason } = await bank({ limit: { calls: 9 }, requires_human_above: { 'amount.USD': 50 } }, inCurrencies);
  expect([await reason(pay(50, 'USD')), await reason(pay(1, 'KWD'))]).toEqual(['allowed', 'approval_required']);
});

test("an outcome that names no currency is in the call's", async () => {
  const { admin } = await bank({ limit: { 'amount.USD': 100 } }, inCurrencies);
  await admin.report((await admin.call(pay(10, 'USD'))).call, { status: 'succeeded', usage: { amount: 12 } });
  await admin.report((await admin.call(pay(20, 'USD'))).call, { status: 'succeeded', usage: { amount: 1 } });
  expect((await admin.getCard('k')).used).toEqual({ calls: 2, bytes: 0, 'amount.USD': 32 });
});

test('each line of a list is charged in its own currency', async () => {
  const line = { type: 'object', properties: { sum: {}, code: {} } };
  const input = { type: 'object', properties: { lines: { type: 'array', items: line } } };
  const facts = { 'lines.sum': 'quantity:amount', 'lines.code': 'unit:amount' };
  const { admin, reason } = await bank(
    { limit: { 'amount.USD': 9, 'amount.EUR': 9 } },
    { ...inCurrencies, input, facts },
  );
  const call = (...lines) => ({ subject: 'clerk', tool: 'pay', args: { lines } });
  await admin.call(call({ sum: 1, code: 'USD' }, { sum: 2, code: 'EUR' }, { sum: 4, code: 'USD' }));
  expect((await admin.getCard('k')).used).toMatchObject({ 'amount.USD': 5, 'amount.EUR': 2 });
  expect(await reason(call({ sum: 1 }, { code: 'EUR' }))).toBe('invalid_arguments');
});

test('a week starts on Monday, in its zone', async () => {
  const { admin, clock, reason } = await bank({ limit: { amount: { max: 10, per: 'week', zone: 'Europe/Berlin' } } });
  await reason(payment());
  clock.pass('6d');
  expect((await admin.call(payment({ to: 'B' }))).resets_at).toBe('2027-03-07T23:00:00.000Z');
  clock.pass('11h');
  expect(await reason(payment({ to: 'B' }))).toBe('allowed');
});

test.each([
  ['succeeded', 'already_done'],
  ['errored', 'already_done'],
  ['failed', 'allowed'],
])('once an unknown payment is ruled %s, its retry gets %s, under its own id too', async (status, expected) => {
  for (const id of ['retry', 'another']) {
    const { admin, reason } = await bank();
    await admin.report((await admin.call(payment({}, { id: 'first' }))).call, { status: 'unknown' });
    for (const _ of [1, 2]) expect(await reason(payment({}, { id: 'retry' }))).toBe('outcome_pending');
    await admin.resolve('first', { status });
    expect(await reason(payment({}, { id }))).toBe(expected);
    expect(await reason(payment({}, { id }))).toBe(expected === 'allowed' ? 'duplicate_call' : expected);
    expect((await admin.calls({ reason: expected })).items.map((call) => call.id)).toContain(id);
  }
});

test('a retry that was held back by a call which then succeeded in time is not run', async () => {
  const { admin, reason } = await bank();
  await admin.call(payment({}, { id: 'first' }));
  await admin.call(payment({}, { id: 'retry' }));
  await admin.report('first', { status: 'succeeded' });
  expect(await reason(payment({}, { id: 'retry' }))).toBe('already_done');
});

test('a queued intent that is delivered again keeps its first refusal', async () => {
  const { admin, clock } = await bank();
  const deliver = () => admin.call(payment({}, { id: 'retry' }), { sent_at: new Date(clock.now_ms).toISOString() });
  await admin.call(payment({}, { id: 'first' }));
  await deliver();
  await admin.report('first', { status: 'failed' });
  expect((await deliver()).reason).toBe('outcome_pending');
  clock.pass('1s');
  expect((await deliver()).reason).toBe('allowed');
});

test('among many open calls on one target, the same action and the first to go silent are found', async () => {
  const { admin, clock } = await bank({ limit: { calls: 1000 } });
  await Promise.all(Array.from({ length: 300 }, (_, n) => admin.call(payment({ amount: n }, { id: `c${n}` }))));
  expect((await admin.call(payment({ amount: 177 }))).blocked_by).toBe('c177');
  await admin.report('c0', { status: 'succeeded' });
  clock.pass('2m');
  expect((await admin.call(payment({ amount: 999 }))).blocked_by).toBe('c1');
});
