import { isOver } from '../clock.ts';
import { cardsOf } from '../holdings.ts';
import { sameName } from '../names.ts';
import { holdingKey, type TaskRow, type View } from '../state.ts';
import type { Attempt, Refused } from './attempt.ts';

export const taskStateAt = (view: View, row: TaskRow, now_ms: number): TaskRow['state'] =>
  row.state === 'open' && isOver(view, row, row.due_ms as number, now_ms) ? 'expired' : row.state;

/** A task is its actor's, and that of whoever was allowed something in it. */
function isWithin({ view, facts: { subject = '' }, rules }: Attempt, { task }: TaskRow): boolean {
  if (task.subject === subject) return true;
  const holding = view.get('holdings', holdingKey(subject, task.id));
  if (rules !== 1) return (holding?.live[0] ?? holding?.ended[0]) !== undefined || sameName(task.subject, subject);
  // Under rules 1 a deny card let its subject in too, and two Unicode forms of a subject were two subjects.
  const cards = [...cardsOf(view, subject, task.id, 'live'), ...cardsOf(view, subject, task.id, 'ended')];
  const within = cards.filter(({ card }) => card.task === task.id);
  return holding !== undefined && (within.length === 0 || within.some(({ card }) => card.subject === subject));
}

export function taskGate(attempt: Attempt): Refused | undefined {
  const { view, facts, now_ms } = attempt;
  if (facts.task === undefined) return undefined;
  const row = view.get('tasks', facts.task);
  if (!row || !isWithin(attempt, row)) return { reason: 'task_unknown' };
  const state = taskStateAt(view, row, now_ms);
  return state === 'open' ? undefined : { reason: `task_${state}` };
}
