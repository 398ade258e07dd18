import { type CallDecided, type EventBody, PERIODS, timeOf, type Verdict } from '@permit/contracts';
import { chooseCard } from './choose-card.ts';
import { timeoutMs } from './deadlines.ts';
import { Draft } from './draft.ts';
import { evolve } from './evolve.ts';
import { approvalGate, isWaiting } from './gates/approval.ts';
import type { Attempt } from './gates/attempt.ts';
import { identityGate } from './gates/identity.ts';
import { lacksOwnerVerdict } from './gates/object.ts';
import { intentGate, repeatGate } from './gates/repeat.ts';
import { taskGate } from './gates/task.ts';
import { lapsedRights, lapseOfCall } from './lapses.ts';
import { type CallRow, findCall, must, type View } from './state.ts';

export interface CallDecision {
  /** What had run out by now. These events come first. */
  lapses: EventBody[];
  decided: CallDecided;
  /** The refusal stands only for want of the owner's verdict: ask, and decide again. */
  needs_owner: boolean;
}

/** The review that this action joins when it is sent under a new id. */
function standingReview({ view, facts, now_ms }: Attempt): CallRow | undefined {
  const id = view.get('reviews', facts.digest)?.call;
  if (id === undefined) return undefined;
  const call = must(view, 'calls', id);
  if (call.state !== 'rejected') return call;
  return now_ms < Date.parse(call.review?.at as string) + PERIODS.review_ms ? call : undefined;
}

function judge(attempt: Attempt, asked: CallRow | undefined): Verdict {
  const { view, facts, now_ms } = attempt;
  const fit = intentGate(attempt) ?? identityGate(attempt) ?? taskGate(attempt) ?? chooseCard(attempt);
  if ('reason' in fit) return { decision: 'deny', ...fit };
  // The same arguments, under a definition of the tool that the person did not see.
  if (asked && asked.facts.digest !== facts.digest) return { decision: 'deny', reason: 'approval_mismatch' };

  const held = fit.need && approvalGate(attempt, fit.need, asked);
  if (held) return { ...held, card: fit.card };
  const run_by_ms = Math.min(now_ms + PERIODS.run_by_ms, now_ms + timeoutMs(view, facts), fit.ends_ms);
  const allowed: Verdict = { decision: 'allow', reason: 'allowed', card: fit.card, run_by: timeOf(run_by_ms) };
  return fit.observed ? { ...allowed, observed: true } : allowed;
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
    if (!repeated) return event(prior.id, judge(attempt, prior));
    return { ...event(repeated.reason === 'id_reused' ? id : prior.id, repeated), repeat: true };
  }
  if (view.get('meta', 'tenant')?.recoveries && view.get('lost', id)) {
    return event(id, { decision: 'deny', reason: 'duplicate_call' });
  }
  return event(asked && isWaiting(asked) ? asked.id : id, judge(attempt, asked));
}

/** The state that a replay will see when it comes to this call. */
function after(lapses: EventBody[], { view, now_ms }: Attempt): View {
  const state = new Draft(view);
  for (const lapse of lapses) evolve(state, { ...lapse, seq: 0, at: timeOf(now_ms), by: 'system' });
  return state;
}

/** Decides one call from its facts, the state and the time, and from nothing else. */
export function decideCall(attempt: Attempt, id: string): CallDecision {
  const { view, facts, now_ms } = attempt;
  const prior = findCall(view, id);
  const asked = prior ? undefined : standingReview(attempt);
  const lapses = lapsedRights(view, facts, now_ms).concat(lapseOfCall(prior ?? asked, now_ms));
  const later = lapses.length > 0 && { ...attempt, view: after(lapses, attempt) };
  const event = later
    ? decided(later, id, findCall(later.view, id), standingReview(later))
    : decided(attempt, id, prior, asked);
  const needs_owner = !event.repeat && event.reason === 'owner_unverified' && lacksOwnerVerdict(facts);
  return { lapses, decided: event, needs_owner };
}
