// A read learns its size after it has run, so its result is judged before it is delivered.

import { type Amounts, own } from '@permit/contracts';
import { exceeds, minus } from './amount.ts';
import { type Headroom, headroom, type Moment } from './budget.ts';
import { needsOfOthers } from './gates/approval.ts';
import { countKey } from './gates/guardrail.ts';
import { matchGuardrails } from './guardrails.ts';
import { subjectsBehind } from './holdings.ts';
import { type CallRow, chainOf, chargeOf, must, type View } from './state.ts';
import { unitAbove } from './units.ts';

/** What is left in the guardrails' counts that the call is in. A person's approval has lifted those that only ask. */
function guardrailHeadroom(view: View, { verdict }: CallRow, approved: boolean): Headroom[] {
  return (verdict.counts ?? []).flatMap((count) => {
    const [of, , unit] = count;
    const { guardrail, revoked } = must(view, 'guardrails', of);
    const max = own(guardrail.limit, unit)?.max;
    if (revoked || max === undefined || (approved && guardrail.then === 'review')) return [];
    return { of, unit, left: minus(max, view.get('counts', countKey(count))?.used ?? '0') };
  });
}

/** Whether the result is more than some limit has left, or more than some rule lets by without a person. */
export function outgrows(view: View, call: CallRow, charged: Amounts, moment: Moment): boolean {
  const chain = chainOf(view, must(view, 'cards', call.verdict.card as string));
  const approved = call.review?.verdict === 'approved';
  const growth = (unit: string): string => minus(own(charged, unit) ?? '0', own(chargeOf(call), unit) ?? '0');
  const limits = headroom(view, chain, moment).concat(guardrailHeadroom(view, call, approved));
  if (limits.some(({ unit, left }) => exceeds(growth(unit), '0') && exceeds(growth(unit), left))) return true;
  if (!approved && chain.some(({ card }) => unitAbove(card.requires_human_above, charged))) return true;

  const attempt = { view, facts: { ...call.facts, quantities: charged }, by: call.by, ...moment };
  const subjects = subjectsBehind(view, call.facts.subject as string, call.facts.task, moment.now_ms);
  if (!approved && needsOfOthers(attempt, subjects, chain).some(({ cause }) => cause === 'threshold')) return true;
  const matched = matchGuardrails(attempt, subjects)?.guardrails ?? [];
  return matched.some(({ guardrail: { when, limit, then } }) => when.above && !limit && (then === 'deny' || !approved));
}
