import type { EventFilter, Facts, LedgerEvent, Page } from '@permit/contracts';
import { findCall, stateAt } from '@permit/core';
import type { Transaction } from '@permit/engine';
import { readExcerpt } from '@permit/engine';
import { type Filter, fitsCard, fitsFacts, fitsTime } from '@permit/history';
import type { z } from 'zod';
import type { Context } from '../context.ts';
import { filterOf } from '../views/filter.ts';
import { hasMore, rangeOf, waitMs } from '../views/paging.ts';
import { archivedIn, gapsIn } from '../views/tenant.ts';

const READ_EVENTS = 1000;
const READ_FLAGS = 100;
/** How far one page looks before it gives what it has. */
const SPAN_EVENTS = 50_000;

type Query = z.output<typeof EventFilter>;

/** The wanted events. One matches through the call or the card that it is about, and `state` is that call's present one. */
function wantedOf(
  { view, now_ms }: Transaction,
  events: LedgerEvent[],
  query: Query,
  filter: Filter,
  fitting: Map<string, boolean>,
): LedgerEvent[] {
  const { type, state, flagged } = query;
  const id = query.call && (findCall(view, query.call)?.id ?? query.call);
  return events.filter((event) => {
    if (event.type === 'call.decided' && event.decision === 'allow' && !event.repeat)
      fitting.set(event.call, fitsFacts(filter, event.facts));
    if ((type ?? event.type) !== event.type || !fitsTime(filter, event.at)) return false;
    if (flagged !== undefined && flagged !== 'flag' in event) return false;
    if (id !== undefined && !('call' in event && event.call === id)) return false;
    if ((filter.subject ?? filter.tool ?? filter.task ?? filter.scope ?? state) === undefined) return true;
    if ('call' in event && event.call !== undefined) {
      const { call: about } = event;
      const fits = (facts?: Facts): boolean => facts !== undefined && fitsFacts(filter, facts);
      if (
        !(event.type === 'call.decided'
          ? fits(event.facts)
          : (fitting.get(about) ?? fits(view.get('calls', about)?.facts)))
      )
        return false;
      const call = state && view.get('calls', about);
      return state === (call && stateAt(call, now_ms));
    }
    const about = 'card' in event ? event.card : 'task' in event ? event.task : undefined;
    const card = about === undefined ? undefined : view.get('cards', typeof about === 'string' ? about : about.id);
    return state === undefined && card !== undefined && fitsCard(filter, card.card);
  });
}

/** Flagged evidence is rare, and has an index. */
async function eventsAfter(
  context: Context,
  after: number,
  head: number,
  { flagged }: Query,
  count: number,
): Promise<{ events: LedgerEvent[]; reached: number }> {
  const { parts } = context.ledger;
  const { tenant } = context.credential;
  if (!flagged) {
    const reached = Math.min(after + count, head);
    return { events: await readExcerpt(parts, tenant, after + 1, reached), reached };
  }
  const range = rangeOf({ order: 'oldest', after }, head);
  const { items, next } = await context.tenant.search((projection) =>
    projection.search('flags', range, { limit: READ_FLAGS }),
  );
  const events = await Promise.all(items.map(({ seq }) => readExcerpt(parts, tenant, seq, seq)));
  return { events: events.flat(), reached: next ?? head };
}

async function pageAfter(
  context: Context,
  query: Query,
  filter: Filter,
  after: number,
): Promise<Page<LedgerEvent> & { reached: number }> {
  const { head, gaps, archived } = await context.transact((tx) => ({
    head: tx.head.seq,
    gaps: gapsIn(tx.view),
    archived: archivedIn(tx.view),
  }));
  const items: LedgerEvent[] = [];
  /** Whether each allowed call fits. An outcome usually comes soon after its decision, which spares reading its row. */
  const fitting = new Map<string, boolean>();
  const from = Math.max(after, archived);
  let reached = from;
  while (reached < head && reached - from < SPAN_EVENTS && items.length < query.limit) {
    // What a recovery has set aside is still in the store, and may be anything.
    const gap = gaps.find(({ seq }) => seq > reached + 1);
    if (gap && gap.after <= reached) {
      reached = gap.seq - 1;
      continue;
    }
    const count = reached === from ? query.limit : READ_EVENTS;
    const stretch = await eventsAfter(context, reached, gap?.after ?? head, query, count);
    const wanted = await context.transact((tx) => wantedOf(tx, stretch.events, query, filter, fitting));
    items.push(...wanted.slice(0, query.limit - items.length));
    reached = items.length === query.limit ? (items.at(-1)?.seq ?? head) : stretch.reached;
  }
  return { items, next: reached < head ? reached : null, reached };
}

export async function listEvents(context: Context, query: Query): Promise<Page<LedgerEvent>> {
  await context.transact(() => {});
  const filter = filterOf(query, context.tenant.secrets);
  let after = query.after ?? 0;
  const look = async (): Promise<Page<LedgerEvent>> => {
    const { reached, ...page } = await pageAfter(context, query, filter, after);
    after = reached;
    return page;
  };
  return context.poll(waitMs(query.wait), look, hasMore);
}
