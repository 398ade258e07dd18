import type { CallFilter, CallState, CallView, Page, WaitQuery } from '@permit/contracts';
import { findCall } from '@permit/core';
import { maySee, type Reader } from '@permit/history';
import type { z } from 'zod';
import { type Access, holds, senderOf } from '../access.ts';
import { type Context, notFound } from '../context.ts';
import { callView, revealCalls, revealRememberedCommands } from '../views/call.ts';
import { filterOf } from '../views/filter.ts';
import { hasMore, rangeOf, waitMs } from '../views/paging.ts';
import { maySeePayload } from '../views/review.ts';
import { cardsAskedFor } from './read-cards.ts';

const UNSETTLED: CallState[] = ['review', 'started', 'unknown'];
/** A page that lost calls is filled again by searches of this size, up to this many in all. */
const REFILL = 200;
const MAX_SEARCHES = 25;

/** Nothing for those who see every call. */
const readerOf = (access: Access): Reader | undefined =>
  holds(access, 'auditor')
    ? undefined
    : {
        reviews: holds(access, 'approver'),
        sender: holds(access, 'executor', 'agent') ? senderOf(access) : undefined,
        since_seq: access.since_seq,
      };

async function reveal({ tenant }: Context, calls: CallView[], access: Access): Promise<void> {
  await revealCalls(tenant.vault, calls, (call) => maySeePayload(access, call));
  for (const call of calls) revealRememberedCommands(tenant.secrets, call);
}

export async function getCall(context: Context, id: string, { wait, state }: WaitQuery): Promise<CallView> {
  let first: CallState | undefined = state;
  const look = (): Promise<{ call: CallView; access: Access }> =>
    context.transact(({ view, now_ms }, access) => {
      const row = findCall(view, id);
      if (!row || !maySee(readerOf(access), row)) throw notFound('call', id);
      return { call: callView(view, row, now_ms, access), access };
    });
  const hasChanged = ({ call }: { call: CallView }): boolean => {
    if (first === undefined && UNSETTLED.includes(call.state)) first = call.state;
    return call.state !== first;
  };
  const { call, access } = await context.poll(waitMs(wait), look, hasChanged);
  await reveal(context, [call], access);
  return call;
}

async function searchCalls(
  context: Context,
  filter: z.output<typeof CallFilter>,
  access: Access,
): Promise<Page<CallView>> {
  const { state, reason, flagged, trace, approver, may_approve, limit } = filter;
  const now_ms = context.ledger.runtime.now();
  const asked = { ...filterOf(filter, context.tenant.secrets), state, reason, flagged, trace, approver };
  const criteria = { ...asked, cards: await cardsAskedFor(context, filter), reader: readerOf(access), now_ms };
  // Whether an approval stands, and who may give one, depends on keys and cards, which only a transaction can see.
  const isWanted = (call: CallView): boolean =>
    (state ?? call.state) === call.state && (may_approve === undefined || may_approve === !!call.review?.may_approve);
  const page: Page<CallView> = { items: [], next: filter.after ?? null };
  for (let searches = 0; searches < MAX_SEARCHES; searches++) {
    const rows = await context.tenant.search((history) => {
      const range = rangeOf({ ...filter, after: page.next ?? undefined }, history.position.seq);
      return history.search('calls', range, { ...criteria, limit: searches === 0 ? limit : Math.max(limit, REFILL) });
    });
    const calls = await context.transact(({ view }) => rows.items.map((row) => callView(view, row, now_ms, access)));
    const wanted = calls.filter(isWanted);
    const room = limit - page.items.length;
    page.items.push(...wanted.slice(0, room));
    page.next = wanted.length > room ? (page.items.at(-1) as CallView).seq : rows.next;
    if (page.next === null || wanted.length >= room || wanted.length === calls.length) break;
  }
  await reveal(context, page.items, access);
  return page;
}

export async function listCalls(context: Context, filter: z.output<typeof CallFilter>): Promise<Page<CallView>> {
  const access = await context.transact((_, granted) => granted);
  let last: { head: number; page: Page<CallView> } | undefined;
  const look = async (): Promise<Page<CallView>> => {
    const head = await context.transact((tx) => tx.head.seq);
    if (last?.head !== head) last = { head, page: await searchCalls(context, filter, access) };
    return last.page;
  };
  return context.poll(waitMs(filter.wait), look, hasMore);
}
