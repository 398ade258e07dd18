import { PERIODS, sameAction, type Verdict } from '@permit/contracts';
import { type CallRow, chainOf, must } from '../state.ts';
import { isWaiting } from './approval.ts';
import type { Attempt, Refused } from './attempt.ts';
import { cardGate, denyCardAgainst } from './card.ts';
import { identityGate } from './identity.ts';
import { taskGate } from './task.ts';

/** The process that asked lost the answer, and the permission is as good as when it was given. */
function mayRecover(attempt: Attempt, { state, facts, by, verdict }: CallRow): boolean {
  if (state !== 'started' || facts.attempt === undefined || facts.attempt !== attempt.facts.attempt) return false;
  if (by !== attempt.by || facts.digest !== attempt.facts.digest) return false;
  if (attempt.now_ms >= Date.parse(verdict.run_by as string)) return false;
  const chain = chainOf(attempt.view, must(attempt.view, 'cards', verdict.card as string));
  const refused =
    identityGate(attempt) ??
    taskGate(attempt) ??
    denyCardAgainst(attempt, facts.subject as string) ??
    cardGate(attempt, chain);
  return refused === undefined;
}

/** The answer for an id that was sent before. A call that waits for a person has none: it passes all gates again. */
export function repeatGate(attempt: Attempt, prior: CallRow): Verdict | undefined {
  const { facts } = attempt;
  if (!sameAction(prior.facts.digest, facts.digest)) {
    const stretched = isWaiting(prior) && prior.facts.subject === facts.subject;
    return { decision: 'deny', reason: stretched ? 'approval_mismatch' : 'id_reused' };
  }
  if (isWaiting(prior)) return undefined;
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
