import { effectClass, type Facts, isTarget, LIMITS, sameAction } from '@permit/contracts';
import { toolOf, type View } from '../state.ts';
import type { Attempt, Refused } from './attempt.ts';

export const isRead = (facts: Facts): boolean => effectClass(facts.effect ?? '') === 'read';

/** Whether running this call twice could do harm. */
export const isGuarded = (view: View, facts: Facts): boolean => !isRead(facts) && !toolOf(view, facts)?.repeatable;

/** Links are left out: they belong to the wording, which changes when an agent tries again. */
export function flightKey({ subject, tool, items }: Facts): string {
  const targets = items
    .filter((fact) => isTarget(fact) && fact.kind !== 'link')
    .map(({ value, rest }) => (rest === undefined ? value : `${value} ${rest}`));
  return JSON.stringify([subject, tool, ...[...new Set(targets)].sort()]);
}

export const actionOf = ({ digest }: Facts): string => digest.slice(0, 32);

export function resultGate({ view, facts, now_ms }: Attempt): Refused | undefined {
  if (!isGuarded(view, facts)) return undefined;
  const flights = view.get('flights', flightKey(facts)) ?? [];
  const pending =
    flights.find(([, digest, unknown_from_ms]) => now_ms >= unknown_from_ms || sameAction(digest, facts.digest)) ??
    (flights.length >= LIMITS.open_calls ? flights[0] : undefined);
  if (pending) return { reason: 'outcome_pending', blocked_by: pending[0] };
  const done = view.get('done', actionOf(facts));
  return done && now_ms < done.until_ms ? { reason: 'already_done', blocked_by: done.call } : undefined;
}
