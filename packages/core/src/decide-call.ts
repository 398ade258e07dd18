import { type CallDecided, type EventBody, PERIODS, timeOf, type Verdict } from '@permit/contracts';
import { chooseCard } from './choose-card.ts';
import { timeoutMs } from './deadlines.ts';
import { Draft } from './draft.ts';
import { evolve } from './evolve.ts';
import { approvalGate, needsOfOthers } from './gates/approval.ts';
import type { Attempt } from './gates/attempt.ts';
import { denyCardGate } from './gates/card.ts';
import { guardrailGate } from './gates/guardrail.ts';
import { identityGate } from './gates/identity.ts';
import { lacksOwnerVerdict } from './gates/object.ts';
import { doneGate, intentGate, repeatGate, settledBlocker } from './gates/repeat.ts';
import { taskGate } from './gates/task.ts';
import { subjectsBehind } from './holdings.ts';
import { lapsedRights, lapseOfCall } from './lapses.ts';
import { isWaiting } from './reviews.ts';
import { type CallRow, findCall, type View } from './state.ts';

export interface CallDecision {
  /** What had run out by now. These events come first. */
  lapses: EventBody[];
  decided: CallDecided;
  /** The refusal stands only for want of the owner's verdict: ask, and decide again. */
  needs_owner: boolean;
}

/** The review that this action joins when it is sent under a new id. */
function standingReview({ view, facts, now_ms, rules }: Attempt): CallRow | undefined {
  const id = view.get('reviews', facts.digest)?.call;
  const call = id === undefined ? undefined : view.get('calls', id);
  if (call?.state !== 'rejected') return call;
  // Rules 1 found a rejection here, by its digest.
  return rules === 1 && now_ms < Date.parse(call.review?.at as string) + PERIODS.review_ms ? call : undefined;
}

/** The gates, in order. `blocker` is the call that held this id back before. */
function judge(attempt: Attempt, asked: CallRow | undefined, blocker?: CallRow): Verdict {
  const { view, facts, now_ms } = attempt;
  const early = intentGate(attempt) ?? identityGate(attempt) ?? taskGate(attempt) ?? doneGate(attempt, blocker);
  if (early) return { decision: 'deny', ...early };
  const subjects = subjectsBehind(view, facts.subject as string, facts.task, now_ms);
  const fit = denyCardGate(attempt, subjects) ?? chooseCard(attempt);
  if ('reason' in fit) return { decision: 'deny', ...fit };
  // The same arguments, under a definition of the tool that the person did not see.
  if (asked && asked.facts.digest !== facts.digest) return { decision: 'deny', reason: 'approval_mismatch' };
  const passage = guardrailGate(attempt, subjects);
  if (passage && 'reason' in passage) return { decision: 'deny', card: fit.card, ...passage };
  const needs = (passage?.needs ?? []).concat(fit.needs, needsOfOthers(attempt, subjects, fit.chain));
  const held = approvalGate(attempt, needs, asked);
  if (held) return { ...held, card: fit.card };

  const run_by_ms = Math.min(now_ms + PERIODS.run_by_ms, now_ms + timeoutMs(view, facts), fit.ends_ms);
  const allowed: Verdict = { decision: 'allow', reason: 'allowed', card: fit.card, run_by: timeOf(run_by_ms) };
  if (fit.observed) allowed.observed = true;
  if (passage?.counts) allowed.counts = passage.counts;
  if (passage?.marks) allowed.marks = passage.marks;
  return allowed;
}

/** `prior` is the call that has this id. Precondition: what had run out by now has been applied. */
function decided(attempt: Attempt, id: string, prior?: CallRow, asked?: CallRow): CallDecided {
  const { view, facts } = attempt;
  const event = (call: string, verdict: Verdict): CallDecided => {
    const body: CallDecided = Object.assign({ type: 'call.decided' as const, call, facts }, verdict);
    if (call !== id) body.sent_as = id;
    return body;
  };
  if (prior) {
    const repeated = repeatGate(attempt, prior);
    if (repeated) return { ...event(repeated.reason === 'id_reused' ? id : prior.id, repeated), repeat: true };
    if (isWaiting(prior)) return event(prior.id, judge(attempt, prior));
  }
  if (view.get('lost', id)) return event(id, { decision: 'deny', reason: 'duplicate_call' });
  return event(
    asked && isWaiting(asked) ? asked.id : id,
    judge(attempt, asked, prior && settledBlocker(attempt, prior)),
  );
}

/** Under rules 1, only the clock ended a right, and the stamps of other events did not. */
const withoutStamps = (view: View): View => ({
  get: (table, key) => (table === 'clock' ? undefined : view.get(table, key)),
});

/** The state that a replay will see when it comes to this call. */
function after(lapses: EventBody[], { view, now_ms, rules }: Attempt): View {
  const state = new Draft(view);
  for (const lapse of lapses) evolve(state, { ...lapse, seq: 0, at: timeOf(now_ms), by: 'system' });
  return rules === 1 ? withoutStamps(state) : state;
}

/** Decides one call from its facts, the state and the time, and from nothing else. */
export function decideCall(given: Attempt, id: string): CallDecision {
  const attempt = given.rules === 1 ? { ...given, view: withoutStamps(given.view) } : given;
  const { view, facts, now_ms } = attempt;
  const prior = findCall(view, id);
  const asked = prior && !settledBlocker(attempt, prior) ? undefined : standingReview(attempt);
  const lapses = lapsedRights(view, facts, now_ms).concat(lapseOfCall(asked ?? prior, now_ms));
  const later = lapses.length > 0 && { ...attempt, view: after(lapses, attempt) };
  const event = later
    ? decided(later, id, findCall(later.view, id), standingReview(later))
    : decided(attempt, id, prior, asked);
  const needs_owner = !event.repeat && event.reason === 'owner_unverified' && lacksOwnerVerdict(facts);
  return { lapses, decided: event, needs_owner };
}
