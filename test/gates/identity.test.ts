import { expect, test } from 'vitest';
import { logCard, logRead } from '../support/fixtures.ts';
import { memoryLedger } from '../support/memory-ledger.ts';

test('a call with no subject is refused', async () => {
  const { grant, reason } = memoryLedger();
  await grant(logCard());
  expect(await reason(logRead({ subject: undefined }))).toBe('identity_unknown');
});

test('a freeze refuses every call and still takes outcomes', async () => {
  const { admin, grant, reason } = memoryLedger();
  await grant(logCard());
  const { call } = await admin.call(logRead());
  await admin.freeze();
  expect(await reason(logRead())).toBe('ledger_frozen');
  expect((await admin.report(call, { status: 'succeeded' })).state).toBe('succeeded');
  await admin.unfreeze();
  expect(await reason(logRead())).toBe('allowed');
});

test('a revoked key stays dead when its name is used again', async () => {
  const { admin, grant, key } = memoryLedger();
  await grant(logCard());
  const old = await key('worker', 'executor');
  await admin.revokeKey('worker');
  const fresh = await key('worker', 'executor');
  await expect(old.call(logRead())).rejects.toMatchObject({ status: 401 });
  expect((await fresh.call(logRead())).decision).toBe('allow');
});

test('an agent speaks only for its own subject, and only in arguments', async () => {
  const agent = await memoryLedger().key('helper', 'agent', { subject: 'reader' });
  await expect(agent.run({ subject: 'other', tool: 'x', args: {} })).rejects.toMatchObject({ status: 403 });
  await expect(agent.run(logRead())).rejects.toMatchObject({ status: 403 });
  expect((await agent.run({ tool: 'x', args: {} })).reason).toBe('no_card');
});

test('tenants share neither cards, ids nor a freeze', async () => {
  const { ledger, admin, grant } = memoryLedger();
  const other = ledger.local('Default');
  await grant(logCard());
  await other.grant([logCard({ subject: 'other' })]);
  await other.freeze();
  expect((await admin.call(logRead({ id: 'c-1' }))).reason).toBe('allowed');
  await other.unfreeze();
  expect((await other.call(logRead({ id: 'c-1' }))).reason).toBe('no_card');
});

const ACTIONS = {
  apply: (session) => session.apply([{ tools: [] }]),
  grant: (session) => session.grant([logCard()]),
  revoke: (session) => session.revokeCard('none'),
  freeze: (session) => session.freeze(),
  createKey: (session) => session.createKey({ name: 'more', kind: 'admin' }),
  call: (session) => session.call(logRead()),
  report: (session) => session.report('none', { status: 'failed' }),
  run: (session) => session.run({ tool: 'none', args: {} }),
  approve: (session) => session.approve('none', { digest: 'none' }),
  receipt: (session) => session.receipt({ call: 'none', status: 'failed' }),
  resolve: (session) => session.resolve('none', { status: 'failed' }),
  cards: (session) => session.cards(),
  events: (session) => session.events(),
};

test.each([
  ['admin', {}, Object.keys(ACTIONS)],
  ['issuer', {}, ['grant', 'revoke', 'cards']],
  ['executor', {}, ['call', 'report', 'run']],
  ['agent', { subject: 'reader' }, ['run']],
  ['approver', {}, ['approve']],
  ['reporter', { tools: ['pay'] }, ['receipt']],
  ['auditor', {}, ['cards', 'events']],
])('a key of kind %s does only its own job', async (kind, more, expected) => {
  const session = await memoryLedger().key('key', kind, more);
  const permitted = [];
  for (const [name, act] of Object.entries(ACTIONS)) {
    const { status } = await act(session).catch((error) => error);
    if (status !== 403) permitted.push(name);
  }
  expect(permitted).toEqual(expected);
});
