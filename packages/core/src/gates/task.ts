import { holdingKey, isDue } from '../state.ts';
import type { Attempt, Refused } from './attempt.ts';

export function taskGate({ view, facts, now_ms }: Attempt): Refused | undefined {
  if (facts.task === undefined) return undefined;
  const row = view.get('tasks', facts.task);
  // The task's own subject has a holding in it, and so has each delegate.
  if (!row || !view.get('holdings', holdingKey(facts.subject ?? '', facts.task))) return { reason: 'task_unknown' };
  if (row.state === 'closed') return { reason: 'task_closed' };
  return row.state === 'expired' || isDue(row, now_ms) ? { reason: 'task_expired' } : undefined;
}
