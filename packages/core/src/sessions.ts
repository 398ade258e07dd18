// A mark says that an allowed call of a session has matched an `after` clause.

import { type Facts, PERIODS } from '@permit/contracts';
import { oneForm } from './names.ts';
import type { State, View } from './state.ts';

/** Where a call's marks are kept, and for how long. */
function sessionOf({ session, task, by_agent, subject = '' }: Facts): [key: string, life_ms: number] {
  if (session !== undefined) return [`session ${session}`, PERIODS.session_mark_ms];
  if (task !== undefined && !by_agent) return [`task ${task}`, PERIODS.session_mark_ms];
  return [`subject ${oneForm(subject)}`, PERIODS.subject_mark_ms];
}

/** A subject's delegates have the marks that it got in any session. */
const forDelegatesOf = (subject: string): string => `delegates ${oneForm(subject)}`;

/** `subjects` are the call's own, then those that delegated to it. */
export function hasMark(view: View, facts: Facts, subjects: string[], mark: string, now_ms: number): boolean {
  const has = (session: string): boolean => now_ms < (view.get('marks', `${mark} ${session}`)?.until_ms ?? -Infinity);
  return has(sessionOf(facts)[0]) || subjects.slice(1).some((subject) => has(forDelegatesOf(subject)));
}

export function setMarks(state: State, facts: Facts, marks: string[], now_ms: number): void {
  const places = [sessionOf(facts), [forDelegatesOf(facts.subject as string), PERIODS.subject_mark_ms] as const];
  for (const mark of marks) {
    for (const [session, life_ms] of places) {
      const key = `${mark} ${session}`;
      state.set('marks', key, { until_ms: Math.max(now_ms + life_ms, state.get('marks', key)?.until_ms ?? 0) });
    }
  }
}
