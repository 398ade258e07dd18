import {
  type Amounts,
  type CallDecided,
  type EvidenceRecorded,
  own,
  PERIODS,
  type ReviewCause,
  type Stamp,
  type Verdict,
} from '@permit/contracts';
import { minus } from './amount.ts';
import { charge } from './budget.ts';
import { deadlineMs } from './deadlines.ts';
import { chargeOf, unitsOf } from './decide-evidence.ts';
import { actionOf, flightKey, isGuarded } from './gates/result.ts';
import { type CallRow, chainOf, type EvidenceEntry, type Flight, isDue, must, type State, toolOf } from './state.ts';
import { pinUpstream } from './upstreams.ts';

/** A call that is sent again without end must not grow its row without end. The log has the rest. */
export const MOST_KEPT = 64;

const kept = <T>(list: T[] | undefined, item: T): T[] => (list ? [...list.slice(0, MOST_KEPT - 1), item] : [item]);

export function update(state: State, call: CallRow, seq: number, changes: Partial<CallRow> = {}): void {
  state.set('calls', call.id, { ...call, ...changes, related: kept(call.related, seq) });
}

const VERDICT_FIELDS = [
  ...['decision', 'reason', 'card', 'refused_by', 'role', 'field', 'item', 'run_by'],
  ...['observed', 'cause', 'remaining', 'resets_at', 'blocked_by'],
] as (keyof Verdict)[];

function verdictOf(event: Verdict): Verdict {
  const verdict: Partial<Record<keyof Verdict, unknown>> = {};
  for (const field of VERDICT_FIELDS) if (event[field] !== undefined) verdict[field] = event[field];
  return verdict as Verdict;
}

function chargeCall(state: State, call: CallRow, change: Amounts, seq: number, now_ms: number): void {
  const chain = chainOf(state, must(state, 'cards', call.verdict.card as string));
  charge(state, chain, { change, seq, now_ms, reserved_seq: call.started_seq ?? call.seq });
}

/** Holds back the same action until `unknown_from_ms` and the same targets after it; with no time, lets go. */
function hold(state: State, { id, facts }: CallRow, unknown_from_ms?: number): void {
  if (!isGuarded(state, facts)) return;
  const key = flightKey(facts);
  const flights: Flight[] = (state.get('flights', key) ?? []).filter(([call]) => call !== id);
  if (unknown_from_ms !== undefined) flights.push([id, facts.digest, unknown_from_ms]);
  state.set('flights', key, flights.length > 0 ? flights : undefined);
}

function notify(state: State, call: string, kind: 'review' | 'unknown', { seq, at }: Stamp): void {
  state.set('notices', String(seq), { notice: seq, call, kind, at, tries: 0, due_ms: Date.parse(at) });
}

function queue(state: State, { id, facts }: CallRow, until_ms?: number): void {
  const subject = facts.subject as string;
  const waiting = (state.get('queues', subject) ?? []).filter(([call]) => call !== id);
  if (until_ms !== undefined) waiting.push([id, until_ms]);
  state.set('queues', subject, waiting.length > 0 ? waiting : undefined);
}

function leaveReview(state: State, call: CallRow): void {
  queue(state, call);
  if (state.get('reviews', call.facts.digest)?.call === call.id) state.set('reviews', call.facts.digest, undefined);
}

function start(state: State, call: CallRow, { seq, at }: Stamp): void {
  const due_ms = deadlineMs(state, call);
  state.set('calls', call.id, { ...call, state: 'started', due_ms });
  chargeCall(state, call, { calls: '1', ...call.facts.quantities }, seq, Date.parse(at));
  hold(state, call, due_ms);
}

function firstDecided(state: State, call: CallRow, event: CallDecided & Stamp): void {
  if (event.decision === 'allow') {
    start(state, call, event);
  } else if (event.decision === 'deny') {
    state.set('calls', call.id, call);
  } else {
    const due_ms = Date.parse(event.at) + PERIODS.review_ms;
    const review = { cause: event.cause as ReviewCause, senders: [event.by] };
    state.set('calls', call.id, { ...call, state: 'review', due_ms, review });
    state.set('reviews', call.facts.digest, { call: call.id });
    queue(state, call, due_ms);
    notify(state, call.id, 'review', event);
  }
}

