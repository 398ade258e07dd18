// What a snapshot takes from a copy: the live tables, the history rows that are likely to be asked for, and a hash of
// every history key. Each part is held to the copy's checksums, so that one node's damage does not spread.

import { hash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import type { CallRow, Table } from '@permit/core';
import type { DatabaseJob } from '@permit/store';
import { Connection, damaged, LAYOUT, ProjectionError } from './connection.ts';
import { copyNamed, type Head, type Position, readFilter, readHead, readTable } from './head.ts';
import { hashKey, KeyFilter } from './key-filter.ts';
import { fullKey, KeyIndex, SEGMENTS, splitKey } from './key-index.ts';
import { scan } from './scan.ts';
import { type Terms, term } from './terms.ts';

export const HASH_BYTES = 6;
const MAX_OTHER_ROWS = 10_000;
const MAX_OPEN_CALLS = 10_000;
/** A retry or a late outcome is nearly always about one of these. */
const RECENT_CALLS = 2000;

/** The hashes of one generation's keys, in order. `tag` changes whenever they do. */
export interface Hashes {
  tag: string;
  bytes?: Uint8Array;
}

export interface Extract {
  position: Position;
  /** `ExtractedRows`, as gzipped JSON. */
  rows: Uint8Array;
  /** Those whose tag was `known` have no bytes. */
  hashes: Hashes[];
}

export interface ExtractedRows {
  /** Each table's pieces, in order. */
  live: [table: Table, pieces: [key: string, row: unknown][][]][];
  /** By table and key. */
  history: [fullKey: string, row: unknown][];
}

export interface ExtractRequest {
  name: string;
  /** By generation. */
  known: string[];
}

function hashesOf(file: Connection, head: Head, generation: number, known?: string): Hashes {
  const filter = new KeyFilter(generation, readFilter(file, head, generation));
  const tag = hash('sha256', filter.bytes, 'hex');
  if (tag === known) return { tag };
  const sql = 'SELECT hash, sum, key FROM keys WHERE copy = ? AND segment BETWEEN ? AND ?';
  const keys = file
    .sql<[number, number, string]>(sql)
    .all(head.copy, generation * SEGMENTS, (generation + 1) * SEGMENTS - 1);
  const total = keys.reduce((sum, [, one]) => (sum + one) >>> 0, 0);
  if (total !== filter.total || !keys.every(([one, , key]) => hashKey(key) === one))
    throw damaged('a key is missing or was altered');
  const bytes = Buffer.alloc(keys.length * HASH_BYTES);
  for (const [index, one] of Float64Array.from(keys, ([one]) => one)
    .sort()
    .entries()) {
    bytes.writeUIntBE(one, index * HASH_BYTES, HASH_BYTES);
  }
  return { tag, bytes };
}

function likelyKeys(file: Connection, { copy, position }: Head): Set<string> {
  const sql = `SELECT key FROM keys WHERE copy = ? AND key NOT GLOB 'calls *' AND key NOT GLOB 'lost *'
    ORDER BY segment DESC LIMIT ${MAX_OTHER_ROWS}`;
  const keys = new Set(file.sql<[string]>(sql).all(copy).flat());
  const addCalls = (terms: Terms, limit: number): void => {
    const last = keys.size + limit;
    const range = { from: 1, to: position.seq, newestFirst: true };
    const source = { table: 'calls' as const, copy, unsaved: new Map() };
    scan<CallRow>(file, source, range, { terms }, ({ id }) => keys.add(fullKey('calls', id)).size < last);
  };
  addCalls([], RECENT_CALLS);
  addCalls([['review', 'approved', 'started', 'unknown'].map((state) => term('state', state))], MAX_OPEN_CALLS);
  return keys;
}

/** The JSON of `ExtractedRows`, in pieces. Each is compressed alone, and gzip reads them back as one. */
function* textOf(file: Connection, head: Head, history: unknown[]): Generator<string> {
  yield '{"live":[';
  for (const [place, table] of (Object.keys(head.live) as Table[]).entries()) {
    yield `${place > 0 ? ',' : ''}["${table}",[`;
    let pieces = 0;
    for (const piece of readTable(file, head, table)) yield pieces++ > 0 ? `,${piece}` : piece;
    yield ']]';
  }
  yield `],"history":${JSON.stringify(history)}}`;
}

function extract(file: Connection, { name, known }: ExtractRequest): Extract {
  const copy = copyNamed(file, name);
  if (copy === undefined) throw new ProjectionError('stale', 'it was replaced');
  const head = readHead(file, copy);
  const index = new KeyIndex(file, head);
  const history = Array.from(likelyKeys(file, head), (key) => [key, index.get(...splitKey(key))]);
  return {
    position: head.position,
    rows: Buffer.concat(Array.from(textOf(file, head, history), (text) => gzipSync(text, { level: 1 }))),
    hashes: head.filters.map((_, generation) => hashesOf(file, head, generation, known[generation])),
  };
}

export const historyExtractor: DatabaseJob<ExtractRequest, Extract> = {
  name: 'history extractor',
  layout: LAYOUT,
  prepare(database) {
    const file = new Connection(database);
    return (request) => file.read(() => extract(file, request));
  },
};
