// What time ends is also recorded as an event, so that a clock that steps back revives nothing.

import type { CallState, EventBody, Facts } from '@permit/contracts';
import { isWaiting } from './gates/approval.ts';
import { cardsOf } from './gates/card.ts';
import { isRead } from './gates/result.ts';
import { type CallRow, chainOf, isDue, type View } from './state.ts';

/** A call's state at this time, whether or not its lapse has been recorded yet. */
export function stateAt(call: CallRow, now_ms: number): CallState {
  if (!isDue(call, now_ms)) return call.state;
  return isWaiting(call) ? 'expired' : isRead(call.facts) ? 'errored' : 'unknown';
}

export function lapseOfCall(call: CallRow | undefined, now_ms: number): EventBody[] {
  if (!call || !isDue(call, now_ms)) return [];
  const state = stateAt(call, now_ms);
  if (state !== 'errored' && state !== 'unknown') return [{ type: 'review.expired', call: call.id }];
  return [{ type: 'evidence.recorded', call: call.id, source: 'deadline', status: state, state }];
}

export const TIMED_TABLES = ['tasks', 'cards', 'calls'] as const;
export type TimedTable = (typeof TIMED_TABLES)[number];

export function lapseOf(view: View, table: TimedTable, id: string, now_ms: number): EventBody[] {
  if (table === 'calls') return lapseOfCall(view.get(table, id), now_ms);
  const row = view.get(table, id);
  if (!row || !isDue(row, now_ms)) return [];
  return [table === 'tasks' ? { type: 'task.expired', task: id } : { type: 'card.expired', card: id }];
}

/** The task and the cards behind a call that have run out since they were last looked at. */
export function lapsedRights(view: View, { subject, task }: Facts, now_ms: number): EventBody[] {
  const events = task === undefined ? [] : lapseOf(view, 'tasks', task, now_ms);
  let seen: Set<string> | undefined;
  for (const held of subject === undefined ? [] : cardsOf(view, subject, task, 'live')) {
    for (const row of chainOf(view, held)) {
      if (!isDue(row, now_ms) || seen?.has(row.card.id)) continue;
      seen = (seen ?? new Set<string>()).add(row.card.id);
      events.push({ type: 'card.expired', card: row.card.id });
    }
  }
  // The rest are recorded by later calls, and one append stays small.
  return events.slice(0, 256);
}
