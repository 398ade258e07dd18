import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import type { Vault, VaultEntry } from '../port.ts';
import { type Database, openDatabase } from './database.ts';
import { type DatabaseJob, type DatabaseThread, type JobRunner, openJob } from './thread.ts';

interface Change {
  tenant: string;
  put?: VaultEntry[];
  erase?: string[];
}

const PAGE_BYTES = 1024;
const LARGE_BYTES = 20_000;
/** The thread that erases also commits the log, so an erasure takes short steps, and a third of its time at most. */
const ERASE_AT_ONCE = 50;

// `secure_delete` clears a row where it lies, but not the bytes that it left in a page from which it was moved. Only the
// start of a row is ever moved, so the padding pushes all of `data` into overflow pages, which stay where they are.
const COLUMNS = `(
  tenant TEXT NOT NULL, id TEXT NOT NULL, at_ms INTEGER NOT NULL, padding BLOB AS (zeroblob(${PAGE_BYTES})) STORED,
  data BLOB NOT NULL, PRIMARY KEY (tenant, id))`;

/** Rewrites a file of release 0.1, which can still use it afterwards. The page size comes last, and so marks it as done. */
function upgrade(database: Database): void {
  if (database.pragma('page_size', { simple: true }) === PAGE_BYTES) return;
  database
    .transaction(() => {
      if (database.prepare("SELECT 1 FROM pragma_table_xinfo('vault') WHERE name = 'padding'").get()) return;
      database.exec(`CREATE TABLE padded ${COLUMNS}; INSERT INTO padded SELECT tenant, id, at_ms, data FROM vault;
        DROP TABLE vault; ALTER TABLE padded RENAME TO vault`);
    })
    .immediate();
  database.exec(`PRAGMA page_size = ${PAGE_BYTES}; VACUUM`);
}

export const vaultWriter: DatabaseJob<Change, number> = {
  name: 'vault',
  layout: {
    version: 1,
    // A write-ahead log would keep erased pages. A rollback journal is gone at each commit.
    journal: 'DELETE',
    schema: `CREATE TABLE IF NOT EXISTS vault ${COLUMNS}`,
    pragmas: ['synchronous = EXTRA', 'fullfsync = ON', 'secure_delete = ON'],
  },
  prepare(database) {
    upgrade(database);
    const insert = database.prepare('INSERT OR REPLACE INTO vault VALUES (?, ?, ?, ?)');
    const remove = database.prepare('DELETE FROM vault WHERE tenant = ? AND id = ?');
    return database.transaction(({ tenant, put = [], erase = [] }: Change) => {
      for (const { id, at_ms, data } of put) insert.run(tenant, id, at_ms, data);
      return erase.reduce((count, id) => count + remove.run(tenant, id).changes, 0);
    }).immediate;
  },
};

export class SqliteVault implements Vault {
  readonly #path: string;
  readonly #thread?: DatabaseThread;
  #opened?: { database: Database; writer: JobRunner<Change, number> };

  constructor(path: string, thread?: DatabaseThread) {
    this.#path = path;
    this.#thread = thread;
  }

  /** Most commands never touch the vault. */
  #open(): { database: Database; writer: JobRunner<Change, number> } {
    if (!this.#opened) {
      const database = openDatabase(this.#path, vaultWriter.layout);
      this.#opened = { database, writer: openJob(vaultWriter, database, this.#thread) };
    }
    return this.#opened;
  }

  async put(tenant: string, entries: VaultEntry[]): Promise<void> {
    await this.#open().writer.run({ tenant, put: entries });
  }

  async erase(tenant: string, ids: string[]): Promise<number> {
    let count = 0;
    for (let start = 0; start < ids.length; start += ERASE_AT_ONCE) {
      const began_ms = performance.now();
      count += await this.#open().writer.run({ tenant, erase: ids.slice(start, start + ERASE_AT_ONCE) });
      if (start + ERASE_AT_ONCE < ids.length) await sleep(2 * (performance.now() - began_ms));
    }
    return count;
  }

  async get(tenant: string, ids: string[]): Promise<VaultEntry[]> {
    const sql = 'SELECT id, at_ms, data FROM vault WHERE tenant = ? AND id IN (SELECT value FROM json_each(?))';
    const entries = this.#open().database.prepare<unknown[], VaultEntry>(sql).all(tenant, JSON.stringify(ids));
    // Reading every summary in turn must not keep a server from its requests.
    if (entries.some(({ data }) => data.length > LARGE_BYTES)) await setImmediate();
    return entries;
  }

  async list(tenant: string, after: string, limit: number): Promise<Omit<VaultEntry, 'data'>[]> {
    const sql = 'SELECT id, at_ms FROM vault WHERE tenant = ? AND id > ? ORDER BY id LIMIT ?';
    return this.#open().database.prepare<unknown[], VaultEntry>(sql).all(tenant, after, limit);
  }

  async close(): Promise<void> {
    await this.#opened?.writer.close();
    this.#opened?.database.close();
  }
}
