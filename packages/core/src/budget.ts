import { type Amount, type Amounts, type Limit, own } from '@permit/contracts';
import { DateTime } from 'luxon';
import { exceeds, larger, minus, plus } from './amount.ts';
import type { CardRow, Meter, State, View } from './state.ts';

/** Counted on every card. Other units are counted only where they are limited. */
export const STANDARD_UNITS = ['calls', 'bytes', 'amount'];

function windowEnd({ per, zone = 'UTC' }: Limit, now_ms: number): number | undefined {
  if (!per) return undefined;
  const start = DateTime.fromMillis(now_ms, { zone }).startOf(per);
  const end = start.plus({ [per]: 1 });
  // Where summer time skips midnight, a day starts at one o'clock and the next day does not.
  return (per === 'day' || per === 'month' ? end.startOf(per) : end).toMillis();
}

/** A meter as of now. It only ever moves on to a later window, so a clock that steps back reopens nothing. */
export function meterAt(view: View, { card }: CardRow, unit: string, now_ms: number): Meter {
  const meter = own(view.get('meters', card.id), unit);
  if (meter && (meter.resets_ms === undefined || now_ms < meter.resets_ms)) return meter;
  const limit = own(card.limit, unit);
  const resets_ms = limit && windowEnd(limit, now_ms);
  return resets_ms === undefined ? { used: '0' } : { used: '0', resets_ms };
}

export interface Headroom {
  card: string;
  unit: string;
  /** Below zero after an overrun. */
  left: Amount;
  resets_ms?: number;
}

/** What is left of each limit along a chain of cards. */
export function headroom(view: View, chain: CardRow[], now_ms: number): Headroom[] {
  const all: Headroom[] = [];
  for (const row of chain) {
    for (const unit of Object.keys(row.card.limit)) {
      const { used, resets_ms } = meterAt(view, row, unit, now_ms);
      all.push({ card: row.card.id, unit, left: minus((row.card.limit[unit] as Limit).max, used), resets_ms });
    }
  }
  return all;
}

/** The least that is left of each unit. */
export function remainingOf(all: Headroom[]): Amounts {
  const remaining: Amounts = {};
  for (const { unit, left } of all) {
    const least = own(remaining, unit);
    if (least === undefined || exceeds(least, left)) remaining[unit] = larger(left, '0');
  }
  return remaining;
}

export interface Charge {
  /** Below zero to give back. */
  change: Amounts;
  seq: number;
  now_ms: number;
  /** The event that made the reservation. */
  reserved_seq: number;
}

export function charge(state: State, chain: CardRow[], { change, seq, now_ms, reserved_seq }: Charge): void {
  for (const row of chain) {
    const meters = { ...state.get('meters', row.card.id) };
    for (const unit of Object.keys(change)) {
      if (!STANDARD_UNITS.includes(unit) && !own(row.card.limit, unit)) continue;
      const amount = change[unit] as Amount;
      const { used, resets_ms, since_seq = seq } = meterAt(state, row, unit, now_ms);
      if (resets_ms === undefined) meters[unit] = { used: plus(used, amount) };
      // What an earlier window reserved is not given back to this one.
      else if (!amount.startsWith('-') || since_seq <= reserved_seq) {
        meters[unit] = { used: plus(used, amount), resets_ms, since_seq };
      }
    }
    state.set('meters', row.card.id, meters);
  }
}
