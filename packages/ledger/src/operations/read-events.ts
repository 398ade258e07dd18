import type { EventFilter, LedgerEvent, Page } from '@permit/contracts';
import { findCall, stateAt } from '@permit/core';
import type { z } from 'zod';
import type { Context } from '../context.ts';
import { readExcerpt } from '../log/excerpt.ts';
import type { Transaction } from '../log/transaction.ts';
import { Matcher } from '../views/filter.ts';
import { hasMore, pageOf, rangeOf, waitMs } from '../views/paging.ts';
import { gapsIn } from '../views/tenant.ts';

const READ_EVENTS = 1000;
const READ_FLAGS = 100;
/** How far one page looks before it gives what it has. */
const SPAN_EVENTS = 50_000;

type Filter = z.output<typeof EventFilter>;

/** An event matches through the call or the card that it is about. `state` is that call's present one. */
function matches({ view, now_ms }: Transaction, event: LedgerEvent, filter: Filter, matcher: Matcher): boolean {
  const { call: id, type, state, flagged } = filter;
  if ((type ?? event.type) !== event.type || !matcher.time(event.at)) return false;
  if (flagged !== undefined && flagged !== 'flag' in event) return false;
  if (id !== undefined && !('call' in event && event.call === (findCall(view, id)?.id ?? id))) return false;
  if (matcher.asksOnlyForTime && state === undefined) return true;
  if ('call' in event && event.call !== undefined) {
    const call = view.get('calls', event.call);
    const present = call && stateAt(call, now_ms);
    const facts = event.type === 'call.decided' ? event.facts : call?.facts;
    return facts !== undefined && matcher.facts(facts) && (state ?? present) === present;
  }
  const about = 'card' in event ? event.card : 'task' in event ? event.task : undefined;
  const card = about === undefined ? undefined : view.get('cards', typeof about === 'string' ? about : about.id);
  return state === undefined && card !== undefined && matcher.card(card.card);
}

/** Flagged evidence is rare, and has an index. */
async function eventsAfter(
  context: Context,
  after: number,
  head: number,
  { flagged }: Filter,
  count: number,
): Promise<{ events: LedgerEvent[]; reached: number }> {
  const { parts } = context.ledger;
  const { tenant } = context.credential;
  if (!flagged) {
    const reached = Math.min(after + count, head);
    return { events: await readExcerpt(parts, tenant, after + 1, reached), reached };
  }
  const range = rangeOf({ order: 'oldest', after }, head, Infinity, []);
  const { items: seqs } = await context.tenant.search((file) =>
    pageOf(file.rows('flags', range), () => true, READ_FLAGS, range, head),
  );
  const events = await Promise.all(seqs.map(({ seq }) => readExcerpt(parts, tenant, seq, seq)));
  return { events: events.flat(), reached: seqs.at(-1)?.seq ?? head };
}

async function pageAfter(
  context: Context,
  filter: Filter,
  matcher: Matcher,
  after: number,
): Promise<Page<LedgerEvent> & { reached: number }> {
  const { head, gaps } = await context.transact((tx) => ({
    head: tx.head.seq,
    gaps: gapsIn(tx.view),
  }));
  const items: LedgerEvent[] = [];
  let reached = after;
  while (reached < head && reached - after < SPAN_EVENTS && items.length < filter.limit) {
    // What a recovery has set aside is still in the store, and may be anything.
    const gap = gaps.find(({ seq }) => seq > reached + 1);
    if (gap && gap.after <= reached) {
      reached = gap.seq - 1;
      continue;
    }
    const count = reached === after ? filter.limit : READ_EVENTS;
    const stretch = await eventsAfter(context, reached, gap?.after ?? head, filter, count);
    const wanted = await context.transact((tx) =>
      stretch.events.filter((event) => matches(tx, event, filter, matcher)),
    );
    items.push(...wanted.slice(0, filter.limit - items.length));
    reached = items.length === filter.limit ? (items.at(-1)?.seq ?? head) : stretch.reached;
  }
  return { items, next: reached < head ? reached : null, reached };
}

export async function listEvents(context: Context, filter: z.output<typeof EventFilter>): Promise<Page<LedgerEvent>> {
  await context.transact(() => {});
  const matcher = new Matcher(filter, context.tenant.secrets);
  let after = filter.after ?? 0;
  const look = async (): Promise<Page<LedgerEvent>> => {
    const { reached, ...page } = await pageAfter(context, filter, matcher, after);
    after = reached;
    return page;
  };
  return context.poll(waitMs(filter.wait), look, hasMore);
}
