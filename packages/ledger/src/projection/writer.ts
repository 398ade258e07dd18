import { hash } from 'node:crypto';
import { crc32 } from 'node:zlib';
import type { WriterKind } from '@permit/store';
import type { Position } from '../log/reader.ts';
import { filterOf } from './id-filter.ts';

/** Raise it whenever a row or `evolve` changes. Every node then folds the log again by itself. */
export const PROJECTION_VERSION = 5;

/** Ids are indexed by generations of 2^18 events, so that new ones land in a part that stays in the cache. */
export const generationOf = (seq: number): number => Math.floor(seq / 2 ** 18);
/** The checksums of calls are added up by blocks, so that a long history can be checked a little at a time. */
export const BLOCK_EVENTS = 1024;
export const blockOf = (seq: number): number => Math.floor(seq / BLOCK_EVENTS);
export const hashId = (id: string): number => Number.parseInt(hash('sha256', id, 'hex').slice(0, 12), 16);

/** A row's checksum, over its other columns and then its JSON. It finds accidents; it does not stop an administrator. */
export const sumOf = (columns: unknown[], json: string): number => crc32(json, crc32(columns.join()));

/** What a table's checksums add up to, so that a row which is missing, or an old one that is back, shows too. */
export interface Totals {
  row_count: number;
  row_sums: number;
  call_sums: number;
}
export const NO_TOTALS: Totals = { row_count: 0, row_sums: 0, call_sums: 0 };
export const plus = (total: number, sum: number): number => (total + sum) >>> 0;

export type StoredRow = [kind: string, key: string, seq: number | null, due_ms: number | null, json: string | null];
/** `open` marks the calls that people look for: waiting, started, unknown or flagged. */
export type StoredCall = [
  seq: number,
  id: string,
  at_ms: number,
  state: string | null,
  open: 0 | 1,
  due_ms: number | null,
  json: string,
];

/** Every row that changed after the event `base`, up to `position`. */
export interface Flush {
  base: number;
  position: Position;
  rows: StoredRow[];
  calls: StoredCall[];
}

/** Tells whether the file now reaches `position`. It does not if it is older than `base`. */
export const projectionWriter: WriterKind<Flush, boolean> = {
  name: 'projection',
  layout: {
    version: PROJECTION_VERSION,
    journal: 'WAL',
    schema: `
      CREATE TABLE IF NOT EXISTS position (
        id INTEGER PRIMARY KEY, seq INTEGER NOT NULL, hash TEXT NOT NULL, seal TEXT,
        row_count INTEGER NOT NULL, row_sums INTEGER NOT NULL, call_sums INTEGER NOT NULL);
      CREATE TABLE IF NOT EXISTS rows (
        kind TEXT, key TEXT, seq INTEGER, due_ms INTEGER, sum INTEGER, json TEXT NOT NULL,
        PRIMARY KEY (kind, key)) WITHOUT ROWID;
      CREATE INDEX IF NOT EXISTS rows_by_seq ON rows (kind, seq) WHERE seq IS NOT NULL;
      CREATE INDEX IF NOT EXISTS rows_by_due ON rows (kind, due_ms) WHERE due_ms IS NOT NULL;
      CREATE TABLE IF NOT EXISTS calls (
        seq INTEGER PRIMARY KEY, at_ms INTEGER NOT NULL, state TEXT, open INTEGER, due_ms INTEGER, sum INTEGER,
        json TEXT NOT NULL);
      CREATE INDEX IF NOT EXISTS calls_open ON calls (seq) WHERE open = 1;
      CREATE INDEX IF NOT EXISTS calls_by_due ON calls (due_ms) WHERE due_ms IS NOT NULL;
      CREATE TABLE IF NOT EXISTS call_ids (
        generation INTEGER, hash INTEGER, seq INTEGER, PRIMARY KEY (generation, hash, seq)) WITHOUT ROWID;
      CREATE TABLE IF NOT EXISTS call_blocks (block INTEGER PRIMARY KEY, sum INTEGER);
      CREATE TABLE IF NOT EXISTS id_filters (generation INTEGER PRIMARY KEY, sum INTEGER, bits BLOB NOT NULL)`,
    // A crash may lose the last flushes, which the log still has. It cannot leave half of one.
    pragmas: ['synchronous = NORMAL', `journal_size_limit = ${64 * 2 ** 20}`],
  },
  prepare(database) {
    const reachedIn = database.prepare<[], Totals & { seq: number }>('SELECT * FROM position');
    const setPosition = database.prepare('INSERT OR REPLACE INTO position VALUES (1, ?, ?, ?, ?, ?, ?)');
    const sumOfRow = database.prepare<string[], number>('SELECT sum FROM rows WHERE kind = ? AND key = ?').pluck();
    const putRow = database.prepare('INSERT OR REPLACE INTO rows VALUES (?, ?, ?, ?, ?, ?)');
    const removeRow = database.prepare('DELETE FROM rows WHERE kind = ? AND key = ?');
    const sumOfCall = database.prepare<[number], number>('SELECT sum FROM calls WHERE seq = ?').pluck();
    const putCall = database.prepare('INSERT OR REPLACE INTO calls VALUES (?, ?, ?, ?, ?, ?, ?)');
    const putId = database.prepare('INSERT INTO call_ids VALUES (?, ?, ?)');
    const addToBlock = database.prepare(
      'INSERT INTO call_blocks VALUES (?, ?) ON CONFLICT DO UPDATE SET sum = (sum + excluded.sum) & 0xffffffff',
    );

    return database.transaction(({ base, position, rows, calls }: Flush) => {
      let { seq: reached, row_count, row_sums, call_sums } = reachedIn.get() ?? { seq: 0, ...NO_TOTALS };
      if (reached < base) return false;
      if (reached >= position.seq) return true;
      for (const [kind, key, seq, due_ms, json] of rows) {
        const before = sumOfRow.get(kind, key);
        const sum = json === null ? 0 : sumOf([kind, key, seq, due_ms], json);
        if (json !== null) putRow.run(kind, key, seq, due_ms, sum, json);
        else if (before !== undefined) removeRow.run(kind, key);
        row_count += Number(json !== null) - Number(before !== undefined);
        row_sums = plus(row_sums, sum - (before ?? 0));
      }
      const blocks = new Map<number, number>();
      for (const [seq, id, at_ms, state, open, due_ms, json] of calls) {
        const sum = sumOf([seq, at_ms, state, open, due_ms], json);
        const change = sum - (seq > reached ? 0 : (sumOfCall.get(seq) ?? 0));
        blocks.set(blockOf(seq), plus(blocks.get(blockOf(seq)) ?? 0, change));
        putCall.run(seq, at_ms, state, open, due_ms, sum, json);
        if (seq > reached) putId.run(generationOf(seq), hashId(id), seq);
      }
      for (const [block, change] of blocks) {
        addToBlock.run(block, change);
        call_sums = plus(call_sums, change);
      }
      for (let generation = generationOf(reached); generation < generationOf(position.seq); generation++) {
        const ids = database.prepare<[number], number>('SELECT hash FROM call_ids WHERE generation = ?').pluck();
        const bits = filterOf(ids.all(generation));
        database.prepare('INSERT INTO id_filters VALUES (?, ?, ?)').run(generation, crc32(bits, generation), bits);
      }
      setPosition.run(position.seq, position.hash, position.seal ?? null, row_count, row_sums, call_sums);
      return true;
    }).immediate;
  },
};
