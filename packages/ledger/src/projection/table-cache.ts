import type { Rows } from '@permit/core';

const MOST_ROWS = 150_000;
const MISSES_WORTH_A_SCAN = 200;
/** What is read in a few milliseconds. */
const MOST_SCANNED = 2000;

/**
 * The rows of one table that were asked for. Some tables are asked for a new key by nearly every call, and have next to
 * no rows: reviews, for one. Such a table is held whole, so that a key which it lacks costs no search.
 */
export class TableCache {
  #rows: Rows = new Map();
  #isWhole = false;
  #misses = 0;

  /** `null` if there is no such row, and nothing if that is not known. */
  get(key: string): unknown {
    const row = this.#rows.get(key);
    return row === undefined && this.#isWhole ? null : row;
  }

  /** Takes in what a search found. `scan` gives all of the table's rows, or nothing if it has more than that many. */
  learn(key: string, row: unknown, scan: (most: number) => Rows | undefined): void {
    const all = row === null && ++this.#misses === MISSES_WORTH_A_SCAN ? scan(MOST_SCANNED) : undefined;
    if (all) this.#rows = all;
    else this.#put(key, row);
    this.#isWhole = all !== undefined;
  }

  change(key: string, row: unknown): void {
    if (this.#isWhole && row === null) this.#rows.delete(key);
    else if (this.#isWhole || this.#rows.has(key)) this.#put(key, row);
  }

  #put(key: string, row: unknown): void {
    if (this.#rows.set(key, row).size <= MOST_ROWS) return;
    this.#rows = new Map();
    this.#isWhole = false;
    this.#misses = 0;
  }
}
