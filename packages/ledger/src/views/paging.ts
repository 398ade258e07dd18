import { durationMs, type Page, PERIODS } from '@permit/contracts';
import type { CallRow } from '@permit/core';
import type { Context } from '../context.ts';
import type { Range } from '../projection/file.ts';

const SPAN_EVENTS = 50_000;
const PAGE_CALLS = 1000;

export const waitMs = (wait?: string): number =>
  wait === undefined ? 0 : Math.min(durationMs(wait), PERIODS.longest_wait_ms);

/** A list that is asked to wait does so until this holds. */
export const hasMore = ({ items, next }: Page<unknown>): boolean => items.length > 0 || next !== null;

interface Paging {
  order: 'oldest' | 'newest';
  after?: number;
}

/** The stretch that one page looks through. `span` bounds how long a search can hold up the node. */
export function rangeOf({ order, after }: Paging, head: number, span: number, mentions: string[]): Range {
  if (order === 'oldest')
    return { from: (after ?? 0) + 1, to: Math.min(head, (after ?? 0) + span), newestFirst: false, mentions };
  const to = Math.min(head, (after ?? Infinity) - 1);
  return { from: Math.max(1, to - span + 1), to, newestFirst: true, mentions };
}

/** The first `limit` rows that are wanted, and where to go on from. */
export function pageOf<Row extends { seq: number }>(
  rows: Iterable<Row>,
  isWanted: (row: Row) => boolean,
  limit: number,
  range: Range,
  head: number,
): Page<Row> {
  const items: Row[] = [];
  for (const row of rows) {
    if (!isWanted(row)) continue;
    if (items.length === limit) return { items, next: items.at(-1)?.seq ?? null };
    items.push(row);
  }
  const atEnd = range.newestFirst ? range.from <= 1 : range.to >= head;
  return { items, next: atEnd ? null : range.newestFirst ? range.from : range.to };
}

/** Every wanted call up to now, oldest first, in pages between which the node goes on deciding. */
export async function* scanCalls(
  context: Context,
  mentions: string[],
  isWanted: (call: CallRow) => boolean,
): AsyncGenerator<CallRow[]> {
  const head = await context.tenant.transact((tx) => tx.head.seq);
  for (let after: number | null = 0; after !== null; ) {
    const range = rangeOf({ order: 'oldest', after }, head, SPAN_EVENTS, mentions);
    const { items, next } = await context.tenant.search((file) =>
      pageOf(file.calls({ ...range, onlyOpen: false, now_ms: -Infinity }), isWanted, PAGE_CALLS, range, head),
    );
    if (items.length > 0) yield items;
    after = next;
  }
}
