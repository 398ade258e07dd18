import { crc32 } from 'node:zlib';
import { GENESIS } from '@permit/audit';
import type { CallState } from '@permit/contracts';
import type { CallRow, Rows, Table, Tables } from '@permit/core';
import { type Database, openDatabase, type Statement, sqliteCode } from '@permit/store';
import type { Position } from '../log/reader.ts';
import { mayHold } from './id-filter.ts';
import { generationOf, projectionWriter, sumOf } from './writer.ts';

/** The file cannot be used. The log has all that it held. */
export class BrokenProjection extends Error {
  override readonly name = 'BrokenProjection';
}

/** Turns the errors that mean a damaged file into `BrokenProjection`. */
export function asBroken(error: unknown): unknown {
  const damaged =
    error instanceof SyntaxError || /^SQLITE_(CORRUPT|NOTADB|ERROR|CONSTRAINT|IOERR_SHORT)/.test(sqliteCode(error));
  return damaged ? new BrokenProjection((error as Error).message, { cause: error }) : error;
}

export const COLUMNS = {
  rows: 'kind, key, seq, due_ms, sum, json',
  calls: 'seq, at_ms, state, open, due_ms, sum, json',
};

const ROW_BY_KEY = `SELECT ${COLUMNS.rows} FROM rows WHERE kind = ? AND key = ?`;
const ROWS_OF_KIND = `SELECT ${COLUMNS.rows} FROM rows WHERE kind = ? LIMIT ?`;
const CALLS_BY_HASH = `SELECT ${COLUMNS.calls} FROM call_ids LEFT JOIN calls USING (seq) WHERE generation = ? AND hash = ?`;
/** A command that asks once is quicker without reading the filters. */
const LOOKUPS_WORTH_A_FILTER = 50;

/** The JSON of a row that was selected with its table's `COLUMNS`, if it is as it was written. */
export function checked(row: unknown[]): string {
  const json = row.at(-1);
  if (typeof json === 'string' && sumOf(row.slice(0, -2), json) === row.at(-2)) return json;
  throw new BrokenProjection('a row was altered');
}

/** A stretch of the log to look through, in one direction. */
export interface Range {
  from: number;
  to: number;
  newestFirst: boolean;
  /** Texts that a row's JSON must hold. They only narrow the search: the caller judges each row. */
  mentions: string[];
}

export interface CallSearch extends Range {
  onlyOpen: boolean;
  state?: CallState;
  now_ms: number;
  since_ms?: number;
  until_ms?: number;
}

export interface RecentIds {
  generation: number;
  filter: Uint8Array;
}

export type DueTable = 'tasks' | 'cards' | 'calls' | 'probes' | 'notices';

/** Reads one projection file, as of whichever event it has reached. */
export class ProjectionFile {
  readonly database: Database;
  readonly #statements = new Map<string, Statement>();
  readonly #filters: (Uint8Array | undefined)[] = [];
  #lookups = 0;

  constructor(path: string) {
    try {
      this.database = openDatabase(path, projectionWriter.layout);
    } catch (error) {
      // The file's name says which release wrote it, so a header that claims a newer one is damaged.
      const { message, code } = error as NodeJS.ErrnoException;
      throw code === undefined || code === 'SQLITE_READONLY' ? new BrokenProjection(message) : asBroken(error);
    }
  }

