import { type Facts, isFetch, own, timeOf } from '@permit/contracts';
import { exceeds } from '../amount.ts';
import { type Headroom, headroom, remainingOf } from '../budget.ts';
import type { CardGate } from './attempt.ts';

function isShort({ unit, left }: Headroom, facts: Facts): boolean {
  const wanted = unit === 'calls' ? '1' : own(facts.quantities, unit);
  if (wanted !== undefined) return exceeds(wanted, left);
  // A fetch learns its size afterwards, and with nothing left there is no size that would fit.
  return unit === 'bytes' && !exceeds(left, '0') && isFetch(facts.effect);
}

export const limitGate: CardGate = ({ view, facts, now_ms }, chain) => {
  const all = headroom(view, chain, now_ms);
  const short = all.filter((limit) => isShort(limit, facts));
  if (short.length === 0) return undefined;
  // The limit that lasts longest says when to come back.
  const worst = short.reduce((one, other) =>
    (other.resets_ms ?? Infinity) > (one.resets_ms ?? Infinity) ? other : one,
  );
  return {
    reason: 'limit_exceeded',
    field: worst.unit,
    remaining: remainingOf(all),
    ...(worst.resets_ms !== undefined && { resets_at: timeOf(worst.resets_ms) }),
    ...(worst.card !== chain[0]?.card.id && { refused_by: worst.card }),
  };
};
