import { expect, test } from 'vitest';
import { logCard, logRead, payCard, payment, payTool, tool } from '../support/fixtures.ts';
import { memoryLedger } from '../support/memory-ledger.ts';

async function bank(more) {
  const world = memoryLedger();
  await world.define(payTool(more), tool('mail', 'send', { to: 'email' }));
  return world;
}
const denial = (more) => ({ subject: 'clerk', tools: ['pay'], decision: 'deny', ttl: '7d', ...more });
const manifest = (more) => ({
  id: 't',
  actor: 'clerk',
  purpose: 'pay',
  resource: 'account:A1',
  allow: ['payment.send'],
  ttl: '1h',
  ...more,
});

test("another card's need for a person holds for its own tools and targets, even when it is stale, until its revoke", async () => {
  const { admin, define, grant, reason } = await bank();
  await grant(payCard({ id: 'strict', scope: { resources: ['account:A1'] }, requires_human_above: { amount: 5 } }));
  await define(payTool({ version: '2' }));
  await grant(payCard({ id: 'loose' }));
  expect(await admin.call(payment())).toMatchObject({ decision: 'review', message: expect.stringContaining('strict') });
  expect(await reason(payment({ to: ['B', 'A1'] }))).toBe('approval_required');
  expect(await reason(payment({ to: 'B' }))).toBe('allowed');
  expect(await reason(payment({ amount: 5 }))).toBe('allowed');
  await admin.revokeCard('strict');
  expect(await reason(payment())).toBe('allowed');
});

test("a task's card asks only within its task", async () => {
  const { grant, reason } = await bank();
  await grant(payCard());
  await grant(manifest({ requires_human_above: { amount: 5 } }));
  expect(await reason(payment({}, { task: 't' }))).toBe('approval_required');
  expect(await reason(payment())).toBe('allowed');
});

test("a described call does not pass another card's threshold by stating nothing", async () => {
  const { grant, reason } = memoryLedger();
  await grant(payCard({ requires_human_above: { amount: 5 } }));
  await grant(payCard({ limit: { calls: 5 } }));
  const described = { subject: 'clerk', tool: 'pay', operation: 'send', resource: 'account:1' };
  expect(await reason(described)).toBe('approval_required');
  expect(await reason({ ...described, usage: { amount: 5 } })).toBe('allowed');
});

test("a read that turns out above another card's threshold is withheld", async () => {
  const { admin, grant } = memoryLedger();
  await grant(logCard({ requires_human_above: { bytes: 100 }, ttl: '2h' }));
  await grant(logCard());
  const read = async (bytes) =>
    admin.report((await admin.call(logRead())).call, { status: 'succeeded', usage: { bytes } });
  expect([(await read(100)).deliver, (await read(101)).deliver]).toEqual([true, false]);
});

test('a manifest with a parent is charged to it, and ends with it', async () => {
  const { admin, grant, reason } = await bank();
  await grant(payCard({ id: 'top', subject: 'boss', limit: { amount: 15 } }));
  await grant(manifest({ parent: 'top' }));
  expect(await reason(payment({}, { task: 't' }))).toBe('allowed');
  expect(await reason(payment({ amount: 6 }, { task: 't' }))).toBe('limit_exceeded');
  await expect(grant(manifest({ id: 'u', parent: 't' }))).rejects.toThrow('parent: is in task t');
  await admin.revokeCard('top');
  expect(await reason(payment({ amount: 1 }, { task: 't' }))).toBe('card_revoked');
});

test('a hold and a rejection are found whatever usage, task, card or session comes with the action', async () => {
  const { admin, grant, reason } = await bank();
  await grant(payCard({ id: 'k', requires_human_above: { amount: 10 } }));
  await grant(manifest());
  await admin.call(payment());
  await admin.reject((await admin.call(payment({ amount: 11 }, { task: 't' }))).call);
  for (const more of [{}, { usage: { amount: 11 } }, { task: 't' }, { card: 'k' }, { session: 's' }]) {
    expect(await reason(payment({}, more))).toBe('outcome_pending');
    expect(await reason(payment({ amount: 11 }, more))).toBe('approval_rejected');
  }
});

test('a deny card needs no scope or limit, and its grant says what it forbids', async () => {
  const { grant, reason } = await bank();
  await grant(payCard());
  expect((await grant(denial())).message).toContain('forbids pay to clerk and its delegates everywhere');
  expect(await reason(payment())).toBe('card_not_allowed');
});

