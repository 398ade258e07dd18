import { type Database, type Layout, type Statement, sqliteCode } from '@permit/store';

/** Raise it whenever a row, a term or `evolve` changes. Every node then folds its logs again by itself. */
export const PROJECTION_VERSION = 8;

/**
 * The file holds one *copy* of each tenant's state, and another while the tenant is being rebuilt. Checksums lead from
 * a copy's head to every row that a decision can read, so a row that is lost never passes for one that was never there.
 */
export const LAYOUT: Layout = {
  version: PROJECTION_VERSION,
  journal: 'WAL',
  // A rebuild doubles the file until the old copy is deleted.
  shrinks: true,
  schema: `
    CREATE TABLE IF NOT EXISTS heads (copy INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT UNIQUE, sum INTEGER, json TEXT);
    CREATE TABLE IF NOT EXISTS parts (copy INTEGER, name TEXT, data BLOB);
    CREATE INDEX IF NOT EXISTS parts_by_name ON parts (copy, name);
    CREATE TABLE IF NOT EXISTS keys (
      copy INTEGER, segment INTEGER, hash INTEGER, key TEXT, sum INTEGER, value ANY,
      PRIMARY KEY (copy, segment, hash, key)) WITHOUT ROWID, STRICT;
    CREATE TABLE IF NOT EXISTS blocks (
      id INTEGER PRIMARY KEY, list INTEGER, first_ms INTEGER, last_ms INTEGER, due_ms INTEGER, data BLOB);
    CREATE INDEX IF NOT EXISTS blocks_by_time ON blocks (list, last_ms);
    CREATE INDEX IF NOT EXISTS blocks_by_due ON blocks (list, due_ms) WHERE due_ms IS NOT NULL;
    CREATE VIRTUAL TABLE IF NOT EXISTS terms USING fts5 (
      tokens, content = '', contentless_delete = 1, detail = none, tokenize = ascii)`,
  // A crash may lose the last saves, which the log still has. It cannot leave half of one.
  pragmas: ['synchronous = NORMAL', 'busy_timeout = 500', 'cache_size = -4000', `journal_size_limit = ${16 * 2 ** 20}`],
};

/**
 * - `stale`: another process has saved a later state, or has replaced the copy or the file. Load it again.
 * - `damaged`: a checksum of one tenant's copy is wrong. Fold that tenant again.
 * - `corrupt`: SQLite cannot read the file. Start a new one.
 * - `unavailable`: the file is locked, or its disk is full. Try again later.
 */
export type Fault = 'stale' | 'damaged' | 'corrupt' | 'unavailable';

/** The projection cannot be used as it is. The log has all that it held. */
export class ProjectionError extends Error {
  override readonly name = 'ProjectionError';
  /** Only `code` and `message` cross from a worker thread. */
  readonly code: Fault;

  constructor(code: Fault, message: string) {
    super(message);
    this.code = code;
  }
}

export const damaged = (what: string): ProjectionError => new ProjectionError('damaged', what);

const FAULTS: [code: RegExp, Fault][] = [
  [/^stale$/, 'stale'],
  [/^(damaged$|Z_)/, 'damaged'],
  [/^(SQLITE_(CORRUPT|NOTADB|ERROR|CONSTRAINT|MISMATCH|READONLY|IOERR_SHORT)|ENOENT|NEWER_RELEASE)/, 'corrupt'],
  [/^SQLITE_/, 'unavailable'],
];

/** Turns an error of SQLite, zlib or a worker thread into a `ProjectionError`. Any other is a bug, and stays as it is. */
export function asProjectionError(error: unknown): unknown {
  const [, fault] = FAULTS.find(([code]) => code.test(sqliteCode(error))) ?? [];
  return fault ? new ProjectionError(fault, (error as Error).message) : error;
}

/** Each waits for the lock as long as the layout's `busy_timeout`. */
const LOCK_TRIES = 10;

/** For a write that cannot be put off. */
export async function whenUnlocked<T>(write: () => T | Promise<T>): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await write();
    } catch (error) {
      if (!(error instanceof ProjectionError && error.code === 'unavailable') || tries === LOCK_TRIES) throw error;
    }
  }
}

/** A connection to the file that prepares each statement once. Rows come as lists. */
export class Connection {
  readonly database: Database;
  readonly #statements = new Map<string, Statement>();

  constructor(database: Database) {
    this.database = database;
  }

  sql<Row extends unknown[] = unknown[]>(text: string): Statement<Row> {
    let statement = this.#statements.get(text);
    if (!statement) {
      statement = this.database.prepare(text);
      if (statement.reader) statement.raw();
      this.#statements.set(text, statement);
    }
    return statement as Statement<Row>;
  }

  /** Runs `work` on one unchanging view of the file. Throws `ProjectionError`. */
  read<T>(work: () => T): T {
    return this.#transaction('BEGIN', work);
  }

  /** Runs `work` whole or not at all. Throws `ProjectionError`. */
  write<T>(work: () => T): T {
    return this.#transaction('BEGIN IMMEDIATE', work);
  }

  #transaction<T>(begin: string, work: () => T): T {
    if (!this.database.open) throw new ProjectionError('stale', 'its file was replaced');
    const isOutermost = !this.database.inTransaction;
    try {
      if (isOutermost) this.sql(begin).run();
      const result = work();
      if (isOutermost) this.sql('COMMIT').run();
      return result;
    } catch (error) {
      if (isOutermost && this.database.inTransaction) this.sql('ROLLBACK').run();
      throw asProjectionError(error);
    }
  }
}
