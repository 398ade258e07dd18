import type { Table } from '@permit/core';
import { BLOCK_ID, blockOf, firstSeqOf, linesIn, listOf, matchOf, parseLine } from './blocks.ts';
import type { Connection } from './connection.ts';
import { dueOf, HISTORY, LISTS } from './tables.ts';
import type { Terms } from './terms.ts';

/** One scan reads no more than this, which takes about a tenth of a second. */
const MAX_BLOCKS = 1500;

/** The part of a list to look through, by `seq`. */
export interface Range {
  from: number;
  to: number;
  newestFirst: boolean;
}

/** These only narrow a scan. Whoever visits the rows judges each one. */
export interface Narrowing {
  terms?: Terms;
  since?: string;
  until?: string;
}

/** What a tenant's list is made of: a copy in the file, and above it the rows in memory. `null` is a removal. */
export interface Source {
  table: Table;
  copy?: number;
  unsaved: Map<string, unknown>;
}

function* blocksIn(
  file: Connection,
  list: number,
  { from, to, newestFirst }: Range,
  { terms = [], since, until }: Narrowing,
): Generator<[block: number, data: unknown]> {
  const since_ms = since === undefined ? -Infinity : Date.parse(since);
  let first = blockOf(from);
  if (since !== undefined) {
    const sql = 'SELECT min(id - (list << 36)) FROM blocks INDEXED BY blocks_by_time WHERE list = ? AND last_ms >= ?';
    const [earliest = null] = file.sql<[number | null]>(sql).get(list, since_ms) ?? [];
    if (earliest === null) return;
    first = Math.max(first, earliest);
  }
  const [id, source, match] =
    terms.length === 0
      ? ['id', 'blocks WHERE', []]
      : ['terms.rowid', 'terms CROSS JOIN blocks ON id = terms.rowid WHERE terms MATCH ? AND', [matchOf(list, terms)]];
  const sql = `SELECT id - (list << 36), data FROM ${source} ${id} BETWEEN ${BLOCK_ID} AND ${BLOCK_ID}
    AND last_ms >= ? AND first_ms < ? ORDER BY ${id} ${newestFirst ? 'DESC' : 'ASC'}`;
  const until_ms = until === undefined ? Infinity : Date.parse(until);
  yield* file.sql<[number, unknown]>(sql).iterate(match, list, first, list, blockOf(to), since_ms, until_ms);
}

/**
 * Visits the rows of a list in order, until `visit` returns false. If it runs out of time first, it gives the last
 * `seq` that it has covered.
 */
export function scan<Row>(
  file: Connection,
  { table, copy, unsaved }: Source,
  range: Range,
  narrowing: Narrowing,
  visit: (row: Row) => boolean,
): number | null {
  const seqOf = HISTORY.get(table)?.seqOf as (row: Row) => number;
  const direction = range.newestFirst ? -1 : 1;
  const inRange = (row: Row): boolean => seqOf(row) >= range.from && seqOf(row) <= range.to;
  // Last first, so that the next one can be popped.
  const waiting = ([...unsaved.values()] as (Row | null)[])
    .filter((row): row is Row => row !== null && inRange(row))
    .sort((one, other) => direction * (seqOf(other) - seqOf(one)));
  const visitUnsavedBefore = (seq: number): boolean => {
    while (waiting.length > 0 && direction * (seq - seqOf(waiting.at(-1) as Row)) > 0) {
      if (!visit(waiting.pop() as Row)) return false;
    }
    return true;
  };

  let blocks = 0;
  for (const [block, data] of copy === undefined ? [] : blocksIn(file, listOf(copy, table), range, narrowing)) {
    if (++blocks > MAX_BLOCKS) {
      const uncovered = range.newestFirst ? firstSeqOf(block + 1) - 1 : firstSeqOf(block);
      return visitUnsavedBefore(uncovered) ? uncovered - direction : null;
    }
    const lines = linesIn(data);
    for (const line of range.newestFirst ? lines.reverse() : lines) {
      const [key, row] = parseLine<Row>(line);
      if (unsaved.has(key) || !inRange(row)) continue;
      if (!visitUnsavedBefore(seqOf(row)) || !visit(row)) return null;
    }
  }
  visitUnsavedBefore(direction * Infinity);
  return null;
}

export interface Due {
  keys: string[];
  /** When the earliest row falls due, or fell due. */
  next_ms: number;
}

/** Up to `limit` keys of the rows that fell due in a period, earliest first. The table need not be a list. */
export function dueIn(
  file: Connection,
  { table, copy, unsaved, live }: Source & { live: ReadonlyMap<string, unknown> },
  from_ms: number,
  to_ms: number,
  limit: number,
): Due {
  const due: [key: string, due_ms: number][] = [];
  let next_ms = Infinity;
  const consider = (key: string, row: unknown): void => {
    const due_ms = dueOf(row);
    if (due_ms === undefined || due_ms < from_ms) return;
    if (due_ms <= to_ms) due.push([key, due_ms]);
    next_ms = Math.min(next_ms, due_ms);
  };
  if (copy !== undefined && LISTS.includes(table)) {
    const sql = `SELECT due_ms, data FROM blocks INDEXED BY blocks_by_due
      WHERE list = ? AND due_ms IS NOT NULL AND last_ms >= ? ORDER BY due_ms`;
    for (const [due_ms, data] of file.sql<[number, unknown]>(sql).iterate(listOf(copy, table), from_ms)) {
      if (due_ms >= next_ms && (due_ms > to_ms || due.length >= limit)) break;
      for (const [key, row] of linesIn(data).map(parseLine)) if (!unsaved.has(key)) consider(key, row);
    }
  }
  for (const rows of [unsaved, live]) for (const [key, row] of rows) consider(key, row);
  due.sort((one, other) => one[1] - other[1]);
  return { keys: due.slice(0, limit).map(([key]) => key), next_ms };
}
