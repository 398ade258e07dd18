import { expect, test } from 'vitest';
import { logCard, tool } from '../../../../test/support/fixtures.ts';
import { memoryLedger } from '../../../../test/support/memory-ledger.ts';

const namesFor = async (api, subject, task) => (await api.offers({ subject, task })).items.map(({ tool }) => tool);

test('an executor learns the tools of a subject, though it may not list cards', async () => {
  const { grant, key } = memoryLedger();
  await grant(logCard({ tools: ['a', 'b'] }));
  await grant(logCard({ subject: 'other', tools: ['c'] }));
  const executor = await key('proxy', 'executor');
  expect(await namesFor(executor, 'reader')).toEqual(['a', 'b']);
  await expect(executor.cards()).rejects.toMatchObject({ code: 'forbidden' });
  const agent = await key('bot', 'agent', { subject: 'other' });
  await expect(agent.offers({ subject: 'reader' })).rejects.toMatchObject({ code: 'forbidden' });
});

test("a delegate is offered what every ancestor names, less any ancestor's deny cards", async () => {
  const { grant, admin } = memoryLedger();
  await grant(logCard({ id: 'top', tools: ['a', 'b'] }));
  await grant(logCard({ subject: 'child', parent: 'top', tools: ['a', 'b', 'c'] }));
  expect(await namesFor(admin, 'child')).toEqual(['a', 'b']);
  await grant(logCard({ tools: ['b'], decision: 'deny' }));
  expect(await namesFor(admin, 'child')).toEqual(['a']);
  await admin.revokeCard('top');
  expect(await namesFor(admin, 'child')).toEqual([]);
});

test("a task's tools are offered within it alone, and stay on offer once it runs out", async () => {
  const { grant, define, admin, clock } = memoryLedger();
  await define(tool('ticket', 'ticket.read', { id: 'id:ticket' }));
  const { task, id } = await grant({ actor: 's', purpose: 'p', resource: 'ticket:1', allow: ['read'], ttl: '1h' });
  expect(await namesFor(admin, 's')).toEqual([]);
  expect((await admin.offers({ subject: 's', task })).items).toMatchObject([{ tool: 'ticket', cards: [id] }]);
  clock.pass('2h');
  expect((await admin.offers({ subject: 's', task })).items).toMatchObject([{ tool: 'ticket', cards: [] }]);
});

test('a card keeps the first upstream of a tool that has no fingerprint, and a new card takes the next', async () => {
  const { grant, define, admin, reason } = memoryLedger();
  await define(tool('look', 'read'));
  const card = logCard({ tools: ['look'], scope: {} });
  await grant({ ...card, id: 'first' });
  await grant({ ...card, subject: 'child', parent: 'first' });
  const look = (upstream, subject = 'reader') => reason({ subject, tool: 'look', args: {}, upstream });
  expect([await look('v1'), await look('v2'), await look('v2', 'child')]).toEqual([
    'allowed',
    'policy_stale',
    'policy_stale',
  ]);
  expect((await admin.offers({ subject: 'reader' })).items[0].upstreams).toEqual(['v1']);
  await grant({ ...card, id: 'second' });
  expect(await look('v2')).toBe('allowed');
});

test('apply refuses a tool that is still marked as a guess', async () => {
  const { define } = memoryLedger();
  await expect(define(tool('look', 'read', {}, { guess: 'check it' }))).rejects.toThrow(/look.*guess.*delete/);
});
