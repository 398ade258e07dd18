import type { Changes, Table } from '@permit/core';
import { dueOf, type HistoryFile } from '@permit/history';
import { LRUCache } from 'lru-cache';

/** About 20 MB for all tenants together. A call is as large as four other rows. */
const MAX_ROWS = 80_000;
const CALL_ROWS = 4;

const shared = new WeakMap<HistoryFile, LRUCache<string, { row: unknown }>>();
let owners = 0;

/** The saved history rows of one projection that it is likely to ask for. Reading one costs as much as a decision. */
export class RowCache {
  readonly #rows: LRUCache<string, { row: unknown }>;
  readonly #owner = ++owners;

  constructor(file: HistoryFile) {
    this.#rows = shared.get(file) ?? new LRUCache({ maxSize: MAX_ROWS });
    shared.set(file, this.#rows);
  }

  #keyOf(table: Table, key: string): string {
    return `${this.#owner} ${table} ${key}`;
  }

  /** `null` if the row is known to be absent. */
  get(table: Table, key: string): unknown {
    return this.#rows.get(this.#keyOf(table, key))?.row;
  }

  set(table: Table, key: string, row: unknown): void {
    this.#rows.set(this.#keyOf(table, key), { row: row ?? null }, { size: table === 'calls' ? CALL_ROWS : 1 });
  }

  /** Keeps the calls that still wait for an outcome or a person, and the other rows that were asked for before. */
  noteSaved(changes: Changes): void {
    for (const [table, rows] of changes) {
      for (const [key, row] of rows) {
        const isWanted = table === 'calls' ? dueOf(row) !== undefined : this.#rows.has(this.#keyOf(table, key));
        if (isWanted) this.set(table, key, row);
        else this.#rows.delete(this.#keyOf(table, key));
      }
    }
  }
}
