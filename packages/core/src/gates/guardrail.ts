import { type Count, type Fact, type Facts, type Guardrail, isFetch, LIMITS, timeOf } from '@permit/contracts';
import { minus } from '../amount.ts';
import { type Headroom, windowEnd } from '../budget.ts';
import { matchGuardrails } from '../guardrails.ts';
import { unstatedUnit } from '../match-call.ts';
import { showTarget } from '../remembered.ts';
import { typeOf } from '../scope/match.ts';
import { hostOf } from '../scope/overlap.ts';
import { foldCase } from '../scope/paths.ts';
import type { View } from '../state.ts';
import { hasUnit } from '../units.ts';
import type { Need } from './approval.ts';
import type { Attempt, Refused } from './attempt.ts';
import { otherCurrencies, shortfall } from './limit.ts';

/** What the guardrails make of a call that none of them refuses. */
export interface Passage {
  needs: Need[];
  counts?: Count[];
  marks?: string[];
}

export const countKey = ([guardrail, each, unit, resets_at]: Count): string =>
  `${guardrail}\n${each}\n${unit}\n${resets_at}`;

/** Another spelling of a target must not open a count of its own. */
export const countedAs = (fact: Fact): string =>
  fact.kind === 'url' || fact.kind === 'link' ? hostOf(fact.value) : foldCase(showTarget(fact));

/** Whose counts the call is charged to. A delegate's call is also charged to those who delegated to it. */
function ownersOf({ each }: Guardrail, facts: Facts, subjects: string[]): string[] {
  if (each === undefined) return [''];
  if (each === 'subject') return subjects;
  if (each === 'task') return facts.task === undefined ? [] : [facts.task];
  return [...new Set(facts.items.filter((fact) => typeOf(fact) === each).map(countedAs))];
}

/** What is left in each of one owner's counts. */
export function countsOf(
  view: View,
  { name, limit = {} }: Guardrail,
  owner: string,
  now_ms: number,
): [Count, Headroom][] {
  return Object.entries(limit).map(([unit, bound]) => {
    const resets_ms = windowEnd(bound, now_ms);
    const count: Count = [name, owner, unit, resets_ms === undefined ? '' : timeOf(resets_ms)];
    const left = minus(bound.max, view.get('counts', countKey(count))?.used ?? '0');
    return [count, { of: name, unit, left, resets_ms }];
  });
}

/** Why the guardrail acts on a call that it matches, if it does. The call's counts are added to `counts`. */
function objection(
  { view, facts, now_ms }: Attempt,
  subjects: string[],
  guardrail: Guardrail,
  counts: Count[],
): Refused | undefined {
  const { name, limit, each } = guardrail;
  if (!limit) return { reason: 'guardrail_denied' };
  const owners = ownersOf(guardrail, facts, subjects);
  const all = otherCurrencies(name, limit, facts);
  for (const owner of owners) {
    for (const [count, headroom] of countsOf(view, guardrail, owner, now_ms)) {
      const { unit } = headroom;
      // A call in another currency is no part of this count.
      if (hasUnit(facts.quantities, unit) && !Object.hasOwn(facts.quantities as object, unit)) continue;
      counts.push(count);
      all.push(headroom);
    }
  }
  // A fetch is charged its size afterwards, as on a card.
  const { bytes: _, ...others } = limit;
  const lacking = owners.length === 0 ? each : unstatedUnit(isFetch(facts.effect) ? others : limit, facts);
  return lacking === undefined ? shortfall(all, facts)?.[0] : { reason: 'limit_exceeded', field: lacking };
}

/** For how long a refusal holds, as text that sorts: until a window ends, until a limit is raised, or for good. */
const lastsUntil = ({ reason, resets_at = 'raised' }: Refused): string =>
  reason === 'guardrail_denied' ? 'revoked' : resets_at;

/** `subjects` are the call's own, then those that delegated to it. A guardrail that denies outweighs any that asks. */
export function guardrailGate(attempt: Attempt, subjects: string[]): Refused | Passage | undefined {
  const matched = matchGuardrails(attempt, subjects);
  if (!matched) return undefined;
  const needs: Need[] = [];
  const counts: Count[] = [];
  let refusal: Refused | undefined;
  for (const { guardrail } of matched.guardrails) {
    const { name, then, approvers } = guardrail;
    const refused = objection(attempt, subjects, guardrail, counts);
    if (counts.length > LIMITS.counts) return { reason: 'guardrail_denied', guardrail: name, field: 'counts' };
    if (refused && then === 'review')
      needs.push({ cause: 'guardrail', guardrail: name, field: refused.field, approvers });
    // The refusal that lasts longest speaks, so that nobody is told to wait in vain.
    else if (refused && (!refusal || lastsUntil(refused) > lastsUntil(refusal)))
      refusal = { ...refused, guardrail: name };
  }
  const { marks } = matched;
  return (
    refusal ?? { needs, counts: counts.length > 0 ? counts : undefined, marks: marks.length > 0 ? marks : undefined }
  );
}
