// SEEDS=17 replays one run, and SEEDS=0-99999 runs many. SEEDS=7-9999/25 runs every 25th, which are the restores,
// and SEEDS=3-9999/40 those with snapshots and archives.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Keyring, newKeyringFile } from '@permit/ledger';
import { expect, test, vi } from 'vitest';
import { withAging } from './aging.ts';
import { judgeRun } from './oracle.ts';
import { Restores } from './restores.ts';
import { Workload } from './workload.ts';
import { World } from './world.ts';

// A node's once-a-second chores are run by the workload, not by the real clock.
vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });

const keyring = new Keyring(newKeyringFile());
const [first, last = first, step = 1] = (process.env.SEEDS ?? '0-399').split(/[-/]/).map(Number);

const TENANTS = ['default', 'second', 'third'];

/** In these runs, nodes also write snapshots and archives. */
const isAging = (seed) => seed % 40 === 3 || seed % 200 === 25;

async function inWorld(seed, hasFolder, work) {
  const folder = hasFolder || isAging(seed) ? mkdtempSync(join(tmpdir(), 'permit-simulation-')) : undefined;
  const snapshots = isAging(seed) ? { idle_events: 1, busy_events: Infinity } : undefined;
  const world = new World(seed, keyring, hasFolder ? folder : undefined, snapshots);
  try {
    return { events: (await work(world, folder)) ?? [], faults: world.faults.seen };
  } catch (cause) {
    throw new Error(`Seed ${seed}: ${cause.message}`, { cause });
  } finally {
    await world.scheduler.run(world.close());
    if (folder) rmSync(folder, { recursive: true, force: true });
  }
}

async function serveTenants(world, seed, folder) {
  const workloads = TENANTS.slice(0, seed % 4 === 1 ? 3 : 1).map((tenant) => new Workload(world, tenant));
  const served = Promise.all(workloads.map((workload) => workload.run(seed % 10 === 0 || isAging(seed) ? 80 : 24)));
  await (isAging(seed) ? withAging(world, 'default', join(folder, 'archive'), served) : world.scheduler.run(served));
  world.faults.odds = 0;
  // One node then starts from what the others have saved.
  if (world.folder) world.crash(world.nodes[0]);
  return (await world.scheduler.run(Promise.all(workloads.map((workload) => judgeRun(world, workload))))).flat();
}

const simulate = (seed) =>
  seed % 25 === 7
    ? inWorld(seed, true, (world) => world.scheduler.run(new Restores(world).run()))
    : inWorld(seed, seed % 25 === 0, (world, folder) => serveTenants(world, seed, folder));

test(`seeds ${first} to ${last} keep every promise, and answer as the model does`, {
  timeout: 120_000 + (last - first) * 500,
}, async () => {
  const seen = new Map();
  let events = 0;
  for (let seed = first; seed <= last; seed += step) {
    const run = await simulate(seed);
    events += run.events.length;
    for (const kind of [...run.faults, ...run.events.map(({ type, reason, flag }) => reason ?? flag ?? type)])
      seen.set(kind, (seen.get(kind) ?? 0) + 1);
  }
  if (process.env.SEEDS)
    console.log(`${Math.floor((last - first) / step) + 1} seeds, ${events} events`, Object.fromEntries(seen));
  // A workload that stopped reaching these would prove little.
  const reached = [
    ...['shared commit', 'recovered', 'trimmed', 'calls.dropped', 'from a snapshot'],
    ...['lost', 'reply lost', 'late', 'repeated', 'conflict', 'crash', 'contradictory', 'review.expired', 'allowed'],
    ...['duplicate_call', 'id_reused', 'approval_mismatch', 'approval_rejected', 'approval_expired', 'policy_stale'],
    ...['card_not_allowed', 'card_revoked', 'card_expired', 'outcome_pending', 'already_done', 'limit_exceeded'],
    ...['task_unknown', 'task_expired', 'task_closed', 'task.expired', 'role_revoked', 'operation_not_allowed'],
    ...['object_forbidden', 'owner_unverified', 'guardrail_denied', 'targets.remembered', 'key.revoked'],
  ];
  expect(reached.filter((kind) => step === 1 && last - first >= 399 && !seen.has(kind))).toEqual([]);
});

test('a seed replays its run', async () => {
  const [one, other] = [await simulate(30), await simulate(30)];
  // A key is random, and so is every hash after it.
  const steady = ({ events }) => events.map((event) => ({ ...event, prev: undefined, key: event.key?.name }));
  expect(steady(other)).toEqual(steady(one));
});