test.each([
  ['Pay', 'pay'],
  ['pya', 'pay'],
  ['mails', 'mail'],
  ['fs_read', 'fs.read'],
  ['fs.raed', 'fs.read'],
  ['p\u0430y', 'pay'],
])('a deny card for %s is refused as a slip for %s', async (typed, meant) => {
  const { grant } = await bank();
  await grant(logCard());
  await expect(grant(denial({ tools: [typed] }))).rejects.toThrow(`Did you mean ${meant}?`);
});

test('a wholly unknown tool is forbidden in advance', async () => {
  const { grant, reason } = await bank();
  expect((await grant(denial({ subject: 'reader', tools: ['fs.read'] }))).warnings).toHaveLength(1);
  await grant(logCard());
  expect(await reason(logRead())).toBe('card_not_allowed');
});

test.each([
  ['NFC', 'NFD'],
  ['NFD', 'NFC'],
])('names in %s and in %s are one', async (form, other) => {
  const { define, grant, reason } = memoryLedger();
  const [name, subject] = ['überweisen', 'José'];
  const as = (to) => ({ subject: subject.normalize(to), tools: [name.normalize(to)] });
  await define({ ...payTool(), name: name.normalize(form) });
  await grant(payCard(as(other)));
  const call = (to, amount) => payment({ amount }, { subject: subject.normalize(to), tool: name.normalize(to) });
  expect([await reason(call(form, 1)), await reason(call(other, 2))]).toEqual(['allowed', 'allowed']);
  await grant(denial(as(other)));
  expect(await reason(call(form, 3))).toBe('card_not_allowed');
});

test("only an admin ends an admin's deny card", async () => {
  const { admin, grant, key } = await bank();
  const [issuer, root] = [await key('issuer', 'issuer'), await key('root', 'admin')];
  await grant(denial({ id: 'local' }));
  await root.grant([denial({ id: 'keyed' })]);
  await issuer.grant([denial({ id: 'own' })]);
  await admin.revokeKey('root');
  await key('root', 'issuer');
  for (const id of ['local', 'keyed']) {
    await expect(issuer.revokeCard(id)).rejects.toMatchObject({ status: 403 });
    await expect(issuer.grant([denial({ id, ttl: '1s' })], { replace: true })).rejects.toMatchObject({ status: 403 });
  }
  expect([(await issuer.revokeCard('own')).changed, (await admin.revokeCard('keyed')).changed]).toEqual([true, true]);
});

test.each(Object.entries({ usage: { amount: 1 }, upstream: 'x', definition: 'none', surveyed: true, session: 's' }))(
  'an agent may not send %s',
  async (field, value) => {
    const { key } = await bank();
    const agent = await key('bot', 'agent', { subject: 'clerk' });
    await expect(agent.run(payment({}, { [field]: value }))).rejects.toMatchObject({ status: 403, path: [field] });
  },
);

test("a key under a used name has none of the earlier holder's calls", async () => {
  const { admin, grant, key } = await bank();
  await grant(payCard({ requires_human_above: { amount: 10 } }));
  const first = await key('worker', 'executor');
  await first.call(payment({}, { id: 'ran', attempt: 'a' }));
  await first.call(payment({ amount: 11 }, { id: 'waits' }));
  await admin.revokeKey('worker');
  const second = await key('worker', 'executor');
  expect((await second.calls()).items).toEqual([]);
  await expect(second.getCall('ran')).rejects.toMatchObject({ status: 404 });
  await expect(second.report('ran', { status: 'failed' })).rejects.toMatchObject({ status: 403 });
  await expect(second.withdraw('waits')).rejects.toMatchObject({ status: 403 });
  await second.call(payment({ amount: 11 }));
  expect((await second.calls()).items.map(({ id }) => id)).toEqual(['waits']);
});

test('an unused approval ends with its key, and the call waits for another', async () => {
  const { admin, grant, key, reason, approve } = await bank();
  await grant(payCard({ requires_human_for: ['pay'] }));
  const review = await admin.call(payment());
  await (await key('kim', 'approver')).approve(review.call, { digest: review.digest });
  await admin.revokeKey('kim');
  await key('kim', 'approver');
  expect((await admin.calls({ state: 'review' })).items).toMatchObject([{ id: review.call, state: 'review' }]);
  expect(await reason(payment())).toBe('approval_required');
  await approve(review);
  expect(await reason(payment())).toBe('allowed');
});

