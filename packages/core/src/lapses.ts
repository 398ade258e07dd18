// What time ends is also recorded as an event, so that the log says so. The end of a restriction is never recorded.

import type { CallState, EventBody, Facts } from '@permit/contracts';
import { timeSince } from './clock.ts';
import { holdingsOf, mayHaveExpired } from './holdings.ts';
import { isRead } from './match-call.ts';
import { isWaiting } from './reviews.ts';
import { type CallRow, type CardRow, chainOf, isDue, must, type TaskRow, type View } from './state.ts';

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

const hasRunOut = (view: View, row: CardRow | TaskRow, now_ms: number): boolean =>
  isDue(row, timeSince(view, ((row as CardRow).replaced ?? row).seq, now_ms));

export function lapseOf(view: View, table: TimedTable, id: string, now_ms: number): EventBody[] {
  if (table === 'calls') return lapseOfCall(view.get(table, id), now_ms);
  const row = view.get(table, id);
  if (!row || !hasRunOut(view, row, now_ms)) return [];
  return [table === 'tasks' ? { type: 'task.expired', task: id } : { type: 'card.expired', card: id }];
}

/** The task and the cards behind a call that have run out since they were last looked at. */
export function lapsedRights(view: View, { subject, task }: Facts, now_ms: number): EventBody[] {
  const events = task === undefined ? [] : lapseOf(view, 'tasks', task, now_ms);
  let seen: Set<string> | undefined;
  for (const holding of subject === undefined ? [] : holdingsOf(view, subject, task)) {
    if (!mayHaveExpired(view, holding, now_ms)) continue;
    for (const id of holding.live) {
      for (const row of chainOf(view, must(view, 'cards', id))) {
        if (!hasRunOut(view, row, now_ms) || seen?.has(row.card.id)) continue;
        seen = (seen ?? new Set<string>()).add(row.card.id);
        events.push({ type: 'card.expired', card: row.card.id });
      }
    }
  }
  // The rest are recorded by later calls, and one append stays small.
  return events.slice(0, 256);
}
