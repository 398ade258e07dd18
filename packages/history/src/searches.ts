// Every search of history. On a server they run on the reader thread, so they take and give only plain data.

import type { Page, Reason } from '@permit/contracts';
import { type CallRow, type CardRow, isDue, stateAt, type Table, type Tables } from '@permit/core';
import type { DatabaseJob } from '@permit/store';
import { Connection, LAYOUT, ProjectionError } from './connection.ts';
import {
  type CallCriteria,
  type CardCriteria,
  isWantedCall,
  isWantedCard,
  termsForCalls,
  termsForCards,
} from './filter.ts';
import { type Narrowing, type Range, type Source, scan } from './scan.ts';
import { term } from './terms.ts';

/** `scan`, on the list and the range that a search was asked for. */
type Scan<Row> = (narrowing: Narrowing, visit: (row: Row) => boolean) => number | null;

function pageOf<Row extends { seq: number }>(
  scanRows: Scan<Row>,
  narrowing: Narrowing,
  isWanted: (row: Row) => boolean,
  limit: number,
): Page<Row> {
  const items: Row[] = [];
  const next = scanRows(narrowing, (row) => !isWanted(row) || items.push(row) <= limit);
  if (items.length <= limit) return { items, next };
  items.pop();
  return { items, next: items.at(-1)?.seq ?? null };
}

const findCalls = (scanRows: Scan<CallRow>, criteria: CallCriteria & { limit: number }): Page<CallRow> =>
  pageOf(
    scanRows,
    { ...criteria, terms: termsForCalls(criteria) },
    (call) => isWantedCall(criteria, call),
    criteria.limit,
  );

const findEndedCards = (scanRows: Scan<CardRow>, criteria: CardCriteria & { limit: number }): Page<CardRow> =>
  pageOf(
    scanRows,
    { ...criteria, terms: termsForCards(criteria) },
    (row) => isWantedCard(criteria, row),
    criteria.limit,
  );

const findFlags = (scanRows: Scan<Tables['flags']>, { limit }: { limit: number }): Page<Tables['flags']> =>
  pageOf(scanRows, {}, () => true, limit);

export interface Count {
  /** How many steps after `since`. */
  bucket: number;
  /** That of the call's first answer. */
  reason: Reason;
  count: number;
}

function countCalls(scanRows: Scan<CallRow>, criteria: CallCriteria & { since: string; step_ms: number }): Page<Count> {
  const counts = new Map<string, Count>();
  const since_ms = Date.parse(criteria.since);
  const next = scanRows({ ...criteria, terms: termsForCalls(criteria) }, (call) => {
    if (!isWantedCall(criteria, call)) return true;
    const bucket = Math.floor((Date.parse(call.at) - since_ms) / criteria.step_ms);
    const reason = call.review ? 'approval_required' : call.verdict.reason;
    const count = counts.get(`${bucket} ${reason}`) ?? { bucket, reason, count: 0 };
    counts.set(`${bucket} ${reason}`, count);
    count.count++;
    return true;
  });
  return { items: [...counts.values()], next };
}

/** The calls that wait for somebody. */
export interface Waiting {
  reviews: number;
  unknown: number;
  oldest_unknown_ms: number;
  /** With no new event, these counts hold until then. */
  next_due_ms: number;
}

export const NONE_WAITING: Waiting = { reviews: 0, unknown: 0, oldest_unknown_ms: Infinity, next_due_ms: Infinity };

/** Adds to the counts of the pages before. */
function countWaiting(
  scanRows: Scan<CallRow>,
  { now_ms, before }: { now_ms: number; before: Waiting },
): Waiting & Pick<Page<never>, 'next'> {
  const waiting = { ...before };
  const terms = [['review', 'started', 'unknown'].map((state) => term('state', state))];
  const next = scanRows({ terms }, (call) => {
    const state = stateAt(call, now_ms);
    if (!isDue(call, now_ms)) waiting.next_due_ms = Math.min(waiting.next_due_ms, call.due_ms ?? Infinity);
    if (state === 'review') waiting.reviews++;
    if (state !== 'unknown') return true;
    waiting.unknown++;
    const since_ms = call.due_ms ?? Date.parse(call.evidence?.[0]?.at ?? call.at);
    waiting.oldest_unknown_ms = Math.min(waiting.oldest_unknown_ms, since_ms);
    return true;
  });
  return { ...waiting, next };
}

export const SEARCHES = {
  calls: { table: 'calls', run: findCalls },
  endedCards: { table: 'cards', run: findEndedCards },
  flags: { table: 'flags', run: findFlags },
  counts: { table: 'calls', run: countCalls },
  waiting: { table: 'calls', run: countWaiting },
} satisfies Record<string, { table: Table; run(scanRows: Scan<never>, input: never): unknown }>;

export type SearchName = keyof typeof SEARCHES;
export type SearchInput<Name extends SearchName> = Parameters<(typeof SEARCHES)[Name]['run']>[1];
export type SearchResult<Name extends SearchName> = ReturnType<(typeof SEARCHES)[Name]['run']>;

export interface SearchRequest {
  name: SearchName;
  source: Source;
  range: Range;
  input: unknown;
}

export const historyReader: DatabaseJob<SearchRequest, unknown> = {
  name: 'history reader',
  layout: LAYOUT,
  prepare(database) {
    const file = new Connection(database);
    return ({ name, source, range, input }) =>
      file.read(() => {
        const isInUse = (copy: number): unknown =>
          file.sql('SELECT 1 FROM heads WHERE copy = ? AND name NOTNULL').get(copy);
        if (source.copy !== undefined && !isInUse(source.copy)) throw new ProjectionError('stale', 'it was replaced');
        const scanRows: Scan<never> = (narrowing, visit) => scan(file, source, range, narrowing, visit);
        return SEARCHES[name].run(scanRows, input as never);
      });
  },
};
