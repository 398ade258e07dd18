import type { JSX } from 'preact';
import { fullTime, shortTime, span } from '../format.ts';
import { clock, now } from '../state/head.ts';

const SOON_MS = 5 * 60_000;

export function Time({ at }: { at: string }): JSX.Element {
  return (
    <time dateTime={at} title={at}>
      {shortTime(at, now())}
    </time>
  );
}

export function TimeLeft({ until }: { until: string }): JSX.Element {
  const left_ms = Date.parse(until) - clock.value;
  return (
    <time dateTime={until} title={fullTime(until)} class={left_ms < SOON_MS ? 'soon' : undefined}>
      {left_ms > 0 ? `${span(left_ms)} left` : 'No time left'}
    </time>
  );
}

export function TimeAgo({ at }: { at: string }): JSX.Element {
  return (
    <time dateTime={at} title={fullTime(at)}>
      {span(clock.value - Date.parse(at))} ago
    </time>
  );
}
