import { PERIODS, sameAction, type Verdict } from '@permit/contracts';
import { timeSince } from '../clock.ts';
import { actionOf, actionsOf } from '../flights.ts';
import { subjectsBehind } from '../holdings.ts';
import { isWaiting } from '../reviews.ts';
import { type CallRow, chainOf, must } from '../state.ts';
import type { Attempt, Refused } from './attempt.ts';
import { cardGate, denyCardGate } from './card.ts';
import { guardrailGate } from './guardrail.ts';
import { identityGate } from './identity.ts';
import { taskGate } from './task.ts';

/** The process that asked lost the answer, and the permission is as good as when it was given. */
function mayRecover(attempt: Attempt, prior: CallRow): boolean {
  const { state, facts, by, verdict } = prior;
  if (state !== 'started' || facts.attempt === undefined || facts.attempt !== attempt.facts.attempt) return false;
  if (by !== attempt.by || facts.digest !== attempt.facts.digest) return false;
  const { view, now_ms } = attempt;
  if (timeSince(view, prior.started_seq ?? prior.seq, now_ms) >= Date.parse(verdict.run_by as string)) return false;
  const chain = chainOf(view, must(view, 'cards', verdict.card as string));
  const subjects = subjectsBehind(view, facts.subject as string, facts.task, now_ms);
  const refused =
    identityGate(attempt) ?? taskGate(attempt) ?? denyCardGate(attempt, subjects) ?? cardGate(attempt, chain);
  // The call has been counted already, so only a guardrail with no limit can refuse it now.
  const passage = guardrailGate(attempt, subjects);
  return refused === undefined && !(passage && 'reason' in passage && passage.reason === 'guardrail_denied');
}

/** The call that held this one back, once that is settled. Under rules 1, the first refusal stood for good. */
export function settledBlocker({ view, facts, rules }: Attempt, prior: CallRow): CallRow | undefined {
  if (rules === 1 || prior.state !== 'denied' || prior.verdict.reason !== 'outcome_pending') return undefined;
  // A queue delivered the same message again. Nobody has asked anew.
  if (facts.sent_at !== undefined && facts.sent_at === prior.facts.sent_at) return undefined;
  // If it was dropped, the refusal stands.
  const blocker = view.get('calls', prior.verdict.blocked_by as string);
  return blocker?.state === 'started' || blocker?.state === 'unknown' ? undefined : blocker;
}

/** A retry of an action that has since run. */
export const doneGate = ({ facts }: Attempt, blocker?: CallRow): Refused | undefined =>
  blocker && blocker.state !== 'failed' && actionsOf(facts).includes(actionOf(blocker.facts))
    ? { reason: 'already_done', blocked_by: blocker.id }
    : undefined;

/** The answer for an id that was sent before. A call that waits for a person, or was held back, has none: it passes all gates again. */
export function repeatGate(attempt: Attempt, prior: CallRow): Verdict | undefined {
  const { facts } = attempt;
  if (!sameAction(prior.facts.digest, facts.digest)) {
    const stretched = isWaiting(prior) && prior.facts.subject === facts.subject;
    return { decision: 'deny', reason: stretched ? 'approval_mismatch' : 'id_reused' };
  }
  if (isWaiting(prior) || settledBlocker(attempt, prior)) return undefined;
  if (prior.state === 'denied' || mayRecover(attempt, prior)) return prior.verdict;
  if (prior.state === 'rejected') return { decision: 'deny', reason: 'approval_rejected' };
  if (prior.state === 'expired') return { decision: 'deny', reason: 'approval_expired' };
  return { decision: 'deny', reason: 'duplicate_call' };
}

/** A time far ahead would keep a signed intent usable for longer, so it is refused too. */
export const intentGate = ({ facts, now_ms }: Attempt): Refused | undefined =>
  facts.sent_at !== undefined && Math.abs(now_ms - Date.parse(facts.sent_at)) > PERIODS.intent_ms
    ? { reason: 'intent_expired' }
    : undefined;
