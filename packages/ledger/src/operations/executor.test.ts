import { expect, test } from 'vitest';
import { payCard, payment, payTool, tool } from '../../../../test/support/fixtures.ts';
import { memoryLedger } from '../../../../test/support/memory-ledger.ts';

test('only its sender withdraws a review, and the action can then be asked for again', async () => {
  const { define, grant, key, admin } = memoryLedger();
  await define(payTool());
  await grant(payCard({ requires_human_for: ['pay'] }));
  const [sender, other] = [await key('one', 'executor'), await key('two', 'executor')];
  const { call } = await sender.call(payment());
  await expect(other.withdraw(call)).rejects.toMatchObject({ status: 403 });
  expect((await sender.withdraw(call)).changed).toBe(true);
  expect((await sender.withdraw(call)).changed).toBe(false);
  expect((await admin.getCall(call)).state).toBe('expired');
  expect((await sender.call(payment())).decision).toBe('review');
});

test('a surveyed folder may have something excepted beneath it, and is bound by all else', async () => {
  const { define, grant, key, reason } = memoryLedger();
  await define(tool('find', 'read', { path: 'tree' }));
  const card = { tools: ['find'], operations: ['read'], limit: { calls: 9 }, ttl: '1h' };
  await grant({ ...card, id: 'top', subject: 'lead', scope: { paths: ['/p/**', '/q/*'], except: ['/p/secret'] } });
  await grant({ ...card, subject: 'a', parent: 'top', scope: { paths: ['/p/**', '/q/*'], except: ['**/.env'] } });
  const find = (path, surveyed) => reason({ subject: 'a', tool: 'find', args: { path }, surveyed });
  expect(await find('/p')).toBe('scope_mismatch');
  expect(await find('/p', true)).toBe('allowed');
  for (const path of ['/p/secret', '/p/secret/a', '/q/a', '/']) expect(await find(path, true)).toBe('scope_mismatch');

  const query = { subject: 'a', tool: 'find' };
  expect(await (await key('e', 'executor')).exceptions(query)).toEqual({ except: ['/**/.env', '/p/secret'] });
  await expect((await key('g', 'agent', { subject: 'a' })).exceptions(query)).rejects.toMatchObject({ status: 403 });
});

test("only its sender moves a running call's deadline, and only up to ten timeouts", async () => {
  const { define, grant, key, admin, clock, reason } = memoryLedger();
  await define(payTool({ timeout: '1m' }));
  await grant(payCard());
  const [sender, other] = [await key('one', 'executor'), await key('two', 'executor')];
  const { call } = await sender.call(payment());
  await expect(other.extend(call)).rejects.toMatchObject({ status: 403 });
  const moved = [];
  for (let minute = 1; minute <= 10; minute++) {
    clock.pass('1m');
    moved.push((await sender.extend(call)).changed);
  }
  expect(moved).toEqual([...Array(9).fill(true), false]);
  expect(await admin.getCall(call)).toMatchObject({ state: 'started', due_at: '2027-03-01T12:10:30.000Z' });
  expect(await reason(payment({ amount: 11 }))).toBe('allowed');
  clock.pass('30s');
  expect((await sender.extend(call)).changed).toBe(false);
  expect(await reason(payment({ amount: 12 }))).toBe('outcome_pending');
});
