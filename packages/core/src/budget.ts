import { type Amount, type Amounts, type Limit, own } from '@permit/contracts';
import { DateTime } from 'luxon';
import { exceeds, larger, minus, plus } from './amount.ts';
import type { CardRow, Meter, State, View } from './state.ts';

/** Counted on every card. Other units are counted only where they are limited. */
export const STANDARD_UNITS = ['calls', 'bytes', 'amount'];

/** The calendar is slow, and nearly every call falls in the same window as the one before. */
const lastWindows = new Map<string, [start_ms: number, end_ms: number]>();

/** A week starts on Monday. */
export function windowEnd({ per, zone = 'UTC' }: Limit, now_ms: number): number | undefined {
  if (!per) return undefined;
  const last = lastWindows.get(per + zone);
  if (last && last[0] <= now_ms && now_ms < last[1]) return last[1];
  const start = DateTime.fromMillis(now_ms, { zone }).startOf(per);
  const end = start.plus({ [per]: 1 });
  // Where summer time skips midnight, a day starts at one o'clock and the next day does not.
  const end_ms = (per === 'minute' || per === 'hour' ? end : end.startOf(per)).toMillis();
  lastWindows.set(per + zone, [start.toMillis(), end_ms]);
  return end_ms;
}

/** A time, and the version of the rules in force at it. By default they are this release's. */
export interface Moment {
  now_ms: number;
  rules?: number;
}

const windowKey = (card: string, unit: string, resets_ms?: number): string => `${card}\n${unit}\n${resets_ms ?? ''}`;

/** What was counted in the window of this moment. Every window is kept, so a clock that moves finds what was spent there. */
export function meterAt(view: View, { card }: CardRow, unit: string, { now_ms, rules }: Moment): Meter {
  const meter = own(view.get('meters', card.id), unit);
  // Under rules 1, a meter only ever moved on to a later window.
  if (rules === 1 && meter?.resets_ms !== undefined && now_ms < meter.resets_ms) return meter;
  const limit = own(card.limit, unit);
  const resets_ms = limit && windowEnd(limit, now_ms);
  if (meter && meter.resets_ms === resets_ms) return meter;
  return (meter && view.get('counts', windowKey(card.id, unit, resets_ms))) ?? { used: '0', resets_ms };
}

export interface Headroom {
  /** The card or the guardrail that has the limit. */
  of: string;
  unit: string;
  /** Below zero after an overrun. */
  left: Amount;
  resets_ms?: number;
}

/** What is left of each limit along a chain of cards. */
export function headroom(view: View, chain: CardRow[], moment: Moment): Headroom[] {
  const all: Headroom[] = [];
  for (const row of chain) {
    for (const unit of Object.keys(row.card.limit)) {
      const { used, resets_ms } = meterAt(view, row, unit, moment);
      all.push({ of: row.card.id, unit, left: minus((row.card.limit[unit] as Limit).max, used), resets_ms });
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

export interface Charge extends Moment {
  /** Below zero to give back. */
  change: Amounts;
  seq: number;
  /** The event that made the reservation. */
  reserved: { seq: number; at: string };
}

export function charge(state: State, chain: CardRow[], charging: Charge): void {
  const { change, seq, reserved, rules } = charging;
  for (const row of chain) {
    const meters = { ...state.get('meters', row.card.id) };
    for (const unit of Object.keys(change)) {
      if (!STANDARD_UNITS.includes(unit) && !own(row.card.limit, unit)) continue;
      const amount = change[unit] as Amount;
      const givesBack = amount.startsWith('-');
      // It goes back to the window that it was reserved in. Under rules 1, only while that was the present one.
      const moment = givesBack && rules !== 1 ? { now_ms: Date.parse(reserved.at) } : charging;
      const { used, resets_ms, since_seq = seq } = meterAt(state, row, unit, moment);
      if (givesBack && since_seq > reserved.seq) continue;
      const left = own(meters, unit);
      if (left && left.resets_ms !== resets_ms) state.set('counts', windowKey(row.card.id, unit, left.resets_ms), left);
      meters[unit] = { used: plus(used, amount), resets_ms, since_seq };
    }
    state.set('meters', row.card.id, meters);
  }
}
