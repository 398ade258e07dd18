import { crc32 } from 'node:zlib';
import type { Table } from '@permit/core';
import { blockOf, type Line, listOf, parseLine, readBlock, startOf } from './blocks.ts';
import { type Connection, damaged } from './connection.ts';
import { type Head, type Part, readFilter, writePart } from './head.ts';
import { capacityOf, hashKey, KeyFilter } from './key-filter.ts';

/** A key as the file has it. `value` is the row's line or, in a list, its `seq`. */
export interface Entry {
  segment: number;
  sum: number;
  value: Line | number;
}

export const fullKey = (table: Table, key: string): string => `${table} ${key}`;

export function splitKey(full: string): [table: Table, key: string] {
  const space = full.indexOf(' ');
  return [full.slice(0, space) as Table, full.slice(space + 1)];
}

/** A generation's keys are stored in segments, by their age. A save then changes few pages, though hashes are random. */
export const SEGMENTS = 8;
const SEGMENT_KEYS = capacityOf(Infinity) / SEGMENTS;
const OF_GENERATION = Array.from({ length: SEGMENTS }, (_, index) => `@first + ${index}`).join();

const FIND = `SELECT coalesce(sum(sum), 0) & 0xffffffff, max(key) FILTER (WHERE hash = @hash),
    max(sum) FILTER (WHERE key = @key), max(value) FILTER (WHERE key = @key), max(segment) FILTER (WHERE key = @key)
  FROM keys WHERE copy = @copy AND segment IN (${OF_GENERATION}) AND hash BETWEEN @from AND @to`;

/** A call's id is asked for when it is decided, and again when it is recorded. */
let last = { table: '', key: '', hash: 0 };

/**
 * Finds the history rows of one copy by their keys. New keys go to the newest generation, which has a filter of its own.
 * Most keys that are asked for are new, and the filters say so without a read.
 */
export class KeyIndex {
  readonly head: Head;
  readonly #file: Connection;
  readonly #filters: KeyFilter[];
  readonly #changed = new Set<number>();
  /** Rows that fall due together, or are listed together, lie together. */
  #lastBlock?: { table: Table; block: number; lines: Line[] };

  /** It takes over the filters of `before` that have not changed. */
  constructor(file: Connection, head: Head, before?: KeyIndex) {
    this.head = head;
    this.#file = file;
    this.#filters = head.filters.map((part, generation) =>
      before?.head.copy === head.copy && before.head.filters[generation]?.sum === part.sum
        ? (before.#filters[generation] as KeyFilter)
        : new KeyFilter(generation, readFilter(file, head, generation)),
    );
  }

  /** False if the row is surely absent. It does not read the file. */
  mayHold(table: Table, key: string): boolean {
    if (!this.head.used.includes(table)) return false;
    if (last.key !== key || last.table !== table) last = { table, key, hash: hashKey(fullKey(table, key)) };
    return this.#filters.some((filter) => filter.mayHold(last.hash));
  }

  /** Precondition, here and below: the file is held at `head`. */
  find(key: string, hash = hashKey(key)): Entry | undefined {
    for (let generation = this.#filters.length - 1; generation >= 0; generation--) {
      const filter = this.#filters[generation] as KeyFilter;
      if (!filter.mayHold(hash)) continue;
      const { from, to, sum: expected } = filter.bucketOf(hash);
      const bucket = { copy: this.head.copy, first: generation * SEGMENTS, from, to, hash, key };
      const [total, keyOfHash, sum, value, segment] = this.#file.sql(FIND).get(bucket) ?? [];
      if (total !== expected) throw damaged('a row is missing or out of date');
      if (sum !== null) return { segment, sum, value } as Entry;
      if (keyOfHash !== null && hashKey(String(keyOfHash)) !== hash) throw damaged("a row's key was altered");
    }
    return undefined;
  }

  get(table: Table, key: string): unknown {
    const entry = this.find(fullKey(table, key));
    if (!entry) return undefined;
    const start = startOf(key);
    const lines = typeof entry.value === 'number' ? this.#linesOf(table, blockOf(entry.value)) : [String(entry.value)];
    const line = lines.find((one) => one.startsWith(start));
    if (line === undefined || crc32(line) !== entry.sum) throw damaged('a row is missing or was altered');
    return parseLine(line)[1];
  }

  #linesOf(table: Table, block: number): Line[] {
    if (this.#lastBlock?.table !== table || this.#lastBlock.block !== block) {
      this.#lastBlock = { table, block, lines: readBlock(this.#file, listOf(this.head.copy, table), block) };
    }
    return this.#lastBlock.lines;
  }

  /** Writes or removes a key, and gives the entry that it had. For a list, the caller writes the line to its block. */
  put(key: string, line: Line | null, seq: number | null): Entry | undefined {
    const hash = hashKey(key);
    const before = this.find(key, hash);
    if (!before && line === null) return undefined;
    const segment = before?.segment ?? this.#takePlace();
    const generation = Math.floor(segment / SEGMENTS);
    const sum = line === null ? 0 : crc32(line);
    const place = [this.head.copy, segment, hash, key];
    if (line !== null) this.#file.sql('REPLACE INTO keys VALUES (?, ?, ?, ?, ?, ?)').run(place, sum, seq ?? line);
    else this.#file.sql('DELETE FROM keys WHERE (copy, segment, hash, key) = (?, ?, ?, ?)').run(place);
    this.#filters[generation]?.change(hash, before?.sum ?? 0, sum);
    this.#changed.add(generation);
    return before;
  }

  /** The segment that takes one more key. */
  #takePlace(): number {
    const { filters } = this.head;
    if ((filters.at(-1)?.size ?? Infinity) >= capacityOf(filters.length - 1)) {
      this.#filters.push(new KeyFilter(filters.length));
      filters.push({ sum: 0, size: 0 });
    }
    return (filters.length - 1) * SEGMENTS + Math.floor((filters.at(-1) as Part).size++ / SEGMENT_KEYS);
  }

  /** Writes the filters that `put` has changed, and notes their checksums in `head`. */
  writeFilters(): void {
    for (const generation of this.#changed) {
      const { bytes } = this.#filters[generation] as KeyFilter;
      (this.head.filters[generation] as Part).sum = writePart(this.#file, this.head.copy, `filter ${generation}`, [
        bytes,
      ]);
    }
    this.#changed.clear();
  }
}