test("nobody approves their delegate's call, whichever card pays for it", async () => {
  const { admin, grant, key } = await bank();
  await grant(payCard({ id: 'top', requires_human_for: ['pay'] }));
  await grant(payCard({ subject: 'helper', parent: 'top' }));
  await grant(payCard({ id: 'direct', subject: 'helper' }));
  const { call, digest } = await admin.call(payment({}, { subject: 'helper', card: 'direct' }));
  const clerk = await key('clerk', 'approver', { subject: 'clerk' });
  await expect(clerk.approve(call, { digest })).rejects.toMatchObject({ status: 403 });
});

test('cards that ended with their role leave room for new ones', async () => {
  const { admin, grant, reason } = memoryLedger();
  await admin.apply([{ role: 'r', allowed: [{ tool: 'fs.read', operation: 'read' }] }]);
  await admin.grant(Array.from({ length: 1000 }, (_, n) => logCard({ id: `c${n}`, role: 'r' })));
  await expect(grant(logCard())).rejects.toMatchObject({ status: 409 });
  await admin.revokeRole('r');
  await grant(logCard());
  expect(await reason(logRead())).toBe('allowed');
});

test('what stops or erases fails on a mistyped tenant, and names those that exist', async () => {
  const { ledger, grant } = memoryLedger();
  await grant(logCard());
  const other = ledger.local('defualt');
  const stops = [
    other.freeze(),
    other.revokeCard('x'),
    other.erase({ address: 'a@b.test' }),
    other.retention(),
    other.setRetention({ period: '1d' }),
  ];
  for (const { reason } of await Promise.allSettled(stops))
    expect(reason.message).toContain('Its tenants are: default.');
  expect([...(await ledger.parts.store.heads()).keys()]).toEqual(['default']);
});

test('a hold and a rejection are found under either Unicode form of the subject', async () => {
  const { admin, grant, reason } = await bank();
  const [composed, decomposed] = ['NFC', 'NFD'].map((form) => ({ subject: 'zoë'.normalize(form) }));
  await grant(payCard({ ...composed, requires_human_above: { amount: 50 } }));
  await admin.reject((await admin.call(payment({ amount: 60 }, decomposed))).call);
  expect(await reason(payment({ amount: 60 }, composed))).toBe('approval_rejected');
  const { call } = await admin.call(payment({}, composed));
  await admin.report(call, { status: 'unknown' });
  expect(await reason(payment({}, decomposed))).toBe('outcome_pending');
  await admin.resolve(call, { status: 'succeeded' });
  expect(await reason(payment({}, decomposed))).toBe('already_done');
});

test("a deny card in a task does not let its subject use that task's request", async () => {
  const { admin, reason } = await bank();
  await admin.grant([
    payCard({ scope: { requested: ['account'] } }),
    { id: 't', actor: 'ann', purpose: 'assist', request: 'Pay A1', ttl: '1h' },
    denial({ tools: ['mail'], task: 't' }),
  ]);
  expect(await reason(payment({}, { task: 't' }))).toBe('task_unknown');
});

test.each([
  [{ subject: '*' }, 'subject: is one exact name'],
  [{ tools: ['ｐａｙ'] }, 'Did you mean pay?'],
])('the deny card %o would forbid nothing, and is refused', async (more, message) => {
  await expect((await bank()).grant(denial(more))).rejects.toThrow(message);
});

test('a star within an id of an argument rule is no wildcard', async () => {
  const { grant, reason } = await bank();
  await grant(payCard({ scope: { args: { pay: { to: ['A*'] } } } }));
  expect([await reason(payment()), await reason(payment({ to: 'A*' }))]).toEqual(['scope_mismatch', 'allowed']);
});

test("a yes at a prompt ends with the executor's key that passed it on", async () => {
  const { admin, grant, key, reason } = await bank();
  await grant(payCard({ requires_human_for: ['pay'], prompt: ['approve'] }));
  const executor = await key('laptop', 'executor');
  const { call, digest } = await executor.call(payment());
  expect((await executor.approve(call, { digest })).state).toBe('approved');
  await admin.revokeKey('laptop');
  expect(await reason(payment())).toBe('approval_required');
});
