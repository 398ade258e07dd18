// The rows of a list are stored by their `seq`, a few to a compressed block. The index leads from a term to blocks.

import { crc32, deflateSync, inflateSync } from 'node:zlib';
import type { Table } from '@permit/core';
import { type Connection, damaged } from './connection.ts';
import { dueOf, HISTORY, LISTS } from './tables.ts';
import type { Terms } from './terms.ts';

/** Enough rows to compress fivefold, and few enough that reading or rewriting one of them stays cheap. */
const BLOCK_EVENTS = 32;
const MAX_LISTS = 16;

/** A row as it is stored: the JSON of its key and itself. */
export type Line = string;
export const lineOf = (key: string, row: unknown): Line => JSON.stringify([key, row]);
export const parseLine = <Row>(line: Line): [key: string, row: Row] => JSON.parse(line);

/** How the line of this key starts. */
export const startOf = (key: string): string => `[${JSON.stringify(key)},`;

export const blockOf = (seq: number): number => Math.floor(seq / BLOCK_EVENTS);
export const firstSeqOf = (block: number): number => block * BLOCK_EVENTS;

export const listOf = (copy: number, table: Table): number => copy * MAX_LISTS + LISTS.indexOf(table);

/** A block's id is its list, shifted, plus its number. So a list's blocks lie together and in order, in the index too. */
export const BLOCK_ID = '(? << 36 | ?)';
export const LAST_BLOCK = 2 ** 36 - 1;

/** The zlib format ends with a checksum, which this checks. */
export function linesIn(data: unknown): Line[] {
  if (!(data instanceof Uint8Array)) throw damaged('a block of rows was altered');
  return inflateSync(data).toString().split('\n');
}

export function readBlock(file: Connection, list: number, block: number): Line[] {
  const found = file.sql(`SELECT data FROM blocks WHERE id = ${BLOCK_ID}`).get(list, block);
  return found ? linesIn(found[0]) : [];
}

/** A term as the index has it. Two that share a token only make a search read a block in vain. */
const tokenOf = (list: number, term: string): string => String(crc32(term, list) >>> 2);

export const matchOf = (list: number, terms: Terms): string =>
  terms.map((any) => `(${any.map((term) => tokenOf(list, term)).join(' OR ')})`).join(' AND ');

export type Indexed = [list: number, block: number, tokens: string];

/** Replaces a block, and notes the span of the times that its rows name. Gives what `writeTerms` must then be told of it. */
export function writeBlock(file: Connection, copy: number, table: Table, block: number, lines: Line[]): Indexed {
  const list = listOf(copy, table);
  const { seqOf, termsOf } = HISTORY.get(table) ?? {};
  const terms = new Set<string>();
  let [first_ms, last_ms, due_ms] = [Infinity, -Infinity, Infinity];
  const rows = lines.map((line) => {
    const [, row] = parseLine<{ at?: string }>(line);
    const at_ms = row.at === undefined ? 0 : Date.parse(row.at);
    first_ms = Math.min(first_ms, at_ms);
    last_ms = Math.max(last_ms, at_ms, dueOf(row) ?? 0);
    due_ms = Math.min(due_ms, dueOf(row) ?? Infinity);
    for (const term of termsOf?.(row) ?? []) terms.add(term);
    return { line, seq: seqOf?.(row) as number };
  });
  if (rows.length === 0) {
    file.sql(`DELETE FROM blocks WHERE id = ${BLOCK_ID}`).run(list, block);
  } else {
    const text = rows.sort((one, other) => one.seq - other.seq).map(({ line }) => line);
    const data = deflateSync(text.join('\n'), { level: 1, memLevel: 5, windowBits: 13, chunkSize: 4000 });
    file
      .sql(`INSERT OR REPLACE INTO blocks VALUES (${BLOCK_ID}, ?, ?, ?, ?, ?)`)
      .run(list, block, list, first_ms, last_ms, due_ms === Infinity ? null : due_ms, data);
  }
  return [list, block, Array.from(terms, (term) => tokenOf(list, term)).join(' ')];
}

/** In one statement and in order, since the index starts a new segment at each statement and each step back. */
export function writeTerms(file: Connection, blocks: Indexed[]): void {
  if (blocks.length === 0) return;
  const sql = `INSERT OR REPLACE INTO terms (rowid, tokens)
    SELECT (value ->> 0) << 36 | (value ->> 1), value ->> 2 FROM json_each(?) ORDER BY 1`;
  file.sql(sql).run(JSON.stringify(blocks));
}
