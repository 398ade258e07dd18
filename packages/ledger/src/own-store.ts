// A data folder remembers one log, and would take any other for a damaged copy of it.

import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SqliteStore } from '@permit/store';
import { isSqlite, logFile } from './maintenance/marks.ts';

export const elsewhereMark = (folder: string): string => join(folder, 'log.elsewhere');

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
