import {
  type CountQuery,
  type Counts,
  durationMs,
  type Facts,
  invalid,
  LIMITS,
  type Reason,
  timeOf,
} from '@permit/contracts';
import type { z } from 'zod';
import type { Context } from '../context.ts';
import { type CountRow, countStretch } from '../projection/count.ts';
import { Matcher } from '../views/filter.ts';

/** What is counted in one go. The node decides calls between slices. */
const SLICE_EVENTS = 4000;
/** How far one page looks before it gives what it has. */
const SPAN_EVENTS = 200_000;

function summed(rows: CountRow[], startOf: (bucket: number) => string): Pick<Counts, 'buckets' | 'reasons'> {
  const buckets = new Map<number, Counts['buckets'][number]>();
  const reasons = new Map<Reason, number>();
  for (const { bucket, reason, count } of rows.toSorted((one, other) => one.bucket - other.bucket)) {
    const counts = buckets.get(bucket) ?? { at: startOf(bucket), allowed: 0, refused: 0, reviewed: 0 };
    counts[reason === 'allowed' ? reason : reason === 'approval_required' ? 'reviewed' : 'refused'] += count;
    buckets.set(bucket, counts);
    if (reason !== 'allowed') reasons.set(reason, (reasons.get(reason) ?? 0) + count);
  }
  return {
    buckets: [...buckets.values()],
    reasons: [...reasons].map(([reason, count]) => ({ reason, count })).sort((one, other) => other.count - one.count),
  };
}

/**
 * Counts from the newest call backwards, and ends at the first whole slice whose calls all came before `since`. So
 * the cost follows the period that is asked about, and not the length of history.
 */
export async function countCalls(context: Context, filter: z.output<typeof CountQuery>): Promise<Counts> {
  const { head, now_ms } = await context.transact((tx) => ({ head: tx.head.seq, now_ms: tx.now_ms }));
  const { since, until, step, card, after = Infinity, above } = filter;
  const [since_ms, step_ms] = [Date.parse(since), durationMs(step)];
  const last_ms = since_ms + LIMITS.list * step_ms;
  if (!((until === undefined ? now_ms : Date.parse(until)) <= last_ms && step_ms > 0)) {
    throw invalid(`gives more than ${LIMITS.list} buckets. Take a longer step or a shorter period`, 'step');
  }
  const until_ms = until === undefined ? last_ms : Date.parse(until);
  const matcher = new Matcher(filter, context.tenant.secrets);
  const search = { since_ms, until_ms, step_ms, card, mentions: matcher.mentions };
  const withFacts = !matcher.asksOnlyForTime;

  const seq = Math.min(head, after - 1);
  const found: CountRow[] = [];
  let to = seq;
  while (to > above && seq - to < SPAN_EVENTS) {
    const from = Math.max(above, to - SLICE_EVENTS) + 1;
    const { rows, newest_ms } = await context.tenant.search((file) =>
      countStretch(file, { ...search, withFacts, from, to }),
    );
    for (const { facts, ...row } of rows) {
      if (facts === null || matcher.facts(JSON.parse(facts) as Facts)) found.push({ ...row, facts: null });
    }
    to = newest_ms !== undefined && newest_ms < since_ms ? above : from - 1;
  }
  return { ...summed(found, (bucket) => timeOf(since_ms + bucket * step_ms)), seq, next: to > above ? to + 1 : null };
}
