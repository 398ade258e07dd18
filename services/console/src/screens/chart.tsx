import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { amount, dayAndMinute } from '../format.ts';
import { type Bucket, KINDS, type Tally } from '../state/counts.ts';
import { go, hrefWith } from '../state/route.ts';

const totalOf = ({ allowed, refused, reviewed }: Bucket): number => allowed + refused + reviewed;

/** The least round number that is not below `most`. Its half is whole. */
function ceilingOf(most: number): number {
  const unit = 10 ** Math.floor(Math.log10(Math.max(most - 1, 1)));
  return [2, 4, 6, 8, 10].map((times) => times * unit).find((ceiling) => ceiling >= most) as number;
}

/** The bars are one stop for Tab, and the arrow keys move among them. */
function onKeyDown({ key, currentTarget }: KeyboardEvent): void {
  const bars = [...((currentTarget as Element).parentElement?.querySelectorAll('button') ?? [])];
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (step) bars[bars.indexOf(currentTarget as HTMLButtonElement) + step]?.focus();
}

export function Chart({ tally: { buckets, since_ms, step_ms } }: { tally: Tally }): JSX.Element {
  const [pointed, point] = useState<number>();
  const ceiling = ceilingOf(Math.max(...buckets.map(totalOf)));
  const newest = buckets.findLastIndex(totalOf);
  const startOf = (index: number): string => new Date(since_ms + index * step_ms).toISOString();
  const describe = (index: number): string =>
    `${dayAndMinute(startOf(index))}: ${KINDS.map((kind) => `${amount(buckets[index]?.[kind] ?? 0)} ${kind}`).join(', ')}`;
  return (
    <div class="chart">
      <div class="scale" aria-hidden="true">
        <span>{amount(ceiling)}</span>
        <span>{amount(ceiling / 2)}</span>
        <span>0</span>
      </div>
      <div class="bars">
        {buckets.map((bucket, index) =>
          totalOf(bucket) === 0 ? (
            <span key={startOf(index)} />
          ) : (
            <button
              key={startOf(index)}
              type="button"
              aria-label={describe(index)}
              tabIndex={index === newest ? 0 : -1}
              onKeyDown={onKeyDown}
              onFocus={() => point(index)}
              onBlur={() => point(undefined)}
              onPointerEnter={() => point(index)}
              onPointerLeave={() => point(undefined)}
              onClick={() => go(hrefWith({ since: startOf(index), until: startOf(index + 1), after: undefined }))}
            >
              {KINDS.filter((kind) => bucket[kind] > 0).map((kind) => (
                <span key={kind} class={kind} style={{ height: `${(100 * bucket[kind]) / ceiling}%` }} />
              ))}
            </button>
          ),
        )}
      </div>
      <div class="axis" aria-hidden="true">
        {pointed === undefined ? (
          <>
            <span>{dayAndMinute(since_ms)}</span>
            <span>{newest === -1 && 'No calls in this period'}</span>
            <span>now</span>
          </>
        ) : (
          <strong>{describe(pointed)}</strong>
        )}
      </div>
    </div>
  );
}
