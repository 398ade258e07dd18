import { readFileSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { DEFAULT_RETENTION, durationMs, Problem } from '@permit/contracts';
import { logTime, type View } from '@permit/core';
import { type Engine, sweepFile } from '@permit/engine';

const MAX_GAP_MS = 3_600_000;
const LOOK_EVERY_MS = 10_000;
const ALWAYS_NEAR_MS = 60_000;

/** It is kept in the log, so that no process with other settings can erase early. */
export const retentionOf = (view: View): string => view.get('retention', 'vault')?.period ?? DEFAULT_RETENTION;

const hasRecorded = (ledger: Engine, tenant: string): boolean => ledger.tallyOf(tenant).committed_ms > -Infinity;

/** An earlier reading of the clock, and how far past it a new one may be and still be believed. */
interface Reading {
  earlier_ms?: number;
  near_ms?: number;
}

/**
 * Erases what has outlived the tenant's retention, and notes in the data folder when to look again. An erasure cannot be
 * undone, so where the clock is far ahead of an earlier reading, the earlier one counts until the next sweep.
 */
export async function sweepVault(ledger: Engine, tenant: string, reading: Reading = {}): Promise<number> {
  const { period_ms, now_ms, logged_ms, vault } = await ledger.visit(tenant, (open) =>
    open.transact(({ view, now_ms }) => ({
      period_ms: durationMs(retentionOf(view)),
      now_ms,
      logged_ms: logTime(view),
      vault: open.vault,
    })),
  );
  const { earlier_ms = logged_ms ?? now_ms, near_ms = ALWAYS_NEAR_MS } = reading;
  const isNear = now_ms - earlier_ms <= Math.max(near_ms, period_ms / 5);
  const erased = await vault.eraseUpTo((isNear ? now_ms : earlier_ms) - period_ms);
  const { folder } = ledger.parts;
  if (folder === undefined) return erased;
  const file = sweepFile(folder, tenant);
  await mkdir(dirname(file), { recursive: true, mode: 0o700 });
  await writeFile(file, `${now_ms} ${now_ms + Math.min(MAX_GAP_MS, period_ms / 10)}\n`, { mode: 0o600 });
  return erased;
}

function readNote(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch {
    return '';
  }
}

/** Costs one small read when nothing is due, which is what a hook's process can afford. */
async function sweepIfDue(ledger: Engine, tenant: string): Promise<void> {
  const { folder, warn } = ledger.parts;
  const note = folder === undefined ? '' : readNote(sweepFile(folder, tenant));
  const [last_ms = 0, next_ms = 0] = note.split(' ').map(Number);
  const now_ms = ledger.runtime.now();
  if ((last_ms <= now_ms && now_ms < next_ms) || ledger.closing) return;
  // Once this process has recorded something, the log's time is only its own clock again.
  const earlier_ms = last_ms > 0 || hasRecorded(ledger, tenant) ? last_ms : undefined;
  await sweepVault(ledger, tenant, { earlier_ms }).catch((error: Error) => {
    // A tenant that is stopped or cannot record says so itself.
    if (!(error instanceof Problem)) warn(`Old text was not erased from the vault of ${tenant}: ${error.message}`);
  });
}

/** For a process that is no server. One that has only read erases nothing. */
async function sweepAfterWrites(ledger: Engine, tenant: string): Promise<void> {
  if (hasRecorded(ledger, tenant)) await sweepIfDue(ledger, tenant);
}

interface RetentionKeeper {
  /** Resolves once the first round is over. */
  ready: Promise<void>;
  stop(): Promise<void>;
}

/** Enforces retention for as long as the process lives: for all tenants, as a server does, or for one that it writes to. */
export function keepRetention(ledger: Engine, only?: string): RetentionKeeper {
  let stopped = false;
  let timer: NodeJS.Timeout | undefined;
  const round = async (): Promise<void> => {
    if (only !== undefined) await sweepAfterWrites(ledger, only);
    // A store that is down is reported by everything else.
    else
      for (const [tenant] of await ledger.parts.store.heads().catch(() => [])) {
        if (stopped) break;
        await sweepIfDue(ledger, tenant);
        await setImmediate();
      }
    if (stopped) return;
    timer = setTimeout(() => {
      running = round();
    }, LOOK_EVERY_MS).unref();
  };
  let running = round();
  return {
    ready: running,
    async stop() {
      stopped = true;
      clearTimeout(timer);
      await running;
      if (only !== undefined) await sweepAfterWrites(ledger, only);
    },
  };
}
