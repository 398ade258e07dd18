import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { jsonOf } from '@permit/contracts';
import type { LogAudit, NodeParts } from '@permit/engine';
import {
  backupMark,
  copyPrivately,
  elsewhereMark,
  existingKeyring,
  isSealed,
  isSqlite,
  Keyring,
  keyringFile,
  logFile,
  movedMark,
  noteOwnStore,
  prepareFolder,
  syncPath,
  systemRuntime,
  Watermark,
  watermarkFile,
  writePrivately,
} from '@permit/engine';
import { openStore, SqliteStore, type Store } from '@permit/store';
import type { Backup } from './backup.ts';
import { auditAll, copyKeyringId, copyLog, copyVault, sharedTails } from './copy.ts';
import { type Recovered, type RecoverOptions, recover } from './recover.ts';

const STORE_FILES = /^(log|vault)\.db(-wal|-shm|-journal)?$/;
const DRAFT = 'restoring-';

interface RestoreOptions extends Omit<RecoverOptions, 'checkpoints'> {
  data: string;
  /** Absent for SQLite in the data folder. */
  store?: string;
  /** Sets aside a log or a keyring that is in the data folder. */
  replace?: boolean;
  warn(message: string): void;
}

export interface Restored {
  /** Where the files that were replaced now are. */
  replaced?: string;
  /** A tenant has no recovery only if this machine saw nothing after the backup. */
  tenants: { tenant: string; seq: number; recovery?: Recovered }[];
}

function readManifest(from: string): Backup {
  const manifest = existsSync(backupMark(from)) ? jsonOf<Backup>(readFileSync(backupMark(from), 'utf8')) : undefined;
  if (manifest?.v === 1 && Array.isArray(manifest.tenants) && existsSync(logFile(from))) return manifest;
  throw new Error(`${from} is not a folder that "permit backup" wrote.`);
}

/** The keyring that nodes use, or else the folder's, is the better one: it may have been rotated since the backup. */
function newestKeyring(folder: string, saved: Keyring): Keyring {
  for (const read of [() => existingKeyring(folder), () => Keyring.read(keyringFile(folder))]) {
    try {
      const present = read();
      if (present?.continues(saved)) return present;
    } catch {
      // It may be what was lost.
    }
  }
  return saved;
}

/** Has each tenant stop until it is recovered, unless this machine is the only one that has had the log, and saw no more. */
function stopUntilRecovered(
  folder: string,
  tenants: Map<string, LogAudit>,
  keyring: Keyring,
  isShared: boolean,
): string[] {
  return [...tenants].flatMap(([tenant, { position, recoveries, damage }]) => {
    const watermark = new Watermark(watermarkFile(folder, tenant));
    try {
      const seen = watermark.refresh().position;
      const isLevel = seen?.hash === position.hash && isSealed(tenant, seen, keyring);
      if (isLevel && !isShared && !damage && !watermark.awaitsRecovery()) return [];
      watermark.note([...recoveries.map(({ id }) => ['recovery', id] as ['recovery', string]), ['restored']]);
      watermark.setFinding({ seq: position.seq + 1, what: 'is being restored', fingerprint: '' });
      return [tenant];
    } finally {
      watermark.close();
    }
  });
}

/** The files that a restore must set aside. It throws if there are any, unless it was told to replace them. */
function filesInTheWay(folder: string, bringsKeyring: boolean, { store, replace }: RestoreOptions): string[] {
  // A folder remembers one log, so restoring into any other store would stop the one that it has now.
  const marks = isSqlite(store) ? [elsewhereMark(folder), movedMark(folder)].filter(existsSync) : [];
  const others = bringsKeyring ? [...marks, keyringFile(folder)] : marks;
  const names = readdirSync(folder).filter((name) => STORE_FILES.test(name) || others.includes(join(folder, name)));
  if (names.length === 0 || replace) return names;
  const holds =
    marks.length > 0
      ? 'belongs to a log in another store. To restore into one, set --store. For SQLite, stop'
      : 'already holds a ledger. Stop';
  throw new Error(`${folder} ${holds} its nodes, and add --replace to set it aside.`);
}

/** Puts a backup back, and recovers each tenant that may have lost events. Precondition: no node is running. */
export async function restore(from: string, options: RestoreOptions): Promise<Restored> {
  const { data, store: url, warn } = options;
  const manifest = readManifest(from);
  const saved = Keyring.read(keyringFile(from));
  const folder = prepareFolder(data);
  if (existsSync(backupMark(folder))) throw new Error(`${folder} is itself a backup. Give another folder as --data.`);
  const keyring = newestKeyring(folder, saved);
  const inTheWay = filesInTheWay(folder, keyring === saved, options);

  for (const name of readdirSync(folder)) if (name.startsWith(DRAFT)) rmSync(join(folder, name), { recursive: true });
  // The backup may be read-only, and is never opened in place.
  const draft = mkdtempSync(join(folder, DRAFT));
  const opened: Store[] = [];
  const nodeOn = (store: Store): NodeParts => {
    opened.push(store);
    return { store, keyring, folder, runtime: systemRuntime, warn };
  };
  try {
    const files = readdirSync(from).filter((name) => STORE_FILES.test(name));
    for (const name of files) copyPrivately(join(from, name), join(draft, name));
    const source = nodeOn(new SqliteStore(draft));
    const tenants = await auditAll(source, options);
    for (const { tenant, seq, hash } of manifest.tenants) {
      const { position, damage } = tenants.get(tenant) ?? {};
      if (seq === 0 || position?.hash === hash) continue;
      throw new Error(`The backup is damaged: in tenant ${tenant}, ${damage?.message ?? `event ${seq} is missing`}.`);
    }
    let node = isSqlite(url) ? undefined : nodeOn(await openStore({ url, folder, warn }));
    if (node) {
      await sharedTails(source.store, node.store);
      await copyKeyringId(source.store, node.store);
    }

    const stopped = stopUntilRecovered(folder, tenants, keyring, node !== undefined);
    const replaced = inTheWay.length > 0 ? join(folder, `replaced-${Date.now()}`) : undefined;
    if (replaced) {
      mkdirSync(replaced, { mode: 0o700 });
      for (const name of inTheWay) renameSync(join(folder, name), join(replaced, name));
    }
    if (keyring === saved) writePrivately(keyringFile(folder), saved.text);
    if (node) {
      noteOwnStore(folder, url);
      await copyLog(source, node.store, options);
      await copyVault(source.store, node.store, options);
    } else {
      await opened.pop()?.close();
      for (const name of readdirSync(draft).sort().reverse()) renameSync(join(draft, name), join(folder, name));
      syncPath(folder);
      node = nodeOn(new SqliteStore(folder));
    }

    const restored: Restored = { replaced, tenants: [] };
    for (const [tenant, { position }] of tenants) {
      const recovery = stopped.includes(tenant) ? await recover(node, tenant, options) : undefined;
      restored.tenants.push({ tenant, seq: position.seq, recovery });
    }
    return restored;
  } finally {
    for (const store of opened) await store.close();
    rmSync(draft, { recursive: true, force: true });
  }
}
