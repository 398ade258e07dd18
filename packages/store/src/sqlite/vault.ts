import type { Vault, VaultEntry } from '../port.ts';
import { type Database, openDatabase } from './database.ts';
import { type DatabaseJob, type DatabaseThread, type JobRunner, openJob } from './thread.ts';

interface Change {
  tenant: string;
  put?: VaultEntry[];
  erase?: string[];
}

export const vaultWriter: DatabaseJob<Change | 'scrub', number> = {
  name: 'vault',
  layout: {
    version: 1,
    // A write-ahead log would keep erased pages. A rollback journal is gone at each commit.
    journal: 'DELETE',
    schema: `CREATE TABLE IF NOT EXISTS vault (
      tenant TEXT NOT NULL, id TEXT NOT NULL, at_ms INTEGER NOT NULL, data BLOB NOT NULL, PRIMARY KEY (tenant, id))`,
    pragmas: ['synchronous = EXTRA', 'fullfsync = ON', 'secure_delete = ON'],
  },
  prepare(database) {
    const insert = database.prepare('INSERT OR REPLACE INTO vault VALUES (?, ?, ?, ?)');
    const remove = database.prepare('DELETE FROM vault WHERE tenant = ? AND id = ?');
    const change = database.transaction(({ tenant, put = [], erase = [] }: Change) => {
      for (const { id, at_ms, data } of put) insert.run(tenant, id, at_ms, data);
      return erase.reduce((count, id) => count + remove.run(tenant, id).changes, 0);
    }).immediate;
    return (job) => {
      if (job !== 'scrub') return change(job);
      // `secure_delete` clears a row where it lies, but not the bytes that it left in a page from which it was moved.
      database.exec('VACUUM');
      return 0;
    };
  },
};

export class SqliteVault implements Vault {
  readonly #path: string;
  readonly #thread?: DatabaseThread;
  #opened?: { database: Database; writer: JobRunner<Change | 'scrub', number> };

  constructor(path: string, thread?: DatabaseThread) {
    this.#path = path;
    this.#thread = thread;
  }

  /** Most commands never touch the vault. */
  #open(): { database: Database; writer: JobRunner<Change | 'scrub', number> } {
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
    return this.#open().writer.run({ tenant, erase: ids });
  }

  async scrub(): Promise<void> {
    await this.#open().writer.run('scrub');
  }

  async get(tenant: string, ids: string[]): Promise<VaultEntry[]> {
    const sql = 'SELECT id, at_ms, data FROM vault WHERE tenant = ? AND id IN (SELECT value FROM json_each(?))';
    return this.#open().database.prepare<unknown[], VaultEntry>(sql).all(tenant, JSON.stringify(ids));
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
