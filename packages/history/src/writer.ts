import { GENESIS } from '@permit/audit';
import type { Table } from '@permit/core';
import type { DatabaseJob } from '@permit/store';
import { LRUCache } from 'lru-cache';
import { blockOf, type Indexed, type Line, listOf, readBlock, startOf, writeBlock, writeTerms } from './blocks.ts';
import { Connection, LAYOUT, ProjectionError } from './connection.ts';
import { dropCopy, purge } from './copies.ts';
import { copyNamed, type Head, newHead, type Position, readHead, writeHead, writePart } from './head.ts';
import { fullKey, KeyIndex } from './key-index.ts';

const CACHED_FILTER_KEYS = 32_000_000;

/** Changed rows of a live table, or with `whole` all of them. Each piece is the JSON of a list of keys and rows. */
export interface LiveChange {
  table: Table;
  whole: boolean;
  rows: number;
  pieces: string[];
}

/** Changed rows of a history table, as three lists of one length. A row that was removed has no line. */
export interface HistoryChange {
  table: Table;
  keys: string[];
  lines: (Line | null)[];
  seqs: (number | null)[];
}

/** Every row that changed after the event `base`, up to `position`. */
export interface Save {
  name: string;
  /** The copy that has reached `base`, unless that is 0. */
  copy?: number;
  /** A copy that was found damaged, and that this one replaces. */
  discard?: number;
  base: number;
  position: Position;
  live: LiveChange[];
  history: HistoryChange[];
}

/** What went wrong with a save, or `null` if the file now reaches its position. */
export type SaveResult = Pick<ProjectionError, 'code' | 'message'> | null;

function saveLive(file: Connection, head: Head, { table, whole, rows, pieces }: LiveChange): void {
  const before = whole ? undefined : head.live[table];
  const bytes = pieces.map((piece) => Buffer.from(piece));
  head.live[table] = { sum: writePart(file, head.copy, table, bytes, before?.sum), size: (before?.size ?? 0) + rows };
}

function saveHistory(file: Connection, index: KeyIndex, { table, keys, lines, seqs }: HistoryChange): Indexed[] {
  const { copy, used } = index.head;
  const blocks = new Map<number, Line[]>();
  const linesAt = (seq: number): Line[] => {
    const block = blockOf(seq);
    if (!blocks.has(block)) blocks.set(block, readBlock(file, listOf(copy, table), block));
    return blocks.get(block) as Line[];
  };
  for (const [at, key] of keys.entries()) {
    const [line = null, seq = null] = [lines[at], seqs[at]];
    if (!used.includes(table)) {
      if (line === null) continue;
      used.push(table);
    }
    const before = index.put(fullKey(table, key), line, seq);
    if (typeof before?.value === 'number') {
      const start = startOf(key);
      blocks.set(
        blockOf(before.value),
        linesAt(before.value).filter((one) => !one.startsWith(start)),
      );
    }
    if (line !== null && seq !== null) linesAt(seq).push(line);
  }
  return [...blocks].map(([block, rows]) => writeBlock(file, copy, table, block, rows));
}

/**
 * Saves any number of tenants in one transaction. Processes share the file. A save may follow another process's later
 * one, because its rows are all that changed after an earlier event.
 */
export const historyWriter: DatabaseJob<Save[], SaveResult[]> = {
  name: 'history writer',
  layout: LAYOUT,
  prepare(database) {
    const file = new Connection(database);
    const indexes = new LRUCache<number, KeyIndex>({
      maxSize: CACHED_FILTER_KEYS,
      sizeCalculation: ({ head }) => head.filters.reduce((keys, { size }) => keys + size, 1024),
    });

    function saveOne({ name, copy, discard, base, position, live, history }: Save): Indexed[] {
      if (discard !== undefined) dropCopy(file, discard);
      if (copyNamed(file, name) !== copy) throw new ProjectionError('stale', 'it was replaced');
      const head = copy === undefined ? newHead(file, name, GENESIS) : readHead(file, copy);
      if (head.position.seq < base) throw new ProjectionError('stale', 'it went back in time');
      if (head.position.seq >= position.seq) return [];
      const index = new KeyIndex(file, head, indexes.get(head.copy));
      for (const change of live) saveLive(file, head, change);
      const blocks = history.flatMap((change) => saveHistory(file, index, change));
      index.writeFilters();
      writeHead(file, Object.assign(head, { position }));
      indexes.set(head.copy, index);
      return blocks;
    }

    return function saveAll(saves: Save[]): SaveResult[] {
      try {
        file.write(() => {
          writeTerms(file, saves.flatMap(saveOne));
          purge(file);
        });
        return saves.map(() => null);
      } catch (error) {
        // The filters in memory may hold changes that were rolled back.
        indexes.clear();
        if (!(error instanceof ProjectionError)) throw error;
        const { code, message } = error;
        const isOfOneTenant = (code === 'stale' || code === 'damaged') && saves.length > 1;
        return isOfOneTenant ? saves.flatMap((save) => saveAll([save])) : saves.map(() => ({ code, message }));
      }
    };
  },
};
