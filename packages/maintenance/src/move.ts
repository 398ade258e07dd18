import { existsSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Link } from '@permit/audit';
import type { Job, NodeParts } from '@permit/engine';
import {
  assertUsable,
  isSqlite,
  LogAudit,
  loadKeyring,
  logFile,
  movedMark,
  prepareFolder,
  syncPath,
  systemRuntime,
} from '@permit/engine';
import { logWriter, openDatabase, openStore, SqliteStore, type Store } from '@permit/store';
import { auditAll, copyKeyringId, copyLog, copyVault } from './copy.ts';

interface MoveOptions extends Job {
  data: string;
  /** A keyring's path or JSON, if it is not the data folder's. */
  keyring?: string;
  warn(message: string): void;
}

export interface Moved {
  tenants: (Link & { tenant: string })[];
  vault_entries: number;
  /** The old log, which no node will open again. */
  retired: string;
}

/** From here on every append fails, in nodes that are running too. */
function fence(folder: string): void {
  const note = 'The log of this ledger has moved to another store.\n';
  writeFileSync(movedMark(folder), note, { mode: 0o600, flush: true });
  const database = openDatabase(logFile(folder), logWriter.layout);
  try {
    database.exec(`CREATE TRIGGER IF NOT EXISTS moved BEFORE INSERT ON events
      BEGIN SELECT raise(ABORT, 'this ledger has moved to another store. Restart with PERMIT_STORE set'); END`);
  } finally {
    database.close();
  }
}

/** A copy of the vault would be out of reach of erasure, so only the log is kept. */
function retire(folder: string): string {
  const retired = join(folder, 'moved-log.db');
  for (const suffix of ['', '-wal', '-shm']) {
    if (existsSync(logFile(folder) + suffix)) renameSync(logFile(folder) + suffix, retired + suffix);
  }
  for (const name of readdirSync(folder)) if (name.startsWith('vault.db')) rmSync(join(folder, name));
  syncPath(folder);
  return retired;
}

/** Damage is not carried into another store, where this machine's knowledge of it might not follow. */
async function assertWhole(node: NodeParts, job: Job): Promise<void> {
  for (const [tenant, audit] of await auditAll(node, job)) {
    // A node may have gone on while the other tenants were read.
    const damage = await (await audit.readToEnd()).findDamage();
    if (!damage) continue;
    throw new Error(`Nothing was moved, because ${damage.message}. First run: permit recover --tenant ${tenant}`);
  }
}

/**
 * Moves every tenant from SQLite in the data folder to the store at `url`. Nodes serve until the last events are
 * copied, and then refuse. Run again after a failure, it goes on where it stopped.
 */
export async function move(url: string, options: MoveOptions): Promise<Moved> {
  const { warn } = options;
  const folder = prepareFolder(options.data);
  if (isSqlite(url)) throw new Error('Give the URL of the store to move to, such as postgres://host/database.');
  const hasBegun = existsSync(movedMark(folder));
  if (!hasBegun) assertUsable(folder);
  if (!existsSync(logFile(folder))) {
    throw new Error(hasBegun ? 'This ledger has already moved.' : `${folder} holds no log to move.`);
  }
  const from = new SqliteStore(folder);
  let to: Store | undefined;
  const moved: Omit<Moved, 'retired'> = { tenants: [], vault_entries: 0 };
  try {
    const keyring = await loadKeyring(folder, from, options.keyring);
    const node = { store: from, keyring, folder, runtime: systemRuntime, warn };
    to = await openStore({ url, folder, warn });
    await assertWhole(node, options);
    await copyKeyringId(from, to);
    await copyLog(node, to, options);
    const copies = await auditAll({ ...node, store: to }, options);

    fence(folder);
    await copyLog(node, to, options);
    moved.vault_entries = await copyVault(from, to, options);
    for (const [tenant, head] of await from.heads()) {
      const copy = copies.get(tenant) ?? new LogAudit({ ...node, store: to }, tenant);
      const { position, damage } = await copy.readToEnd();
      const fault = damage?.message ?? (position.seq === head ? undefined : `event ${head} is not proven`);
      if (fault) throw new Error(`The copy of tenant ${tenant} is not whole: ${fault}.`);
      moved.tenants.push({ tenant, seq: position.seq, hash: position.hash });
    }
  } finally {
    await from.close();
    await to?.close();
  }
  return { ...moved, retired: retire(folder) };
}
