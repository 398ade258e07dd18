import { expect, test } from 'vitest';
import { logCard, logRead } from '../support/fixtures.ts';
import { memoryLedger } from '../support/memory-ledger.ts';

const role = (more = {}) => ({
  role: 'logs',
  allowed: [{ tool: 'fs.read', operation: 'read', scope: '/workspace/logs/app.*' }],
  ...more,
});

test('a card ends at its time exactly, and run_by never outlasts it', async () => {
  const { admin, grant, reason, clock } = memoryLedger();
  const { expires_at } = await grant(logCard());
  clock.pass('59m59s999ms');
  expect(await admin.call(logRead())).toMatchObject({ decision: 'allow', run_by: expires_at });
  clock.pass('1ms');
  expect(await reason(logRead())).toBe('card_expired');
});

test('a clock that jumps ahead ends cards for good, and new ones work once it is corrected', async () => {
  const { grant, reason, clock } = memoryLedger();
  await grant(logCard());
  clock.pass('365d');
  await reason(logRead());
  clock.pass('-365d');
  expect(await reason(logRead())).toBe('card_expired');
  await grant(logCard({ id: 'again' }));
  expect(await reason(logRead())).toBe('allowed');
});

test('a card whose time has passed is accepted with a warning', async () => {
  const { grant, reason } = memoryLedger();
  const { warnings } = await grant(logCard({ ttl: undefined, expires_at: '2020-01-01T00:00:00Z' }));
  expect(warnings).toEqual([expect.stringContaining('expired')]);
  expect(await reason(logRead())).toBe('card_expired');
});

test('granting a document again brings back no budget, time or right', async () => {
  const { admin, grant, reason, clock } = memoryLedger();
  const first = await grant(logCard({ limit: { calls: 1 } }));
  await reason(logRead());
  clock.pass('10m');
  const reordered = Object.fromEntries(Object.entries(logCard({ limit: { calls: 1 }, decision: 'allow' })).reverse());
  expect(await grant(reordered)).toMatchObject({ id: first.id, changed: false, expires_at: first.expires_at });
  expect(await reason(logRead())).toBe('limit_exceeded');
  await admin.revokeCard(first.id);
  await grant(reordered);
  expect(await reason(logRead())).toBe('card_revoked');
  await expect(grant(logCard({ id: first.id }))).rejects.toMatchObject({ status: 409 });
});

test('rights never combine across cards', async () => {
  const { grant, reason } = memoryLedger();
  await grant(logCard({ scope: { paths: ['/a/*'] } }));
  await grant(logCard({ scope: { paths: ['/b/*'] } }));
  expect(await reason(logRead({ resource: '/b/x' }))).toBe('allowed');
  expect(await reason(logRead({ resource: ['/a/x', '/b/x'] }))).toBe('scope_mismatch');
});

test('the card that ends first pays, unless it needs a person', async () => {
  const { admin, grant } = memoryLedger();
  await grant(logCard({ id: 'long', ttl: '2h' }));
  await grant(logCard({ id: 'short', limit: { calls: 1 } }));
  await grant(logCard({ id: 'reviewed', ttl: '1m', scope: { paths: ['/other/*'] }, otherwise: 'review' }));
  expect([(await admin.call(logRead())).card, (await admin.call(logRead())).card]).toEqual(['short', 'long']);
});

test('the refusal comes from the card that got furthest among those that name the tool', async () => {
  const { admin, grant } = memoryLedger();
  await grant(logCard({ id: 'other-tool', tools: ['fs.list'] }));
  await grant(logCard({ id: 'ended' }));
  await admin.revokeCard('ended');
  expect(await admin.call(logRead())).toMatchObject({ reason: 'card_revoked', card: 'ended' });
  await grant(logCard({ id: 'spent', limit: { calls: 0 } }));
  await grant(logCard({ id: 'elsewhere', scope: { paths: ['/a/*'] } }));
  expect(await admin.call(logRead())).toMatchObject({ reason: 'limit_exceeded', card: 'spent' });
});

