import { expect, test } from 'vitest';
import { tool } from '../support/fixtures.ts';
import { memoryLedger } from '../support/memory-ledger.ts';

const manifest = (more = {}) => ({
  id: 't-1',
  actor: 'helper',
  purpose: 'draft_reply',
  resource: 'ticket:784',
  allow: ['ticket.read', 'reply.draft'],
  requires_human_for: ['reply.send'],
  ttl: '1h',
  ...more,
});
const call = (name, args = {}, more = {}) => ({
  subject: 'helper',
  task: 't-1',
  tool: name,
  args: { ticket: 784, ...args },
  ...more,
});

async function desk(more) {
  const world = memoryLedger();
  await world.define(
    tool('read_ticket', 'ticket.read', { ticket: 'id:ticket' }),
    tool('search', 'ticket.read'),
    tool('export', 'ticket.read', { ticket: 'id:ticket' }, { purposes: ['audit'] }),
    tool('draft', 'reply.draft', { ticket: 'id:ticket', body: 'links' }),
    tool('send', 'reply.send', { ticket: 'id:ticket', to: 'email', body: 'links' }),
  );
  return { ...world, granted: await world.grant(manifest(more)) };
}

test('a manifest grants the tools that have its effects, name its resource and serve its purpose', async () => {
  const { admin, granted, reason } = await desk();
  expect(granted).toMatchObject({ id: 't-1', task: 't-1', tools: ['read_ticket', 'draft', 'send'] });
  expect((await admin.getCard('t-1')).limit).toEqual({ calls: 100 });
  expect(await reason(call('read_ticket'))).toBe('allowed');
});

test('its resource binds every call, also one that leaves the argument out', async () => {
  const { reason } = await desk();
  expect(await reason(call('read_ticket', { ticket: 785 }))).toBe('scope_mismatch');
  expect(await reason(call('read_ticket', { ticket: undefined }))).toBe('scope_mismatch');
});

test('a person judges recipients and links only on a reviewed call, and only where the scope is silent', async () => {
  const words = { to: 'ann@example.com', body: 'See https://elsewhere.example' };
  const open = await desk();
  expect(await open.reason(call('send', words))).toBe('approval_required');
  expect(await open.reason(call('draft', { body: words.body }))).toBe('scope_mismatch');
  const bound = await desk({ scope: { emails: ['*@corp.example'] } });
  expect(await bound.reason(call('send', words))).toBe('scope_mismatch');
});

test.each([
  ['no task', { task: undefined }],
  ['a task that does not exist', { task: 't-2' }],
  ["another subject's task", { subject: 'stranger' }],
  ['its card but no task', { task: undefined, card: 't-1' }],
])('a call that names %s gets task_unknown', async (_, more) => {
  expect(await (await desk()).reason(call('read_ticket', {}, more))).toBe('task_unknown');
});

test('a task that has expired stays so when the clock steps back', async () => {
  const { reason, clock } = await desk();
  clock.pass('1h');
  expect(await reason(call('read_ticket'))).toBe('task_expired');
  clock.pass('-30m');
  expect(await reason(call('read_ticket'))).toBe('task_expired');
});

test('a card ends with its task, so it pays first and its permission does not outlast the task', async () => {
  const { admin, grant } = await desk({ ttl: '10s' });
  const card = { subject: 'helper', tools: ['search'], operations: ['read'], scope: {}, limit: { calls: 5 } };
  await grant({ ...card, ttl: '1h' });
  const { id } = await grant({ ...card, task: 't-1', ttl: '2h' });
  const { expires_at } = await admin.getCard('t-1');
  expect(await admin.call(call('search', {}, { args: {} }))).toMatchObject({ card: id, run_by: expires_at });
});

test("closing a task ends its cards and its delegates'", async () => {
  const { admin, grant, reason } = await desk();
  const child = await grant({
    subject: 'sub',
    parent: 't-1',
    tools: ['read_ticket'],
    operations: ['read'],
    scope: { resources: ['ticket:*'] },
    limit: { calls: 5 },
    ttl: '2h',
  });
  expect(await reason(call('read_ticket', {}, { subject: 'sub' }))).toBe('allowed');
  await admin.closeTask('t-1');
  for (const subject of ['helper', 'sub'])
    expect(await reason(call('read_ticket', {}, { subject }))).toBe('task_closed');
  expect(await admin.getCard(child.id)).toMatchObject({ state: 'revoked', ended_by: 'task t-1' });
  expect((await grant(manifest())).changed).toBe(false);
});

test.each([
  [{ tenant: 'other' }, /tenant.*other/],
  [{ requires_human_for: ['replly.send'] }, /replly\.send could never apply/],
  [{ resource: 'order:1' }, /no catalog tool/],
])('a manifest with %j is refused', async (more, message) => {
  await expect(desk(more)).rejects.toThrow(message);
});
