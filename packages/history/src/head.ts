// A copy's head, and its parts: the live tables and the key filters, each of which is loaded whole.

import { crc32 } from 'node:zlib';
import type { Link } from '@permit/audit';
import type { Table } from '@permit/core';
import { type Connection, damaged } from './connection.ts';

/** The end of a batch, or the start of the log. */
export interface Position extends Link {
  seal?: string;
}

export interface Part {
  /** The checksum of all its pieces, in order. */
  sum: number;
  /** How many rows or keys have been written to it. */
  size: number;
}

export interface Head {
  copy: number;
  /** The last event that the copy reflects. */
  position: Position;
  live: Partial<Record<Table, Part>>;
  /** One for each generation of keys. */
  filters: Part[];
  /** The history tables that have had a row. */
  used: Table[];
}

/** The copy that has this name, and its head's checksum, which changes with each save. */
export const stampOf = (file: Connection, name: string): [copy?: number, sum?: number] =>
  file.sql<[number, number]>('SELECT copy, sum FROM heads WHERE name = ?').get(name) ?? [];

/** Whether or not its head can be read. */
export const copyNamed = (file: Connection, name: string): number | undefined => stampOf(file, name)[0];

export function readHead(file: Connection, copy: number): Head {
  const [sum, json] = file.sql('SELECT sum, json FROM heads WHERE copy = ?').get(copy) ?? [];
  if (typeof json !== 'string' || crc32(json, copy) !== sum) throw damaged('its head was altered');
  return JSON.parse(json) as Head;
}

export function writeHead(file: Connection, head: Head): void {
  const json = JSON.stringify(head);
  file.sql('UPDATE heads SET sum = ?, json = ? WHERE copy = ?').run(crc32(json, head.copy), json, head.copy);
}

export function newHead(file: Connection, name: string, position: Position): Head {
  const copy = Number(file.sql('INSERT INTO heads (name) VALUES (?)').run(name).lastInsertRowid);
  return { copy, position, live: {}, filters: [], used: [] };
}

const piecesAs = (type: 'BLOB' | 'TEXT'): string =>
  `SELECT CAST(coalesce(data, '') AS ${type}) FROM parts WHERE copy = ? AND name = ? ORDER BY rowid`;

/** A table's pieces, once their checksum is found right. They are read twice, so that a large table is never held whole. */
export function* readTable(file: Connection, { copy, live }: Head, table: Table): Generator<string> {
  const pieces = (): Iterable<[string]> => file.sql<[string]>(piecesAs('TEXT')).iterate(copy, table);
  let sum = 0;
  for (const [piece] of pieces()) sum = crc32(piece, sum);
  if (sum !== live[table]?.sum) throw damaged(`the checksum of ${table} is wrong`);
  for (const [piece] of pieces()) yield piece;
}

export function* readRows(file: Connection, head: Head, table: Table): Generator<[key: string, row: unknown][]> {
  for (const piece of readTable(file, head, table)) yield JSON.parse(piece);
}

export function readFilter(file: Connection, { copy, filters }: Head, generation: number): Buffer {
  const [bytes] = file.sql<[Buffer]>(piecesAs('BLOB')).get(copy, `filter ${generation}`) ?? [];
  if (!bytes || crc32(bytes) !== filters[generation]?.sum)
    throw damaged(`the checksum of filter ${generation} is wrong`);
  return bytes;
}

/** Adds pieces to a part that has the checksum `after`, or else replaces the part. Gives the new checksum. */
export function writePart(file: Connection, copy: number, name: string, pieces: Uint8Array[], after?: number): number {
  if (after === undefined) file.sql('DELETE FROM parts WHERE copy = ? AND name = ?').run(copy, name);
  for (const piece of pieces) file.sql('INSERT INTO parts VALUES (?, ?, ?)').run(copy, name, piece);
  return pieces.reduce((total, piece) => crc32(piece, total), after ?? 0);
}
