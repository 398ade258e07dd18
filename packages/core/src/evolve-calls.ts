import {
  type Amounts,
  type CallDecided,
  type EvidenceRecorded,
  own,
  PERIODS,
  type Stamp,
  type Verdict,
} from '@permit/contracts';
import { minus } from './amount.ts';
import { charge } from './budget.ts';
import { msOf } from './clock.ts';
import { deadlineMs } from './deadlines.ts';
import { unitsOf } from './decide-evidence.ts';
import { chargeCounts, tallyStop } from './evolve-guardrails.ts';
import { leaveReview, openReview } from './evolve-reviews.ts';
import { kept, notify, update } from './evolve-row.ts';
import { actionOf, setFlight } from './flights.ts';
import { isGuarded } from './gates/result.ts';
import { setMarks } from './sessions.ts';
import { type CallRow, chainOf, chargeOf, type EvidenceEntry, isDue, must, type State, toolOf } from './state.ts';
import { pinUpstream } from './upstreams.ts';

type Recorded<Body> = Body & Stamp & { rules?: number };

const VERDICT_FIELDS = [
  ...['decision', 'reason', 'card', 'refused_by', 'role', 'field', 'item', 'run_by'],
  ...['observed', 'cause', 'remaining', 'resets_at', 'blocked_by', 'guardrail', 'counts'],
] as (keyof Verdict)[];

function verdictOf(event: Verdict): Verdict {
  const verdict: Partial<Record<keyof Verdict, unknown>> = {};
  for (const field of VERDICT_FIELDS) if (event[field] !== undefined) verdict[field] = event[field];
  return verdict as Verdict;
}

function chargeCall(state: State, call: CallRow, change: Amounts, { seq, at, rules }: Recorded<object>): void {
  const chain = chainOf(state, must(state, 'cards', call.verdict.card as string));
  const reserved = { seq: call.started_seq ?? call.seq, at: call.started_at ?? call.at };
  charge(state, chain, { change, seq, now_ms: msOf(at), rules, reserved });
  if (call.verdict.counts) chargeCounts(state, call.verdict.counts, change);
}

function hold(state: State, { id, facts }: CallRow, { seq }: Stamp, unknown_from_ms?: number): void {
  if (isGuarded(state, facts)) setFlight(state, id, facts, seq, unknown_from_ms);
}

function start(state: State, call: CallRow, event: Recorded<CallDecided>): void {
  const due_ms = deadlineMs(state, call);
  state.set('calls', call.id, { ...call, state: 'started', due_ms });
  chargeCall(state, call, { calls: '1', ...call.facts.quantities }, event);
  hold(state, call, event, due_ms);
  if (event.marks) setMarks(state, call.facts, event.marks, msOf(event.at));
}

function firstDecided(state: State, call: CallRow, event: Recorded<CallDecided>): void {
  tallyStop(state, event);
  if (event.decision === 'allow') start(state, call, event);
  else if (event.decision === 'review') openReview(state, call, event);
  else state.set('calls', call.id, call);
}

export function callDecided(state: State, event: Recorded<CallDecided>): void {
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
  if (sent_as !== undefined && !event.repeat) {
    // An id that was held back has a row already, which keeps its place.
    const { seq: first_seq = seq, same_as } = state.get('calls', sent_as) ?? {};
    if (same_as === undefined)
      state.set('calls', sent_as, { ...first, seq: first_seq, id: sent_as, same_as: prior.id });
  }
  if (event.repeat) {
    update(state, prior, seq);
    return;
  }
  const { review } = prior;
  const again = { ...prior, verdict: first.verdict, related: kept(prior.related, seq) };
  const started = { by, facts, started_seq: seq, started_at: at };
  if (!review) {
    // It was held back by a call that has been settled since.
    firstDecided(state, { ...again, ...(event.decision === 'allow' ? started : { facts }) }, event);
  } else if (event.decision === 'review') {
    openReview(state, again, event);
  } else {
    const sent = { ...review, senders: { ...review.senders, [by]: seq } };
    if (event.decision === 'deny') {
      tallyStop(state, event);
      update(state, prior, seq, { review: sent });
      return;
    }
    leaveReview(state, prior);
    start(state, { ...again, ...started, review: sent }, event);
  }
}

export function callExtended(state: State, event: { call: string; until: string } & Stamp): void {
  const call = must(state, 'calls', event.call);
  const until_ms = Date.parse(event.until);
  update(state, call, event.seq, { due_ms: until_ms, extended_ms: until_ms });
  hold(state, call, event, until_ms);
}

function stateChanged(state: State, call: CallRow, event: EvidenceRecorded & Stamp): void {
  if (event.state !== 'unknown') {
    hold(state, call, event);
    if (call.state === 'unknown') state.set('probes', call.id, undefined);
    return;
  }
  hold(state, call, event, 0);
  notify(state, call.id, 'unknown', event);
  if (toolOf(state, call.facts)?.receipt) {
    state.set('probes', call.id, { call: call.id, count: 0, due_ms: Date.parse(event.at) });
  }
}

export function evidenceRecorded(state: State, event: Recorded<EvidenceRecorded>): void {
  const { seq, at, by, source, status, receipt, note, flag, charged } = event;
  if (flag) state.set('flags', String(seq), { seq });
  if (flag === 'unmatched') return;

  const call = must(state, 'calls', event.call);
  // It stays out of the call's evidence, where it could pass for an outcome or crowd one out.
  if (flag === 'unauthorized') {
    update(state, call, seq, { flagged: true });
    return;
  }
  const now_ms = msOf(at);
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
    chargeCall(state, call, change, event);
    next.charged = charged;
  }
  state.set('calls', call.id, next);
  if (next.state !== call.state) stateChanged(state, call, event);

  // In each of these cases, whoever asked may believe that it did not happen.
  const doubted = call.state === 'unknown' || call.state === 'failed' || status === 'unknown' || isDue(call, now_ms);
  // Under rules 1, a call that ran and ended in an error held nothing back.
  const ran = next.state === 'succeeded' || (next.state === 'errored' && event.rules !== 1);
  if (ran && doubted && isGuarded(state, call.facts)) {
    state.set('done', actionOf(call.facts), { call: call.id, until_ms: now_ms + PERIODS.already_done_ms });
  }
}
