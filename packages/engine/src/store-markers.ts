// Files that say where a data folder's log is. They keep a copy from being served as if it were the log, and another
// store's log from being taken for a damaged copy of it.

import { existsSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SqliteStore } from '@permit/store';
import { keyringFile, watermarkFolder } from './folder.ts';

export const backupMark = (folder: string): string => join(folder, 'backup.json');
export const movedMark = (folder: string): string => join(folder, 'moved');
export const elsewhereMark = (folder: string): string => join(folder, 'log.elsewhere');
export const logFile = (folder: string): string => join(folder, 'log.db');

export const isSqlite = (url?: string): boolean => url === undefined || url.trim() === 'sqlite';

/** Whether opening this folder would begin a ledger. One that has lost only some of its files is damaged, not new. */
export function holdsNoLedger(folder: string, url?: string): boolean {
  if (!isSqlite(url)) return false;
  // These throw on a folder that cannot be read, which may well hold one.
  const names = statSync(folder, { throwIfNoEntry: false }) ? readdirSync(folder) : [];
  const signs = [logFile, keyringFile, watermarkFolder, backupMark, movedMark, elsewhereMark].map((file) =>
    file(folder),
  );
  return !names.some((name) => signs.includes(join(folder, name)));
}

export function assertUsable(folder: string, url?: string): void {
  if (existsSync(backupMark(folder))) {
    throw new Error(`${folder} is a backup, whose cards may since have been spent or revoked. Use: permit restore`);
  }
  if (!existsSync(movedMark(folder))) return;
  if (existsSync(logFile(folder))) throw new Error('A move of this ledger has not finished. Run permit move again.');
  if (isSqlite(url)) throw new Error('This ledger has moved to another store. Set PERMIT_STORE to its URL.');
}

async function hasSqliteLog(folder: string): Promise<boolean> {
  if (!existsSync(logFile(folder))) return false;
  const store = new SqliteStore(folder);
  try {
    return (await store.heads()).size > 0;
  } finally {
    await store.close();
  }
}

/** Refuses a forgotten or mistaken `--store`, before a freeze goes to the wrong log or a sound one is stopped. */
export async function assertOwnStore(folder: string, url?: string): Promise<void> {
  if (isSqlite(url)) {
    if (!existsSync(elsewhereMark(folder)) || (await hasSqliteLog(folder))) return;
    throw new Error(`The log of ${folder} is in another store. Set --store or PERMIT_STORE, or use another --data.`);
  }
  if (await hasSqliteLog(folder)) {
    throw new Error(`${folder} holds a SQLite log. Use another --data with this store, or run: permit move URL`);
  }
}

/** Precondition: the store has answered, so that a mistyped URL leaves no mark. */
export function noteOwnStore(folder: string, url?: string): void {
  if (!isSqlite(url) && !existsSync(elsewhereMark(folder))) writeFileSync(elsewhereMark(folder), '', { mode: 0o600 });
}
