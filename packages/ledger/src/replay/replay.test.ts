import { decideProbe } from '@permit/core';
import { afterEach, expect, test, vi } from 'vitest';
import { logCard, logRead, payCard, payment, payTool } from '../../../../test/support/fixtures.ts';
import { memoryLedger } from '../../../../test/support/memory-ledger.ts';
import { historyOf } from '../../../../test/support/replay-log.ts';
import { replay } from './replay.ts';

// Each rule is the real one until a test alters it.
const altered = vi.hoisted(() => new Set());
vi.mock('../../../core/src/gates/limit.ts', async (original) => {
  const real = await original();
  return { ...real, limitGate: (...args) => (altered.has('limit') ? undefined : real.limitGate(...args)) };
});
vi.mock('../../../core/src/match-call.ts', async (original) => {
  const real = await original();
  return { ...real, isRead: (facts) => !altered.has('read') && real.isRead(facts) };
});
afterEach(() => altered.clear());

async function replayed({ ledger }) {
  const findings = [];
  return { ...(await replay(historyOf(ledger.parts), (finding) => void findings.push(finding))), findings };
}

test('replay finds no difference, until a rule of decisions is altered', async () => {
  const world = memoryLedger();
  await world.grant(logCard({ limit: { calls: 1 } }));
  for (const id of ['a', 'b', 'a']) await world.admin.call(logRead({ id }));
  expect(await replayed(world)).toEqual({ calls: 3, differences: 0, findings: [] });
  altered.add('limit');
  expect(await replayed(world)).toMatchObject({
    differences: 1,
    findings: [{ call: 'b', of: 'decision', recorded: { reason: 'limit_exceeded' }, replayed: { reason: 'allowed' } }],
  });
});

test('replay finds a difference when a rule of evidence is altered', async () => {
  const world = memoryLedger();
  await world.grant(logCard({ limit: { bytes: 10 } }));
  await world.admin.call(logRead({ id: 'a' }));
  await world.admin.report('a', { status: 'succeeded', usage: { bytes: 11 } });
  expect((await replayed(world)).differences).toBe(0);
  altered.add('read');
  expect((await replayed(world)).findings).toMatchObject([
    { of: 'evidence', recorded: { withheld: true }, replayed: { withheld: undefined } },
  ]);
});

test('replay says how each unknown was settled, and which are not', async () => {
  const world = memoryLedger();
  const { admin, ledger, clock } = world;
  await world.define(payTool({ receipt: { url: 'https://bank.example/{call}' } }));
  await world.grant(payCard());
  for (const to of ['probed', 'receipt', 'ruled', 'open']) {
    await admin.call(payment({ to }, { id: to }));
    if (to !== 'ruled') await admin.report(to, { status: 'unknown' });
  }
  for (const answer of ['pending', 'succeeded']) {
    await ledger
      .tenant('default')
      .transact((tx) =>
        tx.recordAll('system', decideProbe(tx.view, { call: 'probed', asked_ms: tx.now_ms, answer }, tx.now_ms)),
      );
  }
  await admin.receipt({ call: 'receipt', status: 'succeeded', receipt: 'r-1' });
  clock.pass('5m');
  await admin.resolve('ruled', { status: 'failed' });
  expect(await replayed(world)).toMatchObject({
    differences: 0,
    findings: [
      { type: 'settled', call: 'probed', source: 'probe', state: 'succeeded', probes: 2 },
      { type: 'settled', call: 'receipt', source: 'receipt', receipt: 'r-1' },
      { type: 'settled', call: 'ruled', source: 'person', state: 'failed' },
      { type: 'unknown', call: 'open' },
    ],
  });
});

test('what has left memory for the temporary file is still known', async () => {
  const world = memoryLedger();
  await world.grant(logCard({ limit: { calls: 4500 } }));
  await Promise.all(Array.from({ length: 6000 }, (_, n) => world.admin.call(logRead({ id: `c${n}` }))));
  expect(await world.reason(logRead({ id: 'c0' }))).toBe('duplicate_call');
  expect(await replayed(world)).toMatchObject({ calls: 6001, differences: 0 });
});
