import { closeSync, existsSync, openSync } from 'node:fs';
import { createRequire } from 'node:module';
import type BetterSqlite from 'better-sqlite3';

export type Database = BetterSqlite.Database;
export type Statement<Row = unknown> = BetterSqlite.Statement<unknown[], Row>;

const load = createRequire(import.meta.url);
const SETUP_MS = 5000;

export const sqliteCode = (error: unknown): string => String((error as { code?: unknown } | undefined)?.code ?? '');
export const isBusy = (error: unknown): boolean => sqliteCode(error).startsWith('SQLITE_BUSY');

export interface Layout {
  version: number;
  journal: 'WAL' | 'DELETE';
  schema: string;
  /** A new file gives its free pages back to the file system at each commit. */
  shrinks?: true;
  /** Set on each connection. */
  pragmas: string[];
}

function setUp(database: Database, path: string, layout: Layout): void {
  const found = database.pragma('user_version', { simple: true }) as number;
  if (found > layout.version) {
    const message = `${path} was written by a newer release. Upgrade Permit Ledger.`;
    throw Object.assign(new Error(message), { code: 'NEWER_RELEASE' });
  }
  if (found === 0) {
    if (layout.shrinks) database.pragma('auto_vacuum = FULL');
    database.pragma(`journal_mode = ${layout.journal}`);
    database.transaction(() => database.exec(`${layout.schema}; PRAGMA user_version = ${layout.version}`)).immediate();
  }
  for (const pragma of layout.pragmas) database.pragma(pragma);
}

/** Opens a database, creating it readable by its owner only. Several processes may do so at once. */
export function openDatabase(path: string, layout: Layout): Database {
  // Closing any descriptor of a file drops this process's locks on it, so an existing file is never opened here.
  if (path !== ':memory:' && path !== '' && !existsSync(path)) closeSync(openSync(path, 'a', 0o600));
  const Sqlite = load('better-sqlite3') as typeof BetterSqlite;
  const database = new Sqlite(path);
  for (const end = performance.now() + SETUP_MS; ; ) {
    try {
      setUp(database, path, layout);
      return database;
    } catch (error) {
      // A change of journal mode reports a lock at once, without SQLite's own wait.
      if (sqliteCode(error) !== 'SQLITE_BUSY' || performance.now() > end) {
        database.close();
        throw error;
      }
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}
