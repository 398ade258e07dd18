import { expect, test } from 'vitest';
import { logCard, logRead, payCard, payment, payTool } from '../support/fixtures.ts';
import { memoryLedger, START } from '../support/memory-ledger.ts';

const once = logRead({ id: 'c-1', attempt: 'mine' });

test('the same id and attempt recover a lost allow, and are counted once', async () => {
  const { admin, grant, clock } = memoryLedger();
  const { id } = await grant(logCard());
  const first = await admin.call(once);
  clock.pass('29s');
  expect(await admin.call(once)).toEqual({ ...first, seq: first.seq + 1 });
  expect((await admin.getCard(id)).used.calls).toBe(1);
});

test.each([
  ['another attempt', async () => ({ attempt: 'theirs' })],
  ['no attempt', async () => ({ attempt: undefined })],
  ['run_by has passed', async ({ clock }) => clock.pass('30s')],
  ['the card was revoked', ({ admin }) => admin.revokeCard('card').then(() => ({}))],
  ['the ledger is frozen', ({ admin }) => admin.freeze().then(() => ({}))],
  ['a deny card came', ({ grant }) => grant(logCard({ decision: 'deny' })).then(() => ({}))],
  ['it has an outcome', ({ admin }) => admin.report('c-1', { status: 'succeeded' }).then(() => ({}))],
])('a started call is a duplicate when %s', async (_, change) => {
  const world = memoryLedger();
  await world.grant(logCard({ id: 'card' }));
  await world.admin.call(once);
  expect(await world.reason({ ...once, ...(await change(world)) })).toBe('duplicate_call');
});

test('another key cannot recover an allow, even with its attempt', async () => {
  const { grant, key } = memoryLedger();
  await grant(logCard());
  await (await key('one', 'executor')).call(once);
  expect((await (await key('two', 'executor')).call(once)).reason).toBe('duplicate_call');
});

test('a refused id keeps its first refusal after a card arrives', async () => {
  const { grant, reason } = memoryLedger();
  expect(await reason(once)).toBe('no_card');
  await grant(logCard());
  expect([await reason(once), await reason({ ...once, id: 'c-2' })]).toEqual(['no_card', 'allowed']);
});

test('other content under a known id learns nothing of the first call', async () => {
  const { admin, grant } = memoryLedger();
  await grant(logCard({ id: 'secret-card' }));
  await admin.call(once);
  const { message, seq, ...answer } = await admin.call({ ...once, subject: 'stranger' });
  expect(answer).toEqual({ decision: 'deny', reason: 'id_reused', call: 'c-1', state: 'denied' });
  expect(message).not.toMatch(/secret-card|reader|started/);
});

test('a call that ran is still a duplicate after its tool was redefined', async () => {
  const { grant, define, reason } = memoryLedger();
  await define(payTool());
  await grant(payCard());
  await reason(payment({}, { id: 'p-1' }));
  await define(payTool({ version: '2' }));
  expect(await reason(payment({}, { id: 'p-1' }))).toBe('duplicate_call');
});

test.each([
  ['5m', 'allowed'],
  ['5m1ms', 'intent_expired'],
  ['-6m', 'intent_expired'],
])('an intent decided %s after its time is %s', async (age, expected) => {
  const { admin, grant, clock } = memoryLedger();
  await grant(logCard());
  clock.pass(age);
  expect((await admin.call(logRead(), { sent_at: START })).reason).toBe(expected);
});
