// Filters are plain data, so that they can be sent to the reader thread.

import { type CallState, type Card, type Fact, type Facts, own, type Reason, type Scope } from '@permit/contracts';
import { type CallRow, type CardRow, isExcepted, namesTool, scopeCovers, stateAt } from '@permit/core';
import { ANY_FOLDER, approversOf, cardOf, type Terms, term, termOfTarget, termsOf } from './terms.ts';

/** What calls, cards and events can all be asked for by. */
export interface Filter {
  subject?: string;
  tool?: string;
  task?: string;
  since?: string;
  until?: string;
  /** The resource that was asked for, as a scope with one pattern. */
  scope?: Scope;
  /** The same resource as a call would name it, unless it has a wildcard. */
  target?: Fact;
}

export interface CallCriteria extends Filter {
  /** A call that is overdue has another state than its row says. */
  now_ms: number;
  state?: CallState;
  reason?: Reason;
  /** Any one of these. */
  cards?: string[];
  flagged?: boolean;
  trace?: string;
  approver?: string;
  /** Unless it is absent, only the calls that this reader may see. */
  reader?: Reader;
}

/** Somebody who sees the calls that they sent, or those that were put to a person, or both. */
export interface Reader {
  sender?: string;
  /** A key does not see what an earlier key of its name sent. */
  since_seq?: number;
  reviews: boolean;
}

export interface CardCriteria extends Filter {
  /** Any one of these. */
  parents?: string[];
  /** Whether it has a `remember` period. */
  remembers?: boolean;
}

export const fitsTime = ({ since, until }: Filter, at: string): boolean =>
  (since === undefined || at >= since) && (until === undefined || at < until);

export function fitsFacts(filter: Filter, facts: Facts): boolean {
  const { subject = facts.subject, tool = facts.tool, task = facts.task, scope } = filter;
  if (subject !== facts.subject || tool !== facts.tool || task !== facts.task) return false;
  if (!scope) return true;
  // A call on a folder with all beneath it is also a call on each file there.
  const reaches = ({ value }: Fact): boolean =>
    scope.paths?.[0]?.startsWith(value === '/' ? value : `${value}/`) ?? false;
  return facts.items.some((fact) =>
    fact.kind === 'tree' ? scopeCovers(scope, { ...fact, kind: 'path' }) || reaches(fact) : scopeCovers(scope, fact),
  );
}

export function fitsCard(filter: Filter, card: Card): boolean {
  const { subject = card.subject, tool, task = card.task, scope, target } = filter;
  if (subject !== card.subject || task !== card.task) return false;
  if (tool !== undefined && !namesTool(card.tools, tool)) return false;
  if (!scope) return true;
  const [key, [pattern = ''] = []] = Object.entries(scope)[0] as [Exclude<keyof Scope, 'args'>, string[]];
  // An `args` rule holds patterns of the same form as the list that it takes the place of.
  const ruled = Object.values(card.scope.args ?? {}).flatMap((rules) => Object.values(rules).flat());
  const listed = [card.scope[key] ?? [], ruled]
    .flat()
    .filter((one): one is string => typeof one === 'string' && one.startsWith('/') === (key === 'paths'));
  if (target) return scopeCovers({ [key]: listed }, target) && !isExcepted(card.scope, target);
  const kind = key === 'paths' ? 'path' : 'id';
  return listed.some((value) => {
    if (value === pattern) return true;
    if (key === 'emails') return value.endsWith(pattern.slice(1));
    return scopeCovers(scope, key === 'domains' ? { kind: 'url', value: `https://${value}` } : { kind, value });
  });
}

/** A review that was rejected, or has lapsed, is a refusal by now. */
export const reasonOf = ({ verdict }: CallRow, state: CallState): Reason =>
  state === 'rejected' ? 'approval_rejected' : state === 'expired' ? 'approval_expired' : verdict.reason;

/** Whether the reader sent the call, first or while it was under review. */
export function isSentBy(
  { sender, since_seq = 0 }: Omit<Reader, 'reviews'>,
  { by, seq, started_seq = seq, review }: CallRow,
): boolean {
  if (sender === undefined) return false;
  return (by === sender && started_seq > since_seq) || (own(review?.senders, sender) ?? 0) > since_seq;
}

export const maySee = (reader: Reader | undefined, call: CallRow): boolean =>
  !reader || (reader.reviews && call.review !== undefined) || isSentBy(reader, call);

/** An approved call is found among the reviews too: only live state can say whether its approvals still stand. */
export function isWantedCall(criteria: CallCriteria, call: CallRow): boolean {
  const { state, reason, cards, flagged, trace = call.facts.trace, approver } = criteria;
  const present = stateAt(call, criteria.now_ms);
  return (
    call.same_as === undefined &&
    (state === undefined || state === present || (state === 'review' && present === 'approved')) &&
    (reason === undefined || reason === reasonOf(call, present)) &&
    (cards === undefined || cards.includes(cardOf(call) as string)) &&
    (flagged === undefined || flagged === (call.flagged ?? false)) &&
    (approver === undefined || approversOf(call).includes(approver)) &&
    trace === call.facts.trace &&
    fitsTime(criteria, call.at) &&
    maySee(criteria.reader, call) &&
    fitsFacts(criteria, call.facts)
  );
}

export const isWantedCard = (criteria: CardCriteria, { card, at }: CardRow): boolean =>
  (criteria.remembers === undefined || criteria.remembers === (card.remember !== undefined)) &&
  (criteria.parents?.includes(card.parent as string) ?? true) &&
  fitsTime(criteria, at) &&
  fitsCard(criteria, card);

/** The states that a row may have, if time or the end of a key has made it one of these. */
const RECORDED_AS: Partial<Record<CallState | Reason, CallState[]>> = {
  review: ['approved'],
  unknown: ['started'],
  errored: ['started'],
  expired: ['review', 'approved'],
  approval_expired: ['expired', 'review', 'approved'],
  approval_rejected: ['rejected'],
};

const orRecordedAs = (name: string, value: CallState | Reason): string[] => [
  term(name, value),
  ...(RECORDED_AS[value] ?? []).map((state) => term('state', state)),
];

/** The index would take longer over more alternatives than a scan does. */
const MAX_ALTERNATIVES = 200;

const anyOf = (name: string, values?: string[]): Terms =>
  values?.length && values.length <= MAX_ALTERNATIVES ? [values.map((value) => term(name, value))] : [];

export function termsForCalls(criteria: CallCriteria): Terms {
  const { subject, tool, task, trace, approver, target, state, reason, reader } = criteria;
  const terms = termsOf({ subject, tool, task, trace, approver }).map((one) => [one]);
  if (target) terms.push([termOfTarget(target), ...(target.kind === 'path' ? [ANY_FOLDER] : [])]);
  if (state) terms.push(orRecordedAs('state', state));
  if (reason) terms.push(orRecordedAs('reason', reason));
  if (criteria.flagged) terms.push(['flagged']);
  if (reader) terms.push([term('sender', reader.sender ?? ''), ...(reader.reviews ? ['reviewed'] : [])]);
  return [...terms, ...anyOf('card', criteria.cards)];
}

export const termsForCards = ({ subject, tool, task, parents }: CardCriteria): Terms => [
  ...termsOf({ subject, tool: tool?.normalize(), task }).map((one) => [one]),
  ...anyOf('parent', parents),
];
