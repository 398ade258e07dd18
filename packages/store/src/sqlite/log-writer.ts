import type { Append } from '../port.ts';
import { isBusy } from './database.ts';
import type { DatabaseJob } from './thread.ts';

/** An `Append` on its way to the thread. A list is cloned in less than half the time of nested objects. */
export type FlatAppend = [tenant: string, afterSeq: number, afterSeal: string | null, seal: string, texts: string[]];

export const flatten = ({ tenant, after, batch }: Append): FlatAppend => [
  tenant,
  after.seq,
  after.seal ?? null,
  batch.seal,
  batch.texts,
];

/** Appends to any number of streams in one transaction. Tells, for each, whether it was appended. */
export const logWriter: DatabaseJob<FlatAppend[], boolean[] | 'busy'> = {
  name: 'log',
  layout: {
    version: 1,
    journal: 'WAL',
    shrinks: true,
    // An event's id is its stream's id, shifted 40 bits, plus its seq. Rows lie in the order of their arrival, since a table
    // in the order of `id` rewrites three pages for each tenant in a commit. The same statements serve a file that has one.
    schema: `
      CREATE TABLE IF NOT EXISTS streams (id INTEGER PRIMARY KEY, tenant TEXT NOT NULL UNIQUE);
      CREATE TABLE IF NOT EXISTS keyring (id TEXT NOT NULL);
      CREATE TABLE IF NOT EXISTS events (id INTEGER NOT NULL UNIQUE, text TEXT NOT NULL, seal TEXT)`,
    // Each busy tenant changes a page of the index, which a rarer checkpoint copies fewer times.
    pragmas: ['synchronous = FULL', 'fullfsync = ON', 'wal_autocheckpoint = 4000'],
  },
  prepare(database) {
    const addStream = database.prepare('INSERT INTO streams (tenant) VALUES (?)');
    const tailOf = database
      .prepare<[string], [stream: number, seq: number | null, seal: string | null]>(`
        SELECT s.id, e.id - (s.id << 40), CAST(seal AS TEXT) FROM streams s
        LEFT JOIN events e ON e.id > s.id << 40 AND e.id < (s.id + 1) << 40 WHERE tenant = ? ORDER BY e.id DESC LIMIT 1`)
      .raw();
    const insert = database.prepare('INSERT INTO events VALUES ((? << 40) | ?, ?, ?)');

    const append = ([tenant, afterSeq, afterSeal, seal, texts]: FlatAppend): boolean => {
      const [known, seq = 0, last = null] = tailOf.get(tenant) ?? [];
      // A stream that has lost all its events ends as `missingEvent(1)` does.
      if ((seq ?? 1) !== afterSeq || last !== afterSeal) return false;
      const stream = known ?? addStream.run(tenant).lastInsertRowid;
      for (const [index, text] of texts.entries()) {
        insert.run(stream, afterSeq + index + 1, text, index === texts.length - 1 ? seal : null);
      }
      return true;
    };
    const appendAll = database.transaction((appends: FlatAppend[]) => appends.map(append)).immediate;

    return (appends) => {
      // SQLite would sleep on a lock with the thread blocked. The caller waits instead, and asks for the lease.
      database.exec('PRAGMA busy_timeout = 0');
      try {
        return appendAll(appends);
      } catch (error) {
        if (isBusy(error)) return 'busy';
        throw error;
      } finally {
        database.exec('PRAGMA busy_timeout = 5000');
      }
    };
  },
};
