import { durationMs, LIMITS, type Page, PERIODS } from '@permit/contracts';
import type { CallRow } from '@permit/core';
import type { CallCriteria, Range } from '@permit/history';
import type { Context } from '../context.ts';

export const waitMs = (wait?: string): number =>
  wait === undefined ? 0 : Math.min(durationMs(wait), PERIODS.longest_wait_ms);

/** A list that is asked to wait does so until this holds. */
export const hasMore = ({ items, next }: Page<unknown>): boolean => items.length > 0 || next !== null;

/** What is left to look through after a page, in a log that ends at `head`. */
export const rangeOf = ({ order, after }: { order: 'oldest' | 'newest'; after?: number }, head: number): Range =>
  order === 'oldest'
    ? { from: (after ?? 0) + 1, to: head, newestFirst: false }
    : { from: 1, to: Math.min(head, (after ?? Infinity) - 1), newestFirst: true };

/** Every call up to now that fits, oldest first, a page at a time. */
export async function* scanCalls(context: Context, criteria: Omit<CallCriteria, 'now_ms'>): AsyncGenerator<CallRow[]> {
  const { head, now_ms } = await context.tenant.transact((tx) => ({ head: tx.head.seq, now_ms: tx.now_ms }));
  for (let after: number | null = 0; after !== null; ) {
    const range = rangeOf({ order: 'oldest', after }, head);
    const page = await context.tenant.search((state) =>
      state.search('calls', range, { ...criteria, now_ms, limit: LIMITS.list }),
    );
    if (page.items.length > 0) yield page.items;
    after = page.next;
  }
}
