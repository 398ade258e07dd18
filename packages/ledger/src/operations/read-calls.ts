import type { CallFilter, CallState, CallView, Page, WaitQuery } from '@permit/contracts';
import { findCall } from '@permit/core';
import { maySee, type Reader } from '@permit/history';
import type { z } from 'zod';
import { type Access, holds, senderOf } from '../access.ts';
import { type Context, notFound } from '../context.ts';
import { callView, revealCalls } from '../views/call.ts';
import { filterOf } from '../views/filter.ts';
import { hasMore, rangeOf, waitMs } from '../views/paging.ts';
import { maySeePayload } from '../views/review.ts';
import { cardsAskedFor } from './read-cards.ts';

const UNSETTLED: CallState[] = ['review', 'started', 'unknown'];

/** Nothing for those who see every call. */
const readerOf = (access: Access): Reader | undefined =>
  holds(access, 'auditor')
    ? undefined
    : {
        reviews: holds(access, 'approver'),
        sender: holds(access, 'executor', 'agent') ? senderOf(access) : undefined,
        since_seq: access.since_seq,
      };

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
  await revealCalls(context.tenant.vault, [call], (one) => maySeePayload(access, one));
  return call;
}

async function searchCalls(
  context: Context,
  filter: z.output<typeof CallFilter>,
  access: Access,
): Promise<Page<CallView>> {
  const { state, reason, flagged, trace, approver, limit } = filter;
  const now_ms = context.ledger.runtime.now();
  const asked = { ...filterOf(filter, context.tenant.secrets), state, reason, flagged, trace, approver };
  const criteria = { ...asked, cards: await cardsAskedFor(context, filter), reader: readerOf(access), now_ms, limit };
  const rows = await context.tenant.search((history) =>
    history.search('calls', rangeOf(filter, history.position.seq), criteria),
  );
  const items = await context.transact(({ view }) => rows.items.map((row) => callView(view, row, now_ms, access)));
  await revealCalls(context.tenant.vault, items, (call) => maySeePayload(access, call));
  return { items, next: rows.next };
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
