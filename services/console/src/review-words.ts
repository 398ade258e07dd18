// Where a review stands, in a person's words.

import type { Approvers, CallState, CallView } from '@permit/contracts';
import { counted } from './format.ts';
import { REASONS } from './words.ts';

type Review = NonNullable<CallView['review']>;

const all = new Intl.ListFormat('en', { type: 'conjunction' });
const any = new Intl.ListFormat('en', { type: 'disjunction' });

const AFTER_APPROVAL: Partial<Record<CallState, string>> = {
  approved: 'The agent may now run it, once.',
  started: 'It is running.',
  expired: 'The approval ended unused.',
  unknown: 'Its outcome is not known yet.',
  failed: 'It had no effect.',
};

export const approversOf = ({ review }: CallView): string[] => review?.approvals.map(({ by }) => by) ?? [];

export const approvedBy = (call: CallView): string => `Approved by ${all.format(approversOf(call))}.`;

const fromGroups = (groups?: string[]): string => (groups ? ` from ${any.format(groups)}` : '');

export function causeOf({ review, effect, tool, guardrail }: CallView): string {
  if (review?.cause === 'guardrail') return `The guardrail ${guardrail} asks for a person.`;
  if (review?.cause === 'threshold') return 'It uses more than a card allows without a person.';
  if (review?.cause === 'scope') return "A target lies outside its card's scope.";
  return `A card needs a person for ${effect ?? tool}.`;
}

function needsOf({ needs, approvals }: Review): string {
  const noun = approvals.length > 0 ? 'more approval' : 'approval';
  const lacking = needs.filter(({ missing }) => missing > 0);
  const wanted = lacking.map(({ missing, groups }) => counted(missing, noun) + fromGroups(groups));
  return wanted.length > 0 ? `Needs ${all.format(wanted)}.` : '';
}

function obstacleOf({ obstacle }: Review): string | undefined {
  if (obstacle === 'approval_required') return 'That is no longer enough, so it will be put to a person again.';
  return obstacle && `It cannot run as things stand. ${REASONS[obstacle]}`;
}

/** Who has decided, what is still needed, and what became of the call. */
export function standingOf(call: CallView): string {
  const { state, review } = call;
  if (!review) return '';
  if (review.verdict === 'rejected') return `Rejected by ${review.by}. It will not run.`;
  const approved = review.approvals.length > 0 ? approvedBy(call) : '';
  if (state === 'review') return [obstacleOf(review), approved, needsOf(review)].filter(Boolean).join(' ');
  if (state === 'expired' && !review.verdict) return 'It lapsed, or its sender withdrew it. The agent must ask again.';
  const obstacle = state === 'approved' ? obstacleOf(review) : undefined;
  const who = approved || (review.verdict ? `Approved by ${review.by}.` : 'It no longer needed a person.');
  return `${who} ${obstacle ?? AFTER_APPROVAL[state] ?? 'It ran.'}`;
}

/** Such as `2 people from finance, within 24h`. */
export const approversLine = ({ count = 1, groups, within = '1h' }: Approvers = {}): string =>
  `${count} ${count === 1 ? 'person' : 'people'}${fromGroups(groups)}, within ${within}`;
