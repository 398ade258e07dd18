import { expect, test } from 'vitest';
import { payTool, tool } from '../support/fixtures.ts';
import { memoryLedger } from '../support/memory-ledger.ts';
import { differencesIn } from '../support/replay-log.ts';

const standing = (more) => ({
  id: 'k',
  subject: 'ann',
  tools: ['mail', 'invite'],
  operations: ['send'],
  scope: { requested: ['emails'] },
  otherwise: 'review',
  remember: '30d',
  limit: { calls: 100 },
  ttl: '90d',
  ...more,
});
const opening = (more) => ({
  id: 't',
  actor: 'ann',
  purpose: 'assist',
  request: 'Send the pelican figures to bob@a.test',
  ttl: '60d',
  ...more,
});

async function assistant(card) {
  const world = memoryLedger();
  const { admin } = world;
  await world.define(
    ...['mail', 'invite'].map((name) => tool(name, `${name}.send`, { to: 'email' }, { repeatable: true })),
    payTool(),
  );
  await admin.grant([standing(card), opening()]);
  const call = (to, more) => ({ subject: 'ann', task: 't', tool: 'mail', args: { to }, ...more });
  const trust = async (to, approver = admin) => {
    const { call: id, digest } = await admin.call(call(to, { args: { to, body: 'first' } }));
    await approver.approve(id, { digest, remember: true });
    return id;
  };
  return { ...world, trust, mail: (to, more) => world.reason(call(to, more)) };
}

test('a request names targets for its own task, grants nothing, and is not in the log', async () => {
  const { admin, grant, mail, events, ledger } = await assistant();
  expect([await mail('bob@a.test'), await mail(['bob@a.test', 'eve@a.test'])]).toEqual([
    'allowed',
    'approval_required',
  ]);
  expect(await mail('bob@a.test', { task: undefined })).toBe('approval_required');
  expect(await mail('bob@a.test', { subject: 'other' })).toBe('task_unknown');
  expect(await grant(opening())).toMatchObject({ changed: false, task: 't', tools: [] });
  await expect(grant(opening({ request: 'Other' }))).rejects.toMatchObject({ status: 409 });
  expect(JSON.stringify(await events())).not.toContain('pelican');
  await admin.erase({ address: 'bob@a.test' });
  expect(await mail('bob@a.test')).toBe('approval_required');
  expect(await differencesIn(ledger.parts)).toEqual([]);
});

test('a long request works in any script, and a longer one is refused', async () => {
  const { grant, mail } = await assistant();
  await grant(opening({ id: 'u', request: `${'请'.repeat(60_000)}cy@a.test` }));
  expect(await mail('cy@a.test', { task: 'u' })).toBe('allowed');
  await expect(grant(opening({ id: 'v', request: 'x'.repeat(70_000) }))).rejects.toThrow('request: may be 65536');
});

test('a target is remembered for one effect and for its period, and can be listed and forgotten', async () => {
  const { admin, trust, mail, clock } = await assistant();
  await trust(['bob@a.test', 'cy@a.test', 'di@a.test']);
  expect((await admin.remembered('k')).items.map(({ target }) => target)).toEqual(['cy@a.test', 'di@a.test']);
  expect([await mail('cy@a.test'), await mail('cy@a.test', { tool: 'invite' })]).toEqual([
    'allowed',
    'approval_required',
  ]);
  await admin.forget('k', { target: 'CY@a.test' });
  expect([await mail('cy@a.test'), await mail('di@a.test')]).toEqual(['approval_required', 'allowed']);
  clock.pass('30d');
  expect(await mail('di@a.test')).toBe('approval_required');
});

test('what was remembered goes with a rejection of that approval, and with its key', async () => {
  const { admin, trust, mail, key } = await assistant();
  await admin.reject(await trust('cy@a.test'));
  await trust('di@a.test', await key('kim', 'approver'));
  await admin.revokeKey('kim');
  expect([await mail('cy@a.test'), await mail('di@a.test')]).toEqual(['approval_required', 'approval_required']);
});

test('remembering answers neither requires_human_for nor a guardrail, and the approval stands with nothing to remember', async () => {
  const { admin, trust, mail } = await assistant({ requires_human_for: ['mail'] });
  await trust('cy@a.test');
  expect(await mail('cy@a.test')).toBe('approval_required');
  await trust('bob@a.test');
  expect(await mail('bob@a.test', { args: { to: 'bob@a.test', body: 'first' } })).toBe('allowed');
  await admin.grant([standing()], { replace: true });
  expect(await mail('cy@a.test', { args: { to: 'cy@a.test', body: 'more' } })).toBe('allowed');
  await admin.apply([{ guardrail: 'g', when: { tools: ['mail'] }, then: 'review' }]);
  expect(await mail('cy@a.test')).toBe('approval_required');
});

test.each([
  [standing({ id: 'x', scope: { requested: ['email'] } }), 'Did you mean emails?'],
  [standing({ id: 'x', scope: { requested: ['ticket'] } }), 'scope.requested[0]: could never apply'],
  [standing({ id: 'x', otherwise: 'deny' }), 'remember: could never apply'],
  [opening({ id: 'x', limit: { calls: 1 } }), 'limit: could never apply'],
  [opening({ id: 'x', resource: 'account:1' }), 'allow: is required'],
  [opening({ id: 'x', request: undefined }), 'resource: is required'],
])('slip %# is named', async (document, message) => {
  await expect((await assistant()).grant(document)).rejects.toThrow(message);
});

test('a shorter remember period also shortens what is remembered already', async () => {
  const { admin, trust, mail, clock } = await assistant();
  await trust('cy@a.test');
  await admin.grant([standing({ remember: '1d' })], { replace: true });
  expect(await mail('cy@a.test')).toBe('allowed');
  clock.pass('1d');
  expect(await mail('cy@a.test')).toBe('approval_required');
});
