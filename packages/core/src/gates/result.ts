import type { Facts } from '@permit/contracts';
import { actionsOf, blockingCall } from '../flights.ts';
import { isRead } from '../match-call.ts';
import { toolOf, type View } from '../state.ts';
import type { Attempt, Refused } from './attempt.ts';

/** Whether running this call twice could do harm. */
export const isGuarded = (view: View, facts: Facts): boolean => !isRead(facts) && !toolOf(view, facts)?.repeatable;

export function resultGate(attempt: Attempt): Refused | undefined {
  const { view, facts, now_ms } = attempt;
  if (!isGuarded(view, facts)) return undefined;
  const blocked_by = blockingCall(attempt);
  if (blocked_by !== undefined) return { reason: 'outcome_pending', blocked_by };
  for (const action of actionsOf(facts)) {
    const done = view.get('done', action);
    if (done && now_ms < done.until_ms) return { reason: 'already_done', blocked_by: done.call };
  }
  return undefined;
}
