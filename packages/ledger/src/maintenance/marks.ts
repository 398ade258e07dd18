// Files that keep a copy of a log from being served as if it were the log.

import { existsSync } from 'node:fs';
import { join } from 'node:path';

export const backupMark = (folder: string): string => join(folder, 'backup.json');
export const movedMark = (folder: string): string => join(folder, 'moved');
export const logFile = (folder: string): string => join(folder, 'log.db');

export const isSqlite = (url?: string): boolean => url === undefined || url.trim() === 'sqlite';

export function assertUsable(folder: string, url?: string): void {
  if (existsSync(backupMark(folder))) {
    throw new Error(`${folder} is a backup, whose cards may since have been spent or revoked. Use: permit restore`);
  }
  if (!existsSync(movedMark(folder))) return;
  if (existsSync(logFile(folder))) throw new Error('A move of this ledger has not finished. Run permit move again.');
  if (isSqlite(url)) throw new Error('This ledger has moved to another store. Set PERMIT_STORE to its URL.');
}
