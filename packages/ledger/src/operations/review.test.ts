import { describe, expect, test } from 'vitest';
import { logCard, logRead, tool } from '../../../../test/support/fixtures.ts';
import { memoryLedger } from '../../../../test/support/memory-ledger.ts';

/** One call under review, and three approvers. `ann` has these options on her key. */
async function reviewed(card = {}, annKey = {}) {
  const world = memoryLedger();
  await world.grant(logCard({ id: 'logs', requires_human_for: ['read'], ttl: '7d', ...card }));
  const ann = await world.key('ann', 'approver', annKey);
  const [bob, cy] = [await world.key('bob', 'approver'), await world.key('cy', 'approver')];
  const { digest } = await world.admin.call(logRead({ id: 'c' }));
  const approve = (who, more) => who.approve('c', { digest, ...more });
  const inbox = async (who) => (await who.calls({ state: 'review', may_approve: true })).items.map(({ id }) => id);
  return { ...world, ann, bob, cy, approve, inbox, again: () => world.reason(logRead()) };
}

const overnight = { approvers: { within: '16h' } };

test('a review waits overnight, and its approval is used in the morning, within the card', async () => {
  const { ann, approve, again, clock } = await reviewed({ ...overnight, ttl: '20h' });
  clock.pass('15h');
  expect((await approve(ann)).review.card_ends_at).toBe('2027-03-02T08:00:00.000Z');
  clock.pass('4h');
  expect(await again()).toBe('allowed');
});

describe('a second approver', () => {
  test('cannot overturn an approval that they did not see', async () => {
    const { ann, bob, approve } = await reviewed({ approvers: { count: 2 } });
    await approve(ann);
    await expect(bob.reject('c', { seen: [] })).rejects.toMatchObject({
      status: 409,
      message: expect.stringMatching(/key:ann approved/),
    });
    expect((await bob.getCall('c')).state).toBe('review');
    expect((await bob.reject('c', { seen: ['key:ann'] })).state).toBe('rejected');
  });

  test('keeps their verdict and note, once, and changes neither who decided nor the time left', async () => {
    const { ann, bob, approve, clock, events } = await reviewed();
    const first = await approve(ann);
    clock.pass('10m');
    await approve(bob, { note: 'PRIVATE' });
    const { due_at, review } = await approve(bob, { note: 'PRIVATE' });
    expect([due_at, review.by]).toEqual([first.due_at, 'key:ann']);
    expect(review.late).toMatchObject([{ by: 'key:bob', verdict: 'approved', note: 'PRIVATE' }]);
    expect(JSON.stringify(await events())).not.toContain('PRIVATE');
  });

  test('keeps the note of a change of mind that comes too late, though they had spoken before', async () => {
    const { ann, bob, approve, again } = await reviewed({ approvers: { count: 2 } });
    for (const who of [ann, bob, bob]) await approve(who, { note: 'Fine' });
    await again();
    for (const _ of [1, 2]) await expect(bob.reject('c', { note: 'Stop' })).rejects.toMatchObject({ status: 409 });
    expect((await bob.getCall('c')).review.late).toMatchObject([{ by: 'key:bob', verdict: 'rejected', note: 'Stop' }]);
  });

  test('is told who decided a call that has run, and their note is kept until it is erased', async () => {
    const { ann, bob, approve, again, admin } = await reviewed();
    await approve(ann);
    await again();
    await expect(bob.reject('c', { note: 'Too late' })).rejects.toMatchObject({
      message: expect.stringMatching(/approved by key:ann/),
    });
    expect((await bob.calls({ approver: 'key:bob' })).items[0].review.late[0].note).toBe('Too late');
    await admin.erase({ call: 'c' });
    expect((await bob.getCall('c')).review.late[0].note).toMatch(/^hmac:/);
  });
});

describe('a withdrawn approval', () => {
  test('leaves the call to other approvers, and cannot be withdrawn by them, or once it is used', async () => {
    const { ann, bob, approve, again, inbox } = await reviewed();
    await approve(ann);
    await expect(bob.withdrawApproval('c')).rejects.toMatchObject({ status: 409 });
    expect(await ann.withdrawApproval('c')).toMatchObject({ state: 'review', review: { approvals: [] } });
    expect([await again(), await inbox(bob)]).toEqual(['approval_required', ['c']]);
    await approve(bob);
    expect(await again()).toBe('allowed');
    await expect(bob.withdrawApproval('c')).rejects.toMatchObject({ status: 409 });
  });

  test('no longer counts towards a quorum', async () => {
    const { ann, bob, cy, approve } = await reviewed({ approvers: { count: 2 } });
    await approve(ann);
    await ann.withdrawApproval('c');
    expect([(await approve(bob)).state, (await approve(cy)).state]).toEqual(['review', 'approved']);
  });

  test('takes with it what it had remembered', async () => {
    const card = { requires_human_for: undefined, scope: { paths: ['/srv'] }, otherwise: 'review', remember: '7d' };
    const { ann, approve, again } = await reviewed(card);
    await approve(ann, { remember: true });
    expect((await ann.remembered('logs')).items).toHaveLength(1);
    await ann.withdrawApproval('c');
    expect(await again()).toBe('approval_required');
  });
});

