import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { DEFAULT_RETENTION, durationMs, Problem } from '@permit/contracts';
import type { View } from '@permit/core';
import type { Engine } from '@permit/engine';
import { sweepFile } from '@permit/engine';

const LONGEST_GAP_MS = 3_600_000;
const LOOK_EVERY_MS = 10_000;

/** It is kept in the log, so that no process with other settings can erase early. */
export const retentionOf = (view: View): string => view.get('retention', 'vault')?.period ?? DEFAULT_RETENTION;

/** Erases what has outlived the tenant's retention, and notes in the data folder when to look again. */
export async function sweepVault(ledger: Engine, tenant: string): Promise<number> {
  const { period_ms, now_ms, vault } = await ledger.visit(tenant, (open) =>
    open.transact(({ view, now_ms }) => ({ period_ms: durationMs(retentionOf(view)), now_ms, vault: open.vault })),
  );
  const erased = await vault.eraseUpTo(now_ms - period_ms);
  const { folder } = ledger.parts;
  if (folder === undefined) return erased;
  const file = sweepFile(folder, tenant);
  await mkdir(dirname(file), { recursive: true, mode: 0o700 });
  await writeFile(file, `${now_ms} ${now_ms + Math.min(LONGEST_GAP_MS, period_ms / 10)}\n`, { mode: 0o600 });
  return erased;
}

/** Costs one small read when nothing is due, which is what a hook's process can afford. */
async function sweepIfDue(ledger: Engine, tenant: string): Promise<void> {
  const { folder, warn } = ledger.parts;
  const note = folder === undefined ? '' : await readFile(sweepFile(folder, tenant), 'utf8').catch(() => '');
  const [last_ms = 0, next_ms = 0] = note.split(' ').map(Number);
  const now_ms = ledger.runtime.now();
  if ((last_ms <= now_ms && now_ms < next_ms) || ledger.closing) return;
  await sweepVault(ledger, tenant).catch((error: Error) => {
    // A tenant that is stopped or cannot record says so itself.
    if (!(error instanceof Problem)) warn(`Old text was not erased from the vault of ${tenant}: ${error.message}`);
  });
}

interface RetentionKeeper {
  /** Resolves once the first round is over. */
  ready: Promise<void>;
  stop(): Promise<void>;
}

/** Enforces retention now, and for as long as the process lives: for one tenant, or for all that the store has. */
export function keepRetention(ledger: Engine, only?: string): RetentionKeeper {
  let stopped = false;
  let timer: NodeJS.Timeout | undefined;
  const round = async (): Promise<void> => {
    // A store that is down is reported by everything else.
    const tenants = only === undefined ? (await ledger.parts.store.heads().catch(() => new Map())).keys() : [only];
    for (const tenant of tenants) if (!stopped) await sweepIfDue(ledger, tenant);
    if (stopped) return;
    timer = setTimeout(() => {
      running = round();
    }, LOOK_EVERY_MS).unref();
  };
  let running = round();
  return {
    ready: running,
    stop() {
      stopped = true;
      clearTimeout(timer);
      return running;
    },
  };
}