test("naming another subject's card gives nothing", async () => {
  const { grant, reason } = memoryLedger();
  await grant(logCard({ id: 'theirs', subject: 'other' }));
  await grant(logCard());
  expect(await reason(logRead({ card: 'theirs' }))).toBe('no_card');
});

test('a deny card stops its subject and its delegates, whatever the scope, until it ends', async () => {
  const { grant, reason, clock } = memoryLedger();
  await grant(logCard({ id: 'parent' }));
  await grant(logCard({ subject: 'sub', parent: 'parent' }));
  await grant(logCard({ decision: 'deny', scope: { paths: ['/other/*'] }, ttl: '1m' }));
  const reasons = () => Promise.all([logRead(), logRead({ card: 'parent' }), logRead({ subject: 'sub' })].map(reason));
  expect(await reasons()).toEqual(Array(3).fill('card_not_allowed'));
  clock.pass('1m');
  expect(await reasons()).toEqual(Array(3).fill('allowed'));
});

test('a child fits within each ancestor, and shares its budget and its fate', async () => {
  const { admin, grant, reason } = memoryLedger();
  await grant(logCard({ id: 'parent', limit: { calls: 2 } }));
  await grant(
    logCard({ subject: 'sub', parent: 'parent', tools: ['fs.read', 'fs.tail'], scope: { paths: ['/workspace/**'] } }),
  );
  const sub = (more) => reason(logRead({ subject: 'sub', ...more }));
  expect(await sub({ resource: '/workspace/secret' })).toBe('scope_mismatch');
  expect(await sub({ tool: 'fs.tail' })).toBe('tool_not_allowed');
  expect([await sub(), await reason(logRead()), await sub()]).toEqual(['allowed', 'allowed', 'limit_exceeded']);
  await admin.revokeCard('parent');
  expect(await sub()).toBe('card_revoked');
});

test('a role is a ceiling, and grants nothing by itself', async () => {
  const { admin, grant, reason } = memoryLedger();
  await admin.apply([role({ denied: ['fs.delete'] })]);
  expect(await reason(logRead())).toBe('no_card');
  await grant(logCard({ role: 'logs', tools: ['fs.read', 'fs.delete'], operations: ['read', 'delete'] }));
  expect(await reason(logRead())).toBe('allowed');
  expect(await reason(logRead({ resource: '/workspace/logs/db.json' }))).toBe('scope_mismatch');
  expect(await reason(logRead({ operation: 'delete' }))).toBe('operation_not_allowed');
  expect(await reason(logRead({ tool: 'fs.delete', operation: 'delete' }))).toBe('tool_not_allowed');
});

test('a changed role makes its cards stale, and a revoked one ends them for good', async () => {
  const { admin, grant, reason } = memoryLedger();
  await admin.apply([role()]);
  await grant(logCard({ role: 'logs' }));
  await admin.apply([role({ denied: ['fs.write'] })]);
  expect(await reason(logRead())).toBe('policy_stale');
  await admin.revokeRole('logs');
  await admin.apply([role()]);
  expect(await reason(logRead())).toBe('role_revoked');
  await grant(logCard({ id: 'fresh', role: 'logs' }));
  expect(await reason(logRead())).toBe('allowed');
});

test('names that objects inherit are names like any other', async () => {
  const { admin, grant } = memoryLedger();
  await grant(logCard({ id: 'toString', subject: '__proto__', tools: ['constructor', '__proto__'] }));
  for (const tool of ['constructor', '__proto__']) {
    const { call, decision } = await admin.call(logRead({ subject: '__proto__', tool, usage: { constructor: 1 } }));
    expect([decision, (await admin.report(call, { status: 'succeeded', usage: { valueOf: 2 } })).deliver]).toEqual([
      'allow',
      true,
    ]);
  }
  expect((await admin.getCard('toString')).used).toEqual({ calls: 2, bytes: 0 });
});
