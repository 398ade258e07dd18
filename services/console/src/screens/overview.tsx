import type { Reason } from '@permit/contracts';
import type { JSX } from 'preact';
import { amount } from '../format.ts';
import { Link } from '../parts/link.tsx';
import { Pending } from '../parts/states.tsx';
import { count, KINDS, PERIODS, type Period, type Tally } from '../state/counts.ts';
import { useQuery } from '../state/query.ts';
import { hrefWith, route, type Search } from '../state/route.ts';
import { REASONS } from '../words.ts';
import { Chart } from './chart.tsx';

const TOP_REASONS = 5;

/** A reviewed call is counted as `approval_required` whatever became of it, so no one filter lists them all. */
function TopReasons({ reasons }: Pick<Tally, 'reasons'>): JSX.Element {
  const top = (Object.entries(reasons) as [Reason, number][]).sort(([, one], [, other]) => other - one);
  if (top.length === 0) return <p class="muted">No call was refused or reviewed in this period.</p>;
  return (
    <ol class="reasons">
      {top.slice(0, TOP_REASONS).map(([reason, calls]) => (
        <li key={reason} title={REASONS[reason]}>
          {reason === 'approval_required' ? (
            <span class="mono">{reason}</span>
          ) : (
            <Link class="mono" href={hrefWith({ reason, after: undefined })}>
              {reason}
            </Link>
          )}
          <span>{amount(calls)}</span>
          <span
            class={reason === 'approval_required' ? 'share reviewed' : 'share refused'}
            style={{ width: `${(100 * calls) / (top[0]?.[1] ?? 1)}%` }}
          />
        </li>
      ))}
    </ol>
  );
}

export function Overview({ filter }: { filter: Search }): JSX.Element {
  const name = Object.keys(PERIODS).find((known) => known === route.value.search.period) ?? '1h';
  const period = PERIODS[name] as Period;
  const query = useQuery<Tally>(['counts', name, filter], (options, last) => count(period, filter, options, last));
  const tally = query.data;
  return (
    <section class="panel overview" aria-label={`Calls in the last ${period.words}`}>
      <div>
        <div class="legend">
          <dl>
            {KINDS.map((kind) => (
              <div key={kind}>
                <dt class={`swatch ${kind}`}>{kind}</dt>
                <dd>{tally ? amount(tally.buckets.reduce((sum, bucket) => sum + bucket[kind], 0)) : '–'}</dd>
              </div>
            ))}
          </dl>
          <nav class="segments" aria-label="Period of the chart">
            {Object.keys(PERIODS).map((choice) => (
              <Link key={choice} href={hrefWith({ period: choice })} current={choice === name}>
                {choice}
              </Link>
            ))}
          </nav>
        </div>
        {tally ? <Chart tally={tally} /> : <Pending query={query} what="the chart" />}
      </div>
      <div class="top">
        <h2>Top reasons</h2>
        {tally && <TopReasons reasons={tally.reasons} />}
      </div>
    </section>
  );
}
