import type { Counts, Reason, RequestOptions } from '@permit/contracts';
import { api } from './api.ts';
import { now } from './head.ts';
import type { Search } from './route.ts';

export const KINDS = ['allowed', 'refused', 'reviewed'] as const;
export type Bucket = Record<(typeof KINDS)[number], number>;

export interface Period {
  step_s: number;
  buckets: number;
  words: string;
}

export const PERIODS: Record<string, Period> = {
  '1h': { step_s: 60, buckets: 60, words: 'hour' },
  '6h': { step_s: 360, buckets: 60, words: '6 hours' },
  '24h': { step_s: 1800, buckets: 48, words: '24 hours' },
  '7d': { step_s: 10_800, buckets: 56, words: '7 days' },
  '30d': { step_s: 43_200, buckets: 60, words: '30 days' },
};

export interface Tally {
  since_ms: number;
  step_ms: number;
  buckets: Bucket[];
  reasons: Partial<Record<Reason, number>>;
  /** It has counted up to this event. */
  seq: number;
}

/** Until the period moves on by a bucket, only calls that are newer than the last tally are counted. */
export async function count(
  { step_s, buckets }: Period,
  filter: Search,
  options: RequestOptions,
  last?: Tally,
): Promise<Tally> {
  const step_ms = step_s * 1000;
  const since_ms = (Math.floor(now() / step_ms) - buckets + 1) * step_ms;
  const empty = Array.from({ length: buckets }, () => ({ allowed: 0, refused: 0, reviewed: 0 }));
  const tally: Tally =
    last?.since_ms === since_ms ? structuredClone(last) : { since_ms, step_ms, buckets: empty, reasons: {}, seq: 0 };
  const params = { ...filter, since: new Date(since_ms).toISOString(), step: `${step_s}s`, above: tally.seq };
  for (let after: number | null | undefined; after !== null; ) {
    const page: Counts = await api.counts({ ...params, after }, options);
    for (const counts of page.buckets) {
      const bucket = tally.buckets[(Date.parse(counts.at) - since_ms) / step_ms];
      if (bucket) for (const kind of KINDS) bucket[kind] += counts[kind];
    }
    for (const { reason, count } of page.reasons) tally.reasons[reason] = (tally.reasons[reason] ?? 0) + count;
    tally.seq = Math.max(tally.seq, page.seq);
    after = page.next;
  }
  return tally;
}
