import { LIMITS } from '@permit/contracts';
import { expect, test } from 'vitest';
import { logCard, logRead, payCard, payment, payTool } from '../support/fixtures.ts';
import { memoryLedger } from '../support/memory-ledger.ts';

const large = (more) => payment({ amount: 300, body: 'Rent' }, more);

async function underReview() {
  const world = memoryLedger();
  await world.define(payTool());
  await world.grant(payCard({ id: 'card', requires_human_above: { amount: 200 } }));
  return { ...world, review: await world.admin.call(large({ id: 'p-1' })) };
}

test('only what is above the threshold needs a person, and a review reserves nothing', async () => {
  const { admin, review, reason } = await underReview();
  expect(review).toMatchObject({ decision: 'review', state: 'review', digest: expect.any(String) });
  expect((await admin.getCard('card')).used).toMatchObject({ calls: 0, amount: 0 });
  expect(await reason(payment({ amount: 200 }))).toBe('allowed');
});

test('the same action under a new id joins the review', async () => {
  const { admin, review, approve } = await underReview();
  const again = large({ id: 'p-2', attempt: 'mine' });
  expect(await admin.call(again)).toMatchObject({ decision: 'review', call: 'p-1' });
  await approve(review);
  expect(await admin.call(again)).toMatchObject({ decision: 'allow', call: 'p-1' });
  await admin.report('p-2', { status: 'succeeded' });
  expect(await admin.call(again)).toMatchObject({ reason: 'duplicate_call', state: 'succeeded' });
  expect((await admin.calls()).items).toHaveLength(1);
});

test('an approval cannot be stretched, and the order of fields does not matter', async () => {
  const { review, approve, reason } = await underReview();
  await approve(review);
  expect(await reason(payment({ amount: 900, body: 'Rent' }, { id: 'p-1' }))).toBe('approval_mismatch');
  expect(await reason(payment({ amount: 300, body: 'Rent.' }))).toBe('approval_required');
  expect(await reason(large({ id: 'p-1', args: { body: 'Rent', amount: 300, to: 'A1' } }))).toBe('allowed');
});

test('one approval releases one of ten identical calls, and the next needs a person again', async () => {
  const { admin, review, approve, reason } = await underReview();
  await approve(review);
  const reasons = await Promise.all(Array.from({ length: 10 }, () => reason(large())));
  expect(reasons).toEqual(['allowed', ...Array(9).fill('outcome_pending')]);
  await admin.report('p-1', { status: 'succeeded' });
  expect(await reason(large())).toBe('approval_required');
});

test.each([
  ['card_revoked', ({ admin }) => admin.revokeCard('card')],
  ['ledger_frozen', ({ admin }) => admin.freeze()],
  ['policy_stale', ({ define }) => define(payTool({ version: '2' }))],
  [
    'limit_exceeded',
    ({ admin }) => Promise.all(['B1', 'B2', 'B3', 'B4'].map((to) => admin.call(payment({ to, amount: 200 })))),
  ],
])('an approved call is checked again, and can get %s', async (expected, change) => {
  const world = await underReview();
  await world.approve(world.review);
  await change(world);
  expect(await world.reason(large({ id: 'p-1' }))).toBe(expected);
});

test('only an allow uses an approval up', async () => {
  const { admin, review, approve, reason } = await underReview();
  await approve(review);
  await admin.freeze();
  await reason(large({ id: 'p-1' }));
  await admin.unfreeze();
  expect(await reason(large({ id: 'p-1' }))).toBe('allowed');
});

test('an approval does not carry over to a new definition of the tool', async () => {
  const { review, approve, define, grant, reason } = await underReview();
  await approve(review);
  await define(payTool({ version: '2' }));
  await grant(payCard({ id: 'fresh', requires_human_above: { amount: 200 } }));
  expect([await reason(large({ id: 'p-1' })), await reason(large())]).toEqual([
    'approval_mismatch',
    'approval_required',
  ]);
});

test('a review and an approval each last an hour, and a clock that steps back revives neither', async () => {
  const late = await underReview();
  late.clock.pass('1h');
  await expect(late.approve(late.review)).rejects.toMatchObject({ status: 409 });

  const { review, approve, reason, clock } = await underReview();
  await approve(review);
  clock.pass('1h');
  expect(await reason(large({ id: 'p-1' }))).toBe('approval_expired');
  clock.pass('-1h');
  expect([await reason(large({ id: 'p-1' })), await reason(large())]).toEqual([
    'approval_expired',
    'approval_required',
  ]);
});

test('a rejection holds for an hour, under any id', async () => {
  const { admin, review, approve, reason, clock } = await underReview();
  await admin.reject('p-1');
  await expect(approve(review)).rejects.toMatchObject({ status: 409 });
  expect([await reason(large({ id: 'p-1' })), await reason(large())]).toEqual([
    'approval_rejected',
    'approval_rejected',
  ]);
  clock.pass('1h');
  expect(await reason(large())).toBe('approval_required');
});

test('approving needs the digest, and someone who did not send the call', async () => {
  const { admin, review, key } = await underReview();
  await expect(admin.approve('p-1', { digest: 'f'.repeat(64) })).rejects.toMatchObject({ status: 409 });
  const joiner = await key('joiner', 'admin');
  await joiner.call(large());
  for (const session of [joiner, await key('self', 'approver', { subject: 'clerk' })]) {
    await expect(session.approve('p-1', { digest: review.digest })).rejects.toMatchObject({ status: 403 });
  }
  const { review: verdict } = await (await key('lead', 'approver')).approve('p-1', { digest: review.digest });
  expect(verdict).toMatchObject({ verdict: 'approved', by: 'key:lead', at: expect.any(String) });
});

test('a child needs a person wherever its parent does', async () => {
  const { grant, reason } = await underReview();
  await grant(payCard({ subject: 'sub', parent: 'card' }));
  expect(await reason(large({ subject: 'sub' }))).toBe('approval_required');
});

test('describing a call by its bare class does not avoid a person', async () => {
  const { grant, reason } = memoryLedger();
  await grant(logCard({ operations: ['send'], requires_human_for: ['reply.send'] }));
  expect(await reason(logRead({ operation: 'send' }))).toBe('approval_required');
});

test('a subject cannot open reviews without end', async () => {
  const { admin, reason } = await underReview();
  const more = Array.from({ length: LIMITS.open_reviews }, (_, n) => reason(payment({ amount: 300, body: n })));
  expect((await Promise.all(more)).slice(-2)).toEqual(['approval_required', 'limit_exceeded']);
  await admin.reject('p-1');
  expect(await reason(payment({ amount: 301 }))).toBe('approval_required');
});

test('a review that has lapsed is judged the same whether or not that was recorded yet', async () => {
  const { reason, clock } = await underReview();
  clock.pass('1h');
  const other = payment({ amount: 900 }, { id: 'p-1' });
  expect([await reason(other), await reason(other)]).toEqual(['id_reused', 'id_reused']);
});
