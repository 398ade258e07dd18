// A clock may be wrong in either direction, so a right also ends by the stamps of the events that came after it.

import type { Stamp } from '@permit/contracts';
import type { State, View } from './state.ts';

const MAX_STAMPS = 32;
const DAY_MS = 86_400_000;

let last = { at: '', ms: 0 };

/** The events of one batch all have the same stamp, and parsing it is slow. */
export function msOf(at: string): number {
  if (at !== last.at) last = { at, ms: Date.parse(at) };
  return last.ms;
}

export function noteStamp(state: State, { seq, at }: Stamp): void {
  const at_ms = msOf(at);
  const before = state.get('clock', 'log') ?? [];
  if (before.at(-1)?.[1] === at_ms) return;
  const stamps = before.filter(([, earlier_ms]) => earlier_ms > at_ms);
  stamps.push([seq, at_ms]);
  if (stamps.length > MAX_STAMPS) {
    // The two closest become one, with the later place and the later time, which can only end a right sooner.
    const gaps = stamps.slice(1).map(([, ms], index) => (stamps[index]?.[1] as number) - ms);
    const index = gaps.indexOf(Math.min(...gaps));
    stamps.splice(index, 2, [stamps[index + 1]?.[0] as number, stamps[index]?.[1] as number]);
  }
  state.set('clock', 'log', stamps);
}

/** The stamp of the last event. */
export const logTime = (view: View): number | undefined => view.get('clock', 'log')?.at(-1)?.[1];

/** The latest time that has been read since event `seq`: from the clock now, or by a later event. */
export const timeSince = (view: View, seq: number, now_ms: number): number =>
  Math.max(now_ms, view.get('clock', 'log')?.find(([later]) => later > seq)?.[1] ?? now_ms);

/** Whether the right that an event gave until `ends_ms` cannot be used now. */
export function isOver(view: View, { seq, at }: Stamp, ends_ms: number, now_ms: number): boolean {
  if (timeSince(view, seq, now_ms) >= ends_ms) return true;
  if (ends_ms - now_ms <= DAY_MS || !view.get('clock', 'log')) return false;
  // A right that was given on a clock far ahead would otherwise last until that clock's time came.
  const given_ms = Date.parse(at);
  return given_ms - now_ms > Math.max(DAY_MS, ends_ms - given_ms);
}
