import {
  type CallDecided,
  durationMs,
  type EventBody,
  type Facts,
  PERIODS,
  timeOf,
  type Verdict,
} from '@permit/contracts';
import { chooseCard } from './choose-card.ts';
import { approvalGate, isWaiting } from './gates/approval.ts';
import type { Attempt } from './gates/attempt.ts';
import { identityGate } from './gates/identity.ts';
import { lacksOwnerVerdict } from './gates/object.ts';
import { intentGate, repeatGate } from './gates/repeat.ts';
import { taskGate } from './gates/task.ts';
import { lapsedRights, lapseOfCall } from './lapses.ts';
import { type CallRow, findCall, isDue, must, toolOf, type View } from './state.ts';

export interface CallDecision {
  /** What had run out by now. These events come first. */
  lapses: EventBody[];
  decided: CallDecided;
  /** The refusal stands only for want of the owner's verdict: ask, and decide again. */
  needs_owner: boolean;
}

export function timeoutMs(view: View, facts: Facts): number {
  const timeout = toolOf(view, facts)?.timeout;
  return timeout === undefined ? PERIODS.tool_timeout_ms : durationMs(timeout);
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

/** Decides one call from its facts, the state and the time, and from nothing else. */
export function decideCall(attempt: Attempt, id: string): CallDecision {
  const { view, facts, now_ms } = attempt;
  const lapses = lapsedRights(view, facts, now_ms);
  const decision = (call: string, verdict: Verdict, repeat: boolean): CallDecision => {
    const decided: CallDecided = { type: 'call.decided', call, facts, ...verdict };
    if (call !== id) decided.sent_as = id;
    if (repeat) decided.repeat = true;
    return {
      lapses,
      decided,
      needs_owner: !repeat && verdict.reason === 'owner_unverified' && lacksOwnerVerdict(facts),
    };
  };

  const prior = findCall(view, id);
  if (prior) {
    lapses.push(...lapseOfCall(prior, now_ms));
    const repeated = repeatGate(attempt, prior);
    if (repeated) return decision(repeated.reason === 'id_reused' ? id : prior.id, repeated, true);
    if (isDue(prior, now_ms)) return decision(prior.id, { decision: 'deny', reason: 'approval_expired' }, true);
    return decision(prior.id, judge(attempt, prior), false);
  }

  if (view.get('meta', 'tenant')?.recoveries && view.get('lost', id)) {
    return decision(id, { decision: 'deny', reason: 'duplicate_call' }, false);
  }

  const standing = standingReview(attempt);
  lapses.push(...lapseOfCall(standing, now_ms));
  const asked = standing && !isDue(standing, now_ms) ? standing : undefined;
  return decision(asked && isWaiting(asked) ? asked.id : id, judge(attempt, asked), false);
}
