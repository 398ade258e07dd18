import type { CallApproved, CallDecided, ReviewCause, Stamp } from '@permit/contracts';
import { msOf } from './clock.ts';
import { kept, notify, update } from './evolve-row.ts';
import { actionOf } from './flights.ts';
import { oneForm } from './names.ts';
import { firstKeyEnd, isApproved, isPrompt, reviewLife, standingApprovals } from './reviews.ts';
import { type CallRow, type LateVerdict, must, type State } from './state.ts';

type Review = NonNullable<CallRow['review']>;

function queue(state: State, { id, facts }: CallRow, until_ms?: number): void {
  const subject = facts.subject as string;
  const waiting = (state.get('queues', subject) ?? []).filter(([call]) => call !== id);
  if (until_ms !== undefined) waiting.push([id, until_ms]);
  state.set('queues', subject, waiting.length > 0 ? waiting : undefined);
}

export function leaveReview(state: State, call: CallRow): void {
  queue(state, call);
  if (state.get('reviews', call.facts.digest)?.call === call.id) state.set('reviews', call.facts.digest, undefined);
}

/** Puts a call to a person, or back to one: its rules have changed, or an approval of it no longer stands. */
export function openReview(state: State, call: CallRow, event: CallDecided & Stamp): void {
  const { seq, at, by, cause, approvers, prompt } = event;
  // Sending it again gives a review no more time. Only a new rule with a shorter life takes some away.
  const isShorter = !call.review || reviewLife(approvers) < reviewLife(call.review.approvers);
  const due_ms = Math.min(isShorter ? msOf(at) + reviewLife(approvers) : Infinity, call.due_ms ?? Infinity);
  const senders = { ...call.review?.senders, [by]: seq };
  const approvals = standingApprovals(state, call, msOf(at)).filter((approval) => !isPrompt(approval.by));
  const review = { cause: cause as ReviewCause, senders, approvers, prompt, approvals };
  state.set('calls', call.id, { ...call, state: 'review', due_ms, review });
  state.set('reviews', call.facts.digest, { call: call.id });
  queue(state, call, due_ms);
  if (call.state !== 'review') notify(state, call.id, 'review', event);
}

/** One person is one, whether they come with a key, a second key or a token. */
export const personOf = (by: string, subject?: string): string => oneForm(subject ?? by.slice(by.indexOf(':') + 1));

export function callApproved(state: State, event: CallApproved & Stamp): void {
  const { seq, at, by, note, groups, remember } = event;
  const call = must(state, 'calls', event.call);
  const person = personOf(by, event.person);
  const approvals = standingApprovals(state, call, msOf(at)).filter((other) => other.person !== person);
  const review = {
    ...(call.review as Review),
    approvals: [...approvals, { seq, at, by, person, groups, note, remember }],
  };
  if (!isApproved(state, { ...call, review }, review.approvers, msOf(at))) {
    update(state, call, seq, { state: 'review', review: { ...review, verdict: undefined } });
    return;
  }
  const due_ms = Math.min(msOf(at) + reviewLife(review.approvers), firstKeyEnd(state, review.approvals));
  update(state, call, seq, { state: 'approved', review: { ...review, verdict: 'approved', by, at, note }, due_ms });
  queue(state, call);
}

export function callRejected(state: State, event: { call: string; note?: string; rules?: number } & Stamp): void {
  const { seq, at, by, note } = event;
  const call = must(state, 'calls', event.call);
  const review = { ...(call.review as Review), verdict: 'rejected' as const, by, at, note };
  update(state, call, seq, { state: 'rejected', review, due_ms: undefined });
  // Rules 1 find a rejection among the reviews.
  if (event.rules === 1) queue(state, call);
  else leaveReview(state, call);
  const until_ms = msOf(at) + reviewLife(review.approvers);
  for (const action of [actionOf(call.facts), ...(call.facts.actions_above ?? [])]) {
    if (until_ms > (state.get('rejections', action)?.until_ms ?? 0))
      state.set('rejections', action, { call: call.id, until_ms });
  }
}

/** Unless the other approvals are enough, the call waits for a person again, for the time that it had left. */
export function approvalWithdrawn(state: State, event: { call: string; person?: string } & Stamp): void {
  const call = must(state, 'calls', event.call);
  const { verdict: _v, by: _b, at: _a, note: _n, ...open } = call.review as Review;
  const approvals = open.approvals.filter(({ person }) => person !== personOf(event.by, event.person));
  const review = { ...(call.review as Review), approvals };
  if (call.state === 'review' || isApproved(state, { ...call, review }, review.approvers, msOf(event.at))) {
    update(state, call, event.seq, { review });
    return;
  }
  update(state, call, event.seq, { state: 'review', review: { ...open, approvals } });
  queue(state, call, call.due_ms);
  notify(state, call.id, 'review', event);
}

export function reviewNoted(state: State, id: string, { seq, at, by, verdict, note }: LateVerdict): void {
  const call = must(state, 'calls', id);
  const review = call.review as Review;
  update(state, call, seq, { review: { ...review, late: kept(review.late, { seq, at, by, verdict, note }) } });
}

export function reviewExpired(state: State, id: string, seq: number): void {
  const call = must(state, 'calls', id);
  update(state, call, seq, { state: 'expired', due_ms: undefined });
  leaveReview(state, call);
}