export function callDecided(state: State, event: CallDecided & Stamp): void {
  const { seq, at, by, facts, sent_as } = event;
  // The fields that most calls gain later are here from the start: a copy that adds one is several times slower.
  const first: CallRow = {
    seq,
    at,
    by,
    id: event.call,
    state: 'denied',
    facts,
    verdict: verdictOf(event),
    due_ms: undefined,
    evidence: undefined,
    charged: undefined,
  };
  pinUpstream(state, event);
  const prior = state.get('calls', event.call);
  if (!prior) {
    firstDecided(state, first, event);
    return;
  }
  if (sent_as !== undefined && !state.get('calls', sent_as)) {
    state.set('calls', sent_as, { ...first, id: sent_as, same_as: prior.id });
  }
  if (event.repeat || !prior.review) {
    update(state, prior, seq);
    return;
  }
  const review = { ...prior.review, senders: [...new Set([...prior.review.senders, by])] };
  update(state, prior, seq, { review });
  if (event.decision !== 'allow') return;
  leaveReview(state, prior);
  start(state, { ...must(state, 'calls', prior.id), by, facts, verdict: first.verdict, started_seq: seq }, event);
}

export function callJudged(
  state: State,
  id: string,
  verdict: 'approved' | 'rejected',
  stamp: Stamp,
  note?: string,
): void {
  const call = must(state, 'calls', id);
  const review = call.review && { ...call.review, verdict, by: stamp.by, at: stamp.at, note };
  const due_ms = verdict === 'approved' ? Date.parse(stamp.at) + PERIODS.review_ms : undefined;
  update(state, call, stamp.seq, { state: verdict, review, due_ms });
  queue(state, call);
}

export function reviewExpired(state: State, id: string, seq: number): void {
  const call = must(state, 'calls', id);
  update(state, call, seq, { state: 'expired', due_ms: undefined });
  leaveReview(state, call);
}

export function callExtended(state: State, id: string, until_ms: number, seq: number): void {
  const call = must(state, 'calls', id);
  update(state, call, seq, { due_ms: until_ms, extended_ms: until_ms });
  hold(state, call, until_ms);
}

function stateChanged(state: State, call: CallRow, event: EvidenceRecorded & Stamp): void {
  if (event.state !== 'unknown') {
    hold(state, call);
    if (call.state === 'unknown') state.set('probes', call.id, undefined);
    return;
  }
  hold(state, call, 0);
  notify(state, call.id, 'unknown', event);
  if (toolOf(state, call.facts)?.receipt) {
    state.set('probes', call.id, { call: call.id, count: 0, due_ms: Date.parse(event.at) });
  }
}

export function evidenceRecorded(state: State, event: EvidenceRecorded & Stamp): void {
  const { seq, at, by, source, status, receipt, note, flag, charged } = event;
  if (flag) state.set('flags', String(seq), { seq });
  if (flag === 'unmatched') return;

  const call = must(state, 'calls', event.call);
  // It stays out of the call's evidence, where it could pass for an outcome or crowd one out.
  if (flag === 'unauthorized') {
    update(state, call, seq, { flagged: true });
    return;
  }
  const now_ms = Date.parse(at);
  const entry: EvidenceEntry = { seq, at, by, source, status, receipt, note, flag };
  const next: CallRow = { ...call, evidence: kept(call.evidence, entry) };
  if (flag) next.flagged = true;
  if (flag !== 'never_allowed') {
    next.state = event.state ?? call.state;
    next.due_ms = undefined;
    if (event.withheld) next.withheld = true;
  }
  if (charged) {
    const before = chargeOf(call);
    const change: Amounts = {};
    for (const unit of unitsOf(before, charged)) {
      change[unit] = minus(own(charged, unit) ?? '0', own(before, unit) ?? '0');
    }
    chargeCall(state, call, change, seq, now_ms);
    next.charged = charged;
  }
  state.set('calls', call.id, next);
  if (next.state !== call.state) stateChanged(state, call, event);

  // In each of these cases, whoever asked may believe that it did not happen.
  const doubted = call.state === 'unknown' || call.state === 'failed' || status === 'unknown' || isDue(call, now_ms);
  if (next.state === 'succeeded' && doubted && isGuarded(state, call.facts)) {
    state.set('done', actionOf(call.facts), { call: call.id, until_ms: now_ms + PERIODS.already_done_ms });
  }
}
