import type { Quantities } from '@permit/contracts';

const numbers = new Intl.NumberFormat(undefined, { maximumFractionDigits: 20 });
const times = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium', hourCycle: 'h23' });
const days = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric' });
const minutes = new Intl.DateTimeFormat(undefined, { timeStyle: 'short', hourCycle: 'h23' });
const moments = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium', hourCycle: 'h23' });

/** An amount that came as a string has more digits than a double holds, and keeps them all. */
export const amount = (value: number | string): string => numbers.format(value as number);
export const counted = (count: number, noun: string): string => `${amount(count)} ${noun}${count === 1 ? '' : 's'}`;

export const quantities = (given: Quantities): string =>
  Object.entries(given)
    .map(([unit, value]) => `${unit} ${amount(value)}`)
    .join(', ');

export const fullTime = (at: string | number): string => moments.format(new Date(at));
export const dayAndMinute = (at: string | number): string =>
  `${days.format(new Date(at))}, ${minutes.format(new Date(at))}`;

export const shortTime = (at: string | number, now_ms: number): string =>
  new Date(at).toDateString() === new Date(now_ms).toDateString() ? times.format(new Date(at)) : dayAndMinute(at);

export function span(time_ms: number): string {
  const seconds = Math.max(0, Math.floor(time_ms / 1000));
  const [inMinutes, inHours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  if (seconds < 60) return `${seconds} s`;
  if (inMinutes < 60) return `${inMinutes} min`;
  return inHours < 48 ? `${inHours} h ${inMinutes % 60} min` : `${amount(Math.floor(inHours / 24))} days`;
}
