import type { CallFilter, CallState, CallView, Page, WaitQuery } from '@permit/contracts';
import { type CallRow, findCall, stateAt } from '@permit/core';
import type { z } from 'zod';
import { type Access, hasSent, holds, senderOf } from '../access.ts';
import { type Context, notFound } from '../context.ts';
import { callView, reasonOf, revealCalls } from '../views/call.ts';
import { Matcher } from '../views/filter.ts';
import { hasMore, pageOf, rangeOf, waitMs } from '../views/paging.ts';
import { maySeePayload } from '../views/review.ts';

const UNSETTLED: CallState[] = ['review', 'started', 'unknown'];
const OPEN: CallState[] = [...UNSETTLED, 'approved'];
const SPAN_EVENTS = 250_000;

function maySee(access: Access, call: CallRow): boolean {
  if (holds(access, 'auditor') || (holds(access, 'approver') && call.review)) return true;
  return holds(access, 'executor', 'agent') && hasSent(access, call);
}

export async function getCall(context: Context, id: string, { wait, state }: WaitQuery): Promise<CallView> {
  let first: CallState | undefined = state;
  const look = (): Promise<{ call: CallView; access: Access }> =>
    context.transact(({ view, now_ms }, access) => {
      const row = findCall(view, id);
      if (!row || !maySee(access, row)) throw notFound('call', id);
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
  const { state, reason, card, flagged, since, until, limit } = filter;
  const matcher = new Matcher(filter, context.tenant.secrets);
  const now_ms = context.ledger.runtime.now();
  const isDerived = reason === 'approval_rejected' || reason === 'approval_expired';
  const isWanted = (call: CallRow): boolean => {
    const present = stateAt(call, now_ms);
    if (!maySee(access, call) || !matcher.facts(call.facts) || (state ?? present) !== present) return false;
    if (flagged !== undefined && flagged !== (call.flagged ?? false)) return false;
    const fitsReason = reason === undefined || reason === reasonOf(call, present);
    return fitsReason && (card === undefined || card === (call.verdict.card ?? call.verdict.refused_by));
  };
  const mentions = [
    ...matcher.mentions,
    ...[card, isDerived ? undefined : reason].flatMap((text) => (text ? JSON.stringify(text) : [])),
  ];
  if (access.kinds.length === 1 && !holds(access, 'auditor')) {
    mentions.push(holds(access, 'approver') ? '"review"' : JSON.stringify(senderOf(access)));
  }

  const rows = await context.tenant.search((file) => {
    const head = file.position().seq;
    const onlyOpen = flagged === true || (state !== undefined && OPEN.includes(state));
    const range = rangeOf(filter, head, onlyOpen ? Infinity : SPAN_EVENTS, mentions);
    const [since_ms, until_ms] = [since, until].map((time) => (time === undefined ? undefined : Date.parse(time)));
    return pageOf(file.calls({ ...range, onlyOpen, state, now_ms, since_ms, until_ms }), isWanted, limit, range, head);
  });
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
