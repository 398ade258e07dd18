// Which tables are history. Every other table of the core is live state, and is held whole in memory.

import type { Table, Tables } from '@permit/core';
import { termsOfCall, termsOfCard } from './terms.ts';

export interface HistoryTable<Row> {
  /** A row is live state for as long as this holds. */
  isLive?(row: Row): boolean;
  /** A row is live state for as long as the row with its key in that table is. */
  follows?: Table;
  /** Makes the table a list, which can be searched and whose rows can fall due. Gives a row's place in it. */
  seqOf?(row: Row): number;
  /** What a search can find the row by. */
  termsOf?(row: Row): string[];
}

const DECLARED: { [T in Table]?: HistoryTable<Tables[T]> } = {
  calls: { seqOf: ({ seq }) => seq, termsOf: termsOfCall },
  cards: { seqOf: ({ seq }) => seq, termsOf: termsOfCard, isLive: ({ state }) => state === 'live' },
  flags: { seqOf: ({ seq }) => seq },
  notices: { seqOf: ({ notice }) => notice },
  meters: { follows: 'cards' },
  tasks: { isLive: ({ state }) => state === 'open' },
  holdings: { isLive: ({ live }) => live.length > 0 },
  lost: {},
  reviews: {},
  flights: {},
  shards: {},
  done: {},
  rejections: {},
  counts: {},
  marks: {},
  remembered: { follows: 'cards' },
};

export const HISTORY = new Map(Object.entries(DECLARED)) as Map<Table, HistoryTable<unknown>>;

/** The history tables that are lists. */
export const LISTS = [...HISTORY].flatMap(([table, { seqOf }]) => (seqOf ? [table] : []));

/** When the reconciler must look at a row, if ever. */
export function dueOf(row: unknown): number | undefined {
  // A row of meters is keyed by unit, and a unit may be called `due_ms`.
  const due_ms = (row as { due_ms?: unknown } | null)?.due_ms;
  return typeof due_ms === 'number' ? due_ms : undefined;
}
