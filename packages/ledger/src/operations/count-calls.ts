import {
  type CountQuery,
  type Counts,
  durationMs,
  invalid,
  LIMITS,
  type Page,
  type Reason,
  timeOf,
} from '@permit/contracts';
import type { Count } from '@permit/history';
import type { z } from 'zod';
import type { Context } from '../context.ts';
import { filterOf } from '../views/filter.ts';
import { cardsAskedFor } from './read-cards.ts';

/** How many searches one page adds up before it gives what it has. */
const SEARCHES_PER_PAGE = 4;

function summed(rows: Count[], startOf: (bucket: number) => string): Pick<Counts, 'buckets' | 'reasons'> {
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

/** Counts from the newest call backwards. The cost follows the period that is asked about, not the length of history. */
export async function countCalls(context: Context, filter: z.output<typeof CountQuery>): Promise<Counts> {
  const { head, now_ms } = await context.transact((tx) => ({ head: tx.head.seq, now_ms: tx.now_ms }));
  const { since, until, step, after = Infinity, above } = filter;
  const [since_ms, step_ms] = [Date.parse(since), durationMs(step)];
  const last_ms = since_ms + LIMITS.list * step_ms;
  if (!((until === undefined ? now_ms : Date.parse(until)) <= last_ms && step_ms > 0)) {
    throw invalid(`gives more than ${LIMITS.list} buckets. Take a longer step or a shorter period`, 'step');
  }
  const asked = { ...filterOf(filter, context.tenant.secrets), cards: await cardsAskedFor(context, filter) };
  const criteria = { ...asked, since, until: until ?? timeOf(last_ms), step_ms, now_ms };

  const seq = Math.min(head, after - 1);
  const found: Count[] = [];
  let next: number | null = seq + 1;
  for (let searches = 0; next !== null && searches < SEARCHES_PER_PAGE; searches++) {
    const range = { from: above + 1, to: next - 1, newestFirst: true };
    const page: Page<Count> = await context.tenant.search((projection) => projection.search('counts', range, criteria));
    found.push(...page.items);
    next = page.next;
  }
  return { ...summed(found, (bucket) => timeOf(since_ms + bucket * step_ms)), seq, next };
}
