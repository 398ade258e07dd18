import type { Reason } from '@permit/contracts';
import type { ProjectionFile } from './file.ts';

export interface CountSearch {
  from: number;
  to: number;
  since_ms: number;
  until_ms: number;
  step_ms: number;
  card?: string;
  /** Texts that a call's JSON must hold. */
  mentions: string[];
  /** Keeps calls with different facts apart, for the caller to judge. */
  withFacts: boolean;
}

export interface CountRow {
  bucket: number;
  /** That of the call's first answer. */
  reason: Reason;
  facts: string | null;
  count: number;
}

/** Counts the calls of one stretch of the log. Most rows are counted without parsing their JSON. */
export function countStretch(
  { database }: ProjectionFile,
  search: CountSearch,
): { rows: CountRow[]; newest_ms?: number } {
  const { from, to, since_ms, until_ms, step_ms, card = null, mentions, withFacts } = search;
  const rows = database
    .prepare<unknown[], CountRow>(
      `SELECT CAST((at_ms - @since_ms) / @step_ms AS INTEGER) AS bucket,
        CASE WHEN instr(json, '"review":{') AND json -> 'review' IS NOT NULL THEN 'approval_required'
          WHEN state = 'denied' THEN json ->> '$.verdict.reason' ELSE 'allowed' END AS reason,
        ${withFacts ? "json -> 'facts'" : 'NULL'} AS facts, count(*) AS count
      FROM calls NOT INDEXED
      WHERE seq BETWEEN @from AND @to AND state IS NOT NULL AND at_ms >= @since_ms AND at_ms < @until_ms
        ${'AND instr(json, ?) '.repeat(mentions.length)}
        AND (@card IS NULL OR @card = coalesce(json ->> '$.verdict.card', json ->> '$.verdict.refused_by'))
      GROUP BY 1, 2, 3`,
    )
    .all(...mentions, { from, to, since_ms, until_ms, step_ms, card });
  const newest = database.prepare<number[], number | null>('SELECT max(at_ms) FROM calls WHERE seq BETWEEN ? AND ?');
  return { rows, newest_ms: newest.pluck().get(from, to) ?? undefined };
}