describe('what would be remembered', () => {
  const card = { requires_human_for: undefined, scope: { paths: ['/srv'] }, otherwise: 'review', remember: '7d' };

  test.each([true, false])('is offered to a second approver only if the first asked for it: %s', async (remember) => {
    const { ann, bob, approve } = await reviewed({ ...card, approvers: { count: 2 } });
    await approve(ann, { remember });
    const offered = (await bob.getCall('c')).review.remembers?.flatMap(({ targets }) => targets) ?? [];
    expect((await approve(bob, { remember: true })).review.remembers).toBeUndefined();
    expect((await bob.remembered('logs')).items.map(({ target }) => target)).toEqual(offered);
    expect(offered).toHaveLength(Number(remember));
  });

  test("has a command's own words, for those who see the payload", async () => {
    const { ann, admin, define, grant, key } = await reviewed();
    await define(tool('shell', 'execute', { line: 'command' }));
    await grant(logCard({ ...card, tools: ['shell'], operations: ['execute'], scope: { commands: ['ls'] } }));
    await admin.call({ id: 's', subject: 'reader', tool: 'shell', args: { line: "ls && make deploy 'to PRIVATE'" } });
    for (const { review } of [await ann.getCall('s'), (await ann.calls({ tool: 'shell' })).items[0]])
      expect(review.remembers).toMatchObject([{ targets: ['make deploy "to PRIVATE"'] }]);
    expect(JSON.stringify(await (await key('audrey', 'auditor')).getCall('s'))).not.toContain('PRIVATE');
  });
});

describe('a key with a ttl', () => {
  test('ends by itself, stays ended when the clock steps back, and frees its name', async () => {
    const { ann, admin, clock, again } = await reviewed({}, { ttl: '30m' });
    const listed = async () => (await admin.keys()).items.find(({ name }) => name === 'ann');
    expect(await listed()).toMatchObject({ state: 'live', expires_at: '2027-03-01T12:30:00.000Z' });
    clock.pass('30m');
    await expect(ann.whoami()).rejects.toMatchObject({
      status: 401,
      message: expect.stringMatching(/expired at 2027/),
    });
    await again();
    clock.pass('-20m');
    expect((await listed()).state).toBe('expired');
    await admin.createKey({ name: 'ann', kind: 'approver' });
    await expect(ann.whoami()).rejects.toMatchObject({ status: 401 });
  });

  test.each(['0s', '3651d', 'soon'])('is refused with %s', async (ttl) => {
    const created = memoryLedger().admin.createKey({ name: 'ann', kind: 'approver', ttl });
    await expect(created).rejects.toMatchObject({ status: 400, path: ['ttl'] });
  });

  test('takes its unused approval with it, and its part of a quorum', async () => {
    const alone = await reviewed(overnight, { ttl: '30m' });
    expect((await alone.approve(alone.ann)).due_at).toBe('2027-03-01T12:30:00.000Z');
    alone.clock.pass('30m');
    expect(await alone.again()).toBe('approval_required');

    const quorum = await reviewed({ approvers: { count: 2 } }, { ttl: '30m' });
    await quorum.approve(quorum.ann);
    quorum.clock.pass('30m');
    expect((await quorum.approve(quorum.bob)).state).toBe('review');
  });
});

test('a call whose approver has lost their key is back in the inbox', async () => {
  const { ann, bob, approve, admin, inbox } = await reviewed();
  await approve(ann);
  expect(await inbox(bob)).toEqual([]);
  await admin.revokeKey('ann');
  expect([await inbox(bob), (await admin.calls({ state: 'approved' })).items]).toEqual([['c'], []]);
});

test("an inbox has a person's reviews, however many for other groups come before them", async () => {
  const { ann, admin, grant, inbox } = await reviewed({ approvers: { groups: ['legal'] } }, { groups: ['finance'] });
  const others = Array.from({ length: 250 }, (_, n) => logRead({ resource: `/workspace/logs/${n}.json` }));
  await Promise.all(others.map((call) => admin.call(call)));
  await grant(logCard({ subject: 'clerk', requires_human_for: ['read'], approvers: { groups: ['finance'] } }));
  await admin.call(logRead({ id: 'mine', subject: 'clerk' }));
  expect(await inbox(ann)).toEqual(['mine']);
});

test.each([
  ['ledger_frozen', (admin) => admin.freeze()],
  ['card_revoked', (admin) => admin.revokeCard('logs')],
  ['card_not_allowed', (admin) => admin.grant([logCard({ decision: 'deny' })])],
  ['approval_required', (admin) => admin.grant([logCard({ requires_human_for: ['read'], approvers: { count: 2 } })])],
])('an approver is told that %s stands in the way of an approved call', async (reason, change) => {
  const { ann, approve, admin, again } = await reviewed();
  expect((await approve(ann)).review.obstacle).toBeUndefined();
  await change(admin);
  expect([(await ann.getCall('c')).review.obstacle, await again()]).toEqual([reason, reason]);
});

test("a story's approval gate names everyone who approved, and does not deny a part of a quorum", async () => {
  const gateOf = async ({ admin }) => (await admin.story('c')).gates.at(-1).detail;
  const [full, part] = [await reviewed({ approvers: { count: 2 } }), await reviewed({ approvers: { count: 2 } })];
  for (const who of [full.ann, full.bob]) await full.approve(who);
  await part.approve(part.ann);
  part.clock.pass('1h');
  expect([await gateOf(full), await gateOf(part)]).toEqual([
    'key:ann and key:bob approved it.',
    'Its review ended undecided.',
  ]);
});
