import { missingEvent } from '../missing.ts';
import type { Append } from '../port.ts';
import { isBusy } from './database.ts';
import type { DatabaseJob } from './thread.ts';

/** Appends to any number of streams in one transaction. Tells, for each, whether it was appended. */
export const logWriter: DatabaseJob<Append[], boolean[] | 'busy'> = {
  name: 'log',
  layout: {
    version: 1,
    journal: 'WAL',
    shrinks: true,
    // An event's id is its stream's id, shifted 40 bits, plus its seq. That orders the table with no second index.
    schema: `
      CREATE TABLE IF NOT EXISTS streams (id INTEGER PRIMARY KEY, tenant TEXT NOT NULL UNIQUE);
      CREATE TABLE IF NOT EXISTS keyring (id TEXT NOT NULL);
      CREATE TABLE IF NOT EXISTS events (id INTEGER PRIMARY KEY, text TEXT NOT NULL, seal TEXT)`,
    // Each busy tenant changes a page of its own, which a rarer checkpoint copies fewer times.
    pragmas: ['synchronous = FULL', 'fullfsync = ON', 'wal_autocheckpoint = 4000'],
  },
  prepare(database) {
    const streamOf = database.prepare<[string], number>('SELECT id FROM streams WHERE tenant = ?').pluck();
    const addStream = database.prepare('INSERT INTO streams (tenant) VALUES (?)');
    const tailOf = database.prepare<[{ stream: number }], { seq: number; seal: string | null }>(`
      SELECT id - (@stream << 40) AS seq, seal FROM events
      WHERE id > @stream << 40 AND id < (@stream + 1) << 40 ORDER BY id DESC LIMIT 1`);
    const insert = database.prepare('INSERT INTO events VALUES ((? << 40) | ?, ?, ?)');

    const append = ({ tenant, after, batch: { texts, seal } }: Append): boolean => {
      const known = streamOf.get(tenant);
      const tail = known === undefined ? undefined : (tailOf.get({ stream: known }) ?? missingEvent(1));
      if ((tail?.seq ?? 0) !== after.seq || (tail?.seal ?? undefined) !== after.seal) return false;
      const stream = known ?? addStream.run(tenant).lastInsertRowid;
      for (const [index, text] of texts.entries()) {
        insert.run(stream, after.seq + index + 1, text, index === texts.length - 1 ? seal : null);
      }
      return true;
    };
    const appendAll = database.transaction((appends: Append[]) => appends.map(append)).immediate;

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
