// A review as the API shows it, and who may take part in it.

import type { CallState, CallView, Fact, Reason } from '@permit/contracts';
import {
  ANY_APPROVER,
  type CallRow,
  type CardRow,
  chainOf,
  decideCall,
  isApproved,
  mayJudge,
  missingFrom,
  must,
  oneForm,
  rememberable,
  showTarget,
  standingApprovals,
  stateAt,
  subjectsBehind,
  type View,
} from '@permit/core';
import { type Access, holds } from '../access.ts';
import { endOf } from './card.ts';

/** An approval ends with the key that gave it, and the call then waits for a person again. */
export function presentState(view: View, call: CallRow, now_ms: number): CallState {
  const state = stateAt(call, now_ms);
  return state === 'approved' && !isApproved(view, call, call.review?.approvers, now_ms) ? 'review' : state;
}

const cardsBehind = (view: View, { verdict }: CallRow): CardRow[] =>
  chainOf(view, must(view, 'cards', verdict.card as string));

function isOwnCall(view: View, call: CallRow, { actor, subject }: Access, now_ms: number): boolean {
  if (Object.hasOwn(call.review?.senders ?? {}, actor)) return true;
  if (subject === undefined) return false;
  const behind = subjectsBehind(view, call.facts.subject as string, call.facts.task, now_ms);
  return behind.concat(cardsBehind(view, call).map(({ card }) => oneForm(card.subject))).includes(oneForm(subject));
}

export const groupsOf = ({ groups = [] }: Access): string[] => groups.map(oneForm);

/** Why the review is not for this credential's groups, if it is not. */
export function whyOutsider({ review }: CallRow, access: Access): string | undefined {
  if (mayJudge(review?.approvers, groupsOf(access))) return undefined;
  const groups = new Set(review?.approvers?.flatMap((rule) => rule.groups ?? []));
  return `Only a member of ${[...groups].join(' or ')} may judge this call.`;
}

/** Why this credential may not approve the call, if it may not. Precondition: the call has a review. */
export const whyNotApprover = (view: View, call: CallRow, access: Access, now_ms: number): string | undefined =>
  isOwnCall(view, call, access, now_ms)
    ? 'Nobody approves a call that they sent, or that was sent as them or as their delegate. Ask another approver.'
    : whyOutsider(call, access);

/** Each card that would remember some of the call's targets. */
export const toRemember = (
  view: View,
  call: CallRow,
  now_ms: number,
): { card: string; facts: Fact[]; period: string }[] =>
  cardsBehind(view, call)
    .map(({ card }) => ({
      card: card.id,
      facts: rememberable(view, card, call.facts, now_ms),
      period: card.remember as string,
    }))
    .filter(({ facts }) => facts.length > 0);

/** Decides the waiting call as if it were sent again now, and gives what would stop it besides its review. */
function obstacleTo(view: View, { id, facts }: CallRow, state: CallState, now_ms: number): Reason | undefined {
  const { decided } = decideCall({ view, facts: { ...facts, sent_at: undefined }, by: 'system', now_ms }, id);
  return decided.decision === 'deny' || (decided.decision === 'review' && state === 'approved')
    ? decided.reason
    : undefined;
}

export function reviewView(
  view: View,
  call: CallRow,
  state: CallState,
  now_ms: number,
  access?: Access,
): CallView['review'] {
  if (!call.review) return undefined;
  const { cause, approvers = ANY_APPROVER, verdict, by, at, note, late } = call.review;
  const waits = state === 'review' || state === 'approved';
  const approvals = waits ? standingApprovals(view, call, now_ms) : call.review.approvals;
  // Nothing is remembered once the call is approved, or if somebody has approved it without asking for that.
  const mayRemember = state === 'review' && approvals.every(({ remember }) => remember);
  const remembers = mayRemember ? toRemember(view, call, now_ms) : [];
  return {
    cause,
    prompt: call.review.prompt,
    names_approvers: call.review.approvers && true,
    ...(state !== 'review' && { verdict, by, at, note }),
    needs: approvers.map((rule) => ({
      groups: rule.groups && [...rule.groups],
      count: rule.count ?? 1,
      missing: missingFrom(rule, approvals),
    })),
    approvals: approvals.map((approval) => ({
      by: approval.by,
      at: approval.at,
      note: approval.note,
      remember: approval.remember,
    })),
    late: late?.map(({ seq: _, ...entry }) => entry),
    obstacle:
      waits && (!access || holds(access, 'approver', 'auditor')) ? obstacleTo(view, call, state, now_ms) : undefined,
    card_ends_at: waits ? endOf(view, must(view, 'cards', call.verdict.card as string)) : undefined,
    may_approve: access && holds(access, 'approver') && !whyNotApprover(view, call, access, now_ms),
    remembers:
      remembers.length > 0
        ? remembers.map(({ card, facts, period }) => ({ card, targets: [...new Set(facts.map(showTarget))], period }))
        : undefined,
  };
}

/** Whoever may not approve does not see the payload. An admin sees it later too, unless the review is for other groups. */
export function maySeePayload(access: Access, { state, review }: CallView): boolean {
  if (holds(access)) return mayJudge(review?.needs, groupsOf(access));
  return review?.may_approve === true && (state === 'review' || state === 'approved');
}
