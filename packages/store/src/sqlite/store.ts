import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { missingEvent } from '../missing.ts';
import type { Append, Batch, Store, StoredEvent, Tail } from '../port.ts';
import { type Database, openDatabase, type Statement } from './database.ts';
import { Lease } from './lease.ts';
import { type FlatAppend, flatten, logWriter } from './log-writer.ts';
import { type DatabaseThread, type JobRunner, openJob } from './thread.ts';
import { SqliteVault } from './vault.ts';

const LOCK_WAIT_MS = 3000;
const TRIM_PAUSE_MS = 20;
/** A rewrite of this much holds writers up for well under a second. */
const MAX_REWRITE_BYTES = 32 * 2 ** 20;

interface Waiting {
  appends: Append[];
  resolve(results: boolean[]): void;
  reject(error: unknown): void;
}

/** The log in `log.db` and the vault in `vault.db`. Any number of processes on one machine may share them. */
export class SqliteStore implements Store {
  readonly vault: SqliteVault;
  readonly #database: Database;
  readonly #inode: number;
  readonly #writer: JobRunner<FlatAppend[], boolean[] | 'busy'>;
  readonly #lease: Lease;
  readonly #read: Statement<[number, string, string | null]>;
  #waiting: Waiting[] = [];
  #writing?: Promise<void>;

  constructor(folder: string, thread?: DatabaseThread) {
    this.#database = openDatabase(join(folder, 'log.db'), logWriter.layout);
    this.#inode = statSync(this.#database.name).ino;
    this.#writer = openJob(logWriter, this.#database, thread);
    this.#lease = new Lease(join(folder, 'log.turn'));
    this.vault = new SqliteVault(join(folder, 'vault.db'), thread);
    this.#read = this.#database
      .prepare<unknown[], [number, string, string | null]>(`
        SELECT e.id - (s.id << 40), CAST(text AS TEXT), CAST(seal AS TEXT) FROM streams s, events e
        WHERE tenant = ? AND e.id >= (s.id << 40) | ? AND e.id < (s.id + 1) << 40 ORDER BY e.id LIMIT ?`)
      .raw();
  }

  async append(tenant: string, after: Tail, batch: Batch): Promise<'appended' | 'conflict'> {
    const [appended] = await this.appendAll([{ tenant, after, batch }]);
    return appended ? 'appended' : 'conflict';
  }

  appendAll(appends: Append[]): Promise<boolean[]> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ appends, resolve, reject });
      this.#writing ??= this.#drain();
    });
  }

  /** Appends that come during one write share the next, in their order. */
  async #drain(): Promise<void> {
    while (this.#waiting.length > 0) {
      const group = this.#waiting;
      this.#waiting = [];
      try {
        const results = await this.#write(group.flatMap(({ appends }) => appends.map(flatten)));
        for (const { appends, resolve } of group) resolve(results.splice(0, appends.length));
      } catch (error) {
        for (const { reject } of group) reject(error);
      }
    }
    this.#writing = undefined;
  }

  async #write(appends: FlatAppend[]): Promise<boolean[]> {
    await this.#lease.yieldToOthers();
    this.#assertInPlace();
    const results = await this.#writer.run(appends);
    if (results !== 'busy') return results;
    const insist = async (): Promise<boolean[]> => {
      for (const end = performance.now() + LOCK_WAIT_MS; performance.now() < end; await sleep(1)) {
        const retried = await this.#writer.run(appends);
        if (retried !== 'busy') return retried;
      }
      throw new Error(`${this.#database.name} is locked by another process`);
    };
    return this.#lease.held ? insist() : this.#lease.take(insist);
  }

  /** A write to a file that was deleted or replaced would succeed, and be lost. */
  #assertInPlace(): void {
    if (statSync(this.#database.name, { throwIfNoEntry: false })?.ino === this.#inode) return;
    throw new Error(`${this.#database.name} was removed or replaced while it was open. Restart this process`);
  }

  async read(tenant: string, from: number, limit: number): Promise<StoredEvent[]> {
    this.#assertInPlace();
    const rows = this.#read.all(tenant, from, limit);
    if (rows.length === 0 && from === 1 && this.#wasEmptied(tenant)) return [missingEvent(1)];
    return rows.map(([seq, text, seal]) => (seal === null ? { seq, text } : { seq, text, seal }));
  }

  /** A stream's row is written with its first event. */
  #wasEmptied(tenant: string): boolean {
    const sql = `SELECT 1 FROM streams s WHERE tenant = ?
      AND NOT EXISTS (SELECT 1 FROM events e WHERE e.id > s.id << 40 AND e.id < (s.id + 1) << 40)`;
    return this.#database.prepare(sql).get(tenant) !== undefined;
  }

  async trim(tenant: string, seq: number): Promise<void> {
    const sql = `WITH stream (base) AS (SELECT id << 40 FROM streams WHERE tenant = ?)
      DELETE FROM events WHERE id > (SELECT base FROM stream) AND id < (SELECT base FROM stream) + ?`;
    // A free page, or the free part of one, would keep its events for as long as it is not used again.
    this.#database.pragma('secure_delete = ON');
    await this.#lease.take(async () => {
      this.#database.prepare(sql).run(tenant, seq);
      this.#makeShrinkable();
    });
    // A writer that waits for the lock polls, and must get its turn between two trims.
    await sleep(TRIM_PAUSE_MS);
  }

  /** A file from before release 0.3 keeps its free pages until it is rewritten, which waits until it holds little. */
  #makeShrinkable(): void {
    const pragma = (name: string): number => this.#database.pragma(name, { simple: true }) as number;
    const used = (pragma('page_count') - pragma('freelist_count')) * pragma('page_size');
    if (pragma('auto_vacuum') === 0 && used <= MAX_REWRITE_BYTES)
      this.#database.exec('PRAGMA auto_vacuum = FULL; VACUUM');
  }

  async skipTo(tenant: string, { seq, text, seal }: Required<StoredEvent>): Promise<void> {
    this.#database.transaction(() => {
      this.#database.prepare('INSERT OR IGNORE INTO streams (tenant) VALUES (?)').run(tenant);
      const sql = 'INSERT INTO events SELECT (id << 40) | ?, ?, ? FROM streams WHERE tenant = ?';
      this.#database.prepare(sql).run(seq, text, seal, tenant);
    })();
  }

  async heads(): Promise<Map<string, number>> {
    this.#assertInPlace();
    const sql = `SELECT tenant, coalesce((SELECT max(e.id) FROM events e
      WHERE e.id > s.id << 40 AND e.id < (s.id + 1) << 40) - (s.id << 40), 0) FROM streams s`;
    return new Map(this.#database.prepare<[], [string, number]>(sql).raw().all());
  }

  withLease<T>(_tenant: string, work: () => Promise<T>): Promise<T> {
    return this.#lease.take(work);
  }

  async keyringId(claim?: string): Promise<string | undefined> {
    const find = this.#database.prepare<[], string>('SELECT id FROM keyring').pluck();
    const found = find.get();
    if (found !== undefined || claim === undefined) return found;
    this.#database.prepare('INSERT INTO keyring SELECT ? WHERE NOT EXISTS (SELECT 1 FROM keyring)').run(claim);
    return find.get();
  }

  async close(): Promise<void> {
    await this.#writing;
    await this.vault.close();
    await this.#writer.close();
    this.#database.close();
  }
}
