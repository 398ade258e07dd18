import { seqAt } from '@permit/ledger';
import { expect, test } from 'vitest';
import { logCard, logRead, payCard, payment, payTool } from '../support/fixtures.ts';
import { memoryLedger } from '../support/memory-ledger.ts';
import { differencesIn, historyOf } from '../support/replay-log.ts';

/** Does something on a clock that is wrong by `step`, and then corrects the clock. */
async function during({ clock }, step, work) {
  const { now_ms } = clock;
  clock.pass(step);
  await work();
  clock.now_ms = now_ms + 1000;
}

test.each([
  [{ decision: 'deny' }, 'card_not_allowed'],
  [{ requires_human_for: ['read'] }, 'approval_required'],
])('a jump ahead does not end the restriction %o for good', async (restriction, expected) => {
  const world = memoryLedger();
  await world.grant(logCard({ ...restriction, ttl: '7d' }));
  await during(world, '10d', () => world.reason(logRead()));
  await world.grant(logCard({ ttl: '30d' }));
  expect(await world.reason(logRead())).toBe(expected);
  world.clock.pass('7d');
  expect(await world.reason(logRead())).toBe('allowed');
  expect(await differencesIn(world.ledger.parts)).toEqual([]);
});

test('nor a rejection', async () => {
  const world = memoryLedger();
  await world.define(payTool());
  await world.grant(payCard({ requires_human_for: ['pay'] }));
  await world.admin.reject((await world.admin.call(payment())).call);
  await during(world, '1d', async () => expect(await world.reason(payment())).toBe('approval_required'));
  expect(await world.reason(payment())).toBe('approval_rejected');
});

test('any later stamp ends a card, a task and an approval, and a step back revives none', async () => {
  const world = memoryLedger();
  const { admin, grant, reason } = world;
  await world.define(payTool());
  await grant(logCard({ id: 'short' }));
  await grant({ id: 't', actor: 'clerk', purpose: 'pay', request: 'Pay', ttl: '1h' });
  await grant(payCard({ requires_human_for: ['pay'] }));
  await world.approve(await admin.call(payment()));
  await during(world, '2h', () => grant(logCard({ subject: 'other' })));
  expect((await admin.getCard('short')).state).toBe('expired');
  expect(await reason(logRead())).toBe('card_expired');
  expect(await reason(payment({}, { task: 't' }))).toBe('task_expired');
  expect(await reason(payment())).toBe('approval_required');
  await grant(logCard({ id: 'new' }));
  expect(await reason(logRead())).toBe('allowed');
});

test('a review that is sent again on a clock that is behind keeps its time', async () => {
  const world = memoryLedger();
  await world.grant(logCard({ requires_human_for: ['read'], ttl: '2h' }));
  const review = await world.admin.call(logRead());
  await during(world, '-2h', () => world.reason(logRead()));
  expect((await world.approve(review)).state).toBe('approved');
});

test('a short card that was granted on a clock far ahead does not last until then', async () => {
  const world = memoryLedger();
  await during(world, '200d', () => world.grant(logCard()));
  expect(await world.reason(logRead())).toBe('card_expired');
});

test('a window is found again after a jump, and the next one still comes', async () => {
  const world = memoryLedger();
  await world.grant(logCard({ limit: { calls: { max: 1, per: 'day' } }, ttl: '365d' }));
  await world.reason(logRead());
  await during(world, '200d', async () => expect(await world.reason(logRead())).toBe('allowed'));
  expect(await world.reason(logRead())).toBe('limit_exceeded');
  world.clock.pass('1d');
  expect(await world.reason(logRead())).toBe('allowed');
});

test('the past is found across a jump ahead, and across a step back', async () => {
  const world = memoryLedger();
  const grant = (id) => world.grant(logCard({ id, ttl: '365d' }));
  await grant('first');
  await during(world, '40d', () => grant('ahead'));
  await grant('third');
  const at = new Date(world.clock.now_ms).toISOString();
  world.clock.pass('1h');
  await grant('later');
  await during(world, '-2d', () => grant('behind'));
  expect(await seqAt(historyOf(world.ledger.parts), at)).toBe(3);
});
