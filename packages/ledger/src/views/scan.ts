import type { CallRow } from '@permit/core';
import type { Context } from '../context.ts';
import { pageOf, rangeOf } from './filter.ts';

const SPAN_EVENTS = 50_000;
const PAGE_CALLS = 1000;

/** Every wanted call up to now, oldest first, in pages between which the node goes on deciding. */
export async function* scanCalls(
  context: Context,
  mentions: string[],
  isWanted: (call: CallRow) => boolean,
): AsyncGenerator<CallRow[]> {
  const head = await context.tenant.transact((tx) => tx.head.seq);
  for (let after: number | null = 0; after !== null; ) {
    const range = rangeOf({ order: 'oldest', after, limit: PAGE_CALLS }, head, SPAN_EVENTS, mentions);
    const { items, next } = await context.tenant.search((file) =>
      pageOf(file.calls({ ...range, onlyOpen: false, now_ms: -Infinity }), isWanted, PAGE_CALLS, range, head),
    );
    if (items.length > 0) yield items;
    after = next;
  }
}
