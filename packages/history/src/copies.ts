// A rebuild writes a draft copy beside the one in use, and then gives it the tenant's name. A copy with no name is garbage.

import { randomUUID } from 'node:crypto';
import { BLOCK_ID, LAST_BLOCK, listOf } from './blocks.ts';
import type { Connection } from './connection.ts';
import { LISTS } from './tables.ts';

/** What one transaction deletes from each table, so that it holds the file only briefly. */
const PURGE_ROWS = 5000;

/** No tenant's name has a space in it. */
export const draftName = (): string => `draft ${process.pid} ${randomUUID()}`;

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

export function dropCopy(file: Connection, copy: number): void {
  file.sql('UPDATE heads SET name = NULL WHERE copy = ?').run(copy);
}

/** Drops this draft, and those of processes that were killed. */
export function dropDrafts(file: Connection, own?: string): void {
  for (const [copy, name] of file
    .sql<[number, string]>("SELECT copy, name FROM heads WHERE name GLOB 'draft *'")
    .all()) {
    if (name === own || !isRunning(Number(name.split(' ')[1]))) dropCopy(file, copy);
  }
}

export function publishDraft(file: Connection, draft: string, tenant: string): void {
  file.sql('UPDATE heads SET name = NULL WHERE name = ?').run(tenant);
  file.sql('UPDATE heads SET name = ? WHERE name = ?').run(tenant, draft);
}

/** Deletes some rows of a dropped copy. False if there was no such copy. */
export function purge(file: Connection): boolean {
  const [copy] = file.sql<[number]>('SELECT copy FROM heads WHERE name IS NULL').get() ?? [];
  if (copy === undefined) return false;
  const lists = LISTS.map((table) => listOf(copy, table));
  const blocks = [Math.min(...lists), 0, Math.max(...lists), LAST_BLOCK];
  const remove = (rows: string, values: number[]): number =>
    file.sql(`DELETE FROM ${rows} LIMIT ${PURGE_ROWS}`).run(values).changes;
  const someTerms = `SELECT rowid FROM terms WHERE rowid BETWEEN ${BLOCK_ID} AND ${BLOCK_ID} LIMIT ${PURGE_ROWS}`;
  const removed =
    remove('parts WHERE copy = ?', [copy]) +
    remove('keys WHERE copy = ?', [copy]) +
    remove(`blocks WHERE id BETWEEN ${BLOCK_ID} AND ${BLOCK_ID}`, blocks) +
    file.sql(`DELETE FROM terms WHERE rowid IN (${someTerms})`).run(blocks).changes;
  if (removed === 0) file.sql('DELETE FROM heads WHERE copy = ?').run(copy);
  return true;
}
