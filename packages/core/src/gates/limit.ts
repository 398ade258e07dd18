import { type Facts, isFetch, type Limit, own, timeOf } from '@permit/contracts';
import { exceeds } from '../amount.ts';
import { type Headroom, headroom, remainingOf } from '../budget.ts';
import { otherCurrency } from '../units.ts';
import type { CardGate, Refused } from './attempt.ts';

function isShort({ unit, left }: Headroom, facts: Facts): boolean {
  const wanted = unit === 'calls' ? '1' : own(facts.quantities, unit);
  if (wanted !== undefined) return exceeds(wanted, left);
  // A fetch learns its size afterwards, and with nothing left there is no size that would fit.
  return unit === 'bytes' && !exceeds(left, '0') && isFetch(facts.effect);
}

/** The refusal, and whose limit it is, if the call does not fit what is left. */
export function shortfall(all: Headroom[], facts: Facts): [Refused, of: string] | undefined {
  const short = all.filter((limit) => isShort(limit, facts));
  if (short.length === 0) return undefined;
  // The limit that lasts longest says when to come back.
  const { of, unit, resets_ms } = short.reduce((one, other) =>
    (other.resets_ms ?? Infinity) > (one.resets_ms ?? Infinity) ? other : one,
  );
  const refused: Refused = { reason: 'limit_exceeded', field: unit, remaining: remainingOf(all) };
  return [resets_ms === undefined ? refused : { ...refused, resets_at: timeOf(resets_ms) }, of];
}

/** Nothing is left of a currency that a limit leaves out. */
export function otherCurrencies(of: string, limit: Record<string, Limit>, facts: Facts): Headroom[] {
  const unit = otherCurrency(limit, facts.quantities);
  return unit === undefined ? [] : [{ of, unit, left: '-1' }];
}

export const limitGate: CardGate = (attempt, chain) => {
  const { view, facts } = attempt;
  const all = headroom(view, chain, attempt);
  if (facts.quantities) for (const { card } of chain) all.push(...otherCurrencies(card.id, card.limit, facts));
  const [refused, card] = shortfall(all, facts) ?? [];
  return refused && card !== chain[0]?.card.id ? { ...refused, refused_by: card } : refused;
};