  /** A statement that gives its first column, or with `raw` a list of them all. */
  #column<Value>(sql: string, shape: 'pluck' | 'raw' = 'pluck'): Statement<Value> {
    let statement = this.#statements.get(sql);
    if (!statement) {
      statement = this.database.prepare(sql);
      if (statement.reader) statement[shape]();
      this.#statements.set(sql, statement);
    }
    return statement as Statement<Value>;
  }

  /** Until `end`, all reads see the file at one event, whose seq this gives. */
  begin(): number {
    this.#column('BEGIN').run();
    return this.#column<number>('SELECT seq FROM position').get() ?? 0;
  }

  end(): void {
    if (this.database.inTransaction) this.#column('ROLLBACK').run();
  }

  position(): Position {
    const json = this.#column<string>("SELECT json_object('seq', seq, 'hash', hash, 'seal', seal) FROM position").get();
    if (json === undefined) return GENESIS;
    const position = JSON.parse(json) as Position;
    if (Number.isSafeInteger(position.seq) && position.seq > 0) return position;
    throw new BrokenProjection('its position was altered');
  }

  row(table: Table, key: string): unknown {
    const row = this.#column<unknown[]>(ROW_BY_KEY, 'raw').get(table, key);
    return row && JSON.parse(checked(row));
  }

  /** All of a table's rows, unless it has more than `most`. */
  table(table: Table, most: number): Rows | undefined {
    const rows = this.#column<unknown[]>(ROWS_OF_KIND, 'raw').all(table, most + 1);
    return rows.length > most ? undefined : new Map(rows.map((row) => [row[1] as string, JSON.parse(checked(row))]));
  }

  /** Nothing for the generation that is still being written. */
  #filter(generation: number): Uint8Array | undefined {
    if (this.#filters[generation] || this.#lookups < LOOKUPS_WORTH_A_FILTER) return this.#filters[generation];
    const found = this.#column<[number, Buffer]>('SELECT sum, bits FROM id_filters WHERE generation = ?', 'raw').get(
      generation,
    );
    if (found && crc32(found[1], generation) !== found[0]) throw new BrokenProjection('a filter was altered');
    this.#filters[generation] = found?.[1];
    return found?.[1];
  }

  /** The hashes of the ids of this generation and later ones. */
  idHashes(from: number): number[] {
    return this.#column<number>('SELECT hash FROM call_ids WHERE generation >= ?').all(from);
  }

  /**
   * The generations that may have an id with this hash. `recent` filters one generation and all later ones. A filter
   * never changes once it is written, so this needs no `begin`.
   */
  generationsWith(hash: number, upToSeq: number, recent?: RecentIds): number[] {
    const newest = generationOf(upToSeq);
    const generations: number[] = [];
    this.#lookups++;
    const first = recent && !mayHold(recent.filter, hash) ? recent.generation - 1 : newest;
    for (let generation = first; generation >= 0; generation--) {
      const filter = generation < newest && this.#filter(generation);
      if (!filter || mayHold(filter, hash)) generations.push(generation);
    }
    return generations;
  }

  call(id: string, hash: number, generations: number[]): CallRow | undefined {
    for (const generation of generations) {
      for (const row of this.#column<unknown[]>(CALLS_BY_HASH, 'raw').all(generation, hash)) {
        const call = JSON.parse(checked(row)) as CallRow;
        if (call.id === id) return call;
      }
    }
    return undefined;
  }

  *#search<Row>(source: string, { from, to, newestFirst, mentions }: Range, values: unknown[]): Generator<Row> {
    const columns = source.startsWith('calls') ? COLUMNS.calls : COLUMNS.rows;
    const sql = `SELECT ${columns} FROM ${source} AND seq BETWEEN ? AND ? ${'AND instr(json, ?) '.repeat(mentions.length)}
      ORDER BY seq ${newestFirst ? 'DESC' : 'ASC'}`;
    for (const row of this.#column<unknown[]>(sql, 'raw').iterate(...values, from, to, ...mentions))
      yield JSON.parse(checked(row)) as Row;
  }

  /** Only for tables whose rows have a `seq`. */
  rows<T extends Table>(table: T, range: Partial<Range> = {}): Generator<Tables[T]> {
    const whole: Range = { from: 0, to: Number.MAX_SAFE_INTEGER, newestFirst: false, mentions: [] };
    return this.#search('rows INDEXED BY rows_by_seq WHERE kind = ?', { ...whole, ...range }, [table]);
  }

  calls(search: CallSearch): Generator<CallRow> {
    const { onlyOpen, state = null, now_ms, since_ms = -1e16, until_ms = 1e16 } = search;
    // A call that is overdue has another state than its row says.
    const source = `calls ${onlyOpen ? 'INDEXED BY calls_open WHERE open = 1 AND' : 'NOT INDEXED WHERE'}
      (state = coalesce(?, state) OR due_ms <= ?) AND at_ms >= ? AND at_ms < ?`;
    return this.#search(source, search, [state, now_ms, since_ms, until_ms]);
  }

  /** The keys of the rows that fell due in a stretch of time, earliest first. */
  due(table: DueTable, from_ms: number, to_ms: number, limit: number): string[] {
    const source = table === 'calls' ? "json ->> 'id' FROM calls WHERE" : `key FROM rows WHERE kind = '${table}' AND`;
    return this.#column<string>(`SELECT ${source} due_ms BETWEEN ? AND ? ORDER BY due_ms LIMIT ?`).all(
      from_ms,
      to_ms,
      limit,
    );
  }

  nextDue(table: DueTable, from_ms: number): number {
    const source = table === 'calls' ? 'calls WHERE' : `rows WHERE kind = '${table}' AND`;
    return this.#column<number | null>(`SELECT min(due_ms) FROM ${source} due_ms >= ?`).get(from_ms) ?? Infinity;
  }
}
