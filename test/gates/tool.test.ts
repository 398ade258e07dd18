import { expect, test } from 'vitest';
import { logCard, logRead, payCard, payment, payTool, tool } from '../support/fixtures.ts';
import { memoryLedger } from '../support/memory-ledger.ts';

async function bank(definition = {}, card = {}) {
  const world = memoryLedger();
  await world.define(payTool(definition));
  await world.grant(payCard(card));
  return world;
}

test.each(['fs.rea', 'fs.read2', 'FS.READ', 'fs'])('the tool %s is not fs.read', async (name) => {
  const { grant, reason } = memoryLedger();
  await grant(logCard());
  expect(await reason(logRead({ tool: name }))).toBe('tool_not_allowed');
});

test('a version in a card must be matched exactly', async () => {
  const { grant, reason } = memoryLedger();
  await grant(logCard({ tools: ['fs.read@2'] }));
  const calls = [logRead({ version: '2' }), logRead({ tool: 'fs.read@2' }), logRead({ version: '20' }), logRead()];
  expect(await Promise.all(calls.map(reason))).toEqual(['allowed', 'allowed', 'tool_not_allowed', 'tool_not_allowed']);
});

test('a call that is neither described nor in the catalog is unknown, as is a version that the catalog lacks', async () => {
  const { reason } = await bank({ version: '1' }, { tools: ['pay', 'mystery'] });
  expect(await reason(payment({}, { tool: 'mystery' }))).toBe('tool_unknown');
  expect(await reason(payment({}, { version: '2' }))).toBe('tool_unknown');
});

test('a tool that changes is stale until a new card, and reordered fields change nothing', async () => {
  const { define, grant, reason } = await bank();
  expect((await define(Object.fromEntries(Object.entries(payTool()).reverse()))).changed).toBe(false);
  await define(payTool({ timeout: '5s' }));
  expect(await reason(payment())).toBe('policy_stale');
  await grant(payCard({ id: 'fresh' }));
  expect(await reason(payment())).toBe('allowed');
});

test('a described tool that enters the catalog is stale', async () => {
  const { define, grant, reason } = memoryLedger();
  await grant(logCard());
  await define(tool('fs.read', 'read'));
  expect(await reason({ subject: 'reader', tool: 'fs.read', args: {} })).toBe('policy_stale');
});

test('a tool with purposes serves no call outside a task', async () => {
  expect(await (await bank({ purposes: ['refund'] })).reason(payment())).toBe('tool_not_allowed');
});

test.each([
  ['an undeclared argument', { tenant: 'other' }],
  ['a negative quantity', { amount: -5 }],
  ['a quantity that is not a number', { amount: '1,000' }],
  ['an identifier that a double has rounded', { to: 2 ** 60 }],
  ['an object for an identifier', { to: { $ne: 1 } }],
  ['a list beyond the default bound', { body: Array(1001).fill(1) }],
])('%s is invalid', async (_, args) => {
  expect(await (await bank()).reason(payment(args))).toBe('invalid_arguments');
});

test('an executor cannot describe a catalog tool in its own words', async () => {
  const { reason } = await bank();
  expect(await reason(payment({}, { resource: 'account:A2' }))).toBe('invalid_arguments');
  expect(await reason(payment({}, { operation: 'read' }))).toBe('operation_not_allowed');
  expect(await reason(payment({}, { operation: 'send' }))).toBe('allowed');
});

test('a described write must state each quantity that its card limits', async () => {
  const { grant, reason } = memoryLedger();
  await grant(logCard({ operations: ['write'], limit: { bytes: 10 } }));
  expect(await reason(logRead({ operation: 'write' }))).toBe('invalid_arguments');
  expect(await reason(logRead({ operation: 'write', usage: { bytes: 10 } }))).toBe('allowed');
});

test.each([
  ['send', 'reply.send', 'allowed'],
  ['reply.send', 'reply.send', 'allowed'],
  ['reply.send', 'send', 'operation_not_allowed'],
  ['reply.send', 'invoice.send', 'operation_not_allowed'],
  ['write', 'read', 'operation_not_allowed'],
  ['update', 'delete', 'operation_not_allowed'],
])('the operation %s against the effect %s is %s', async (granted, operation, expected) => {
  const { grant, reason } = memoryLedger();
  await grant(logCard({ operations: [granted] }));
  expect(await reason(logRead({ operation }))).toBe(expected);
});
