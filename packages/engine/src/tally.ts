import { REASONS, type Reason } from '@permit/contracts';

export const COMMIT_BOUNDS_SECONDS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10];

/** What this node has done for one tenant since it started. Plain numbers, so that counting costs a decision nothing. */
export class Tally {
  readonly decisions = Object.fromEntries(REASONS.map((reason) => [reason, 0])) as Record<Reason, number>;
  /** The decisions that named a guardrail. */
  readonly guardrails = { deny: 0, review: 0 };
  /** For each bound, the commits that took longer than the one before and no longer than it. Then the slower ones. */
  readonly commits = [...COMMIT_BOUNDS_SECONDS, Infinity].map(() => 0);
  commit_seconds = 0;
  /** Batches that were refused because the log could not be read or written, and trial writes that failed after one. */
  failures = 0;
  /** When a batch last failed in the store, and when one was last made durable, by `performance.now()`. */
  failed_ms = -Infinity;
  committed_ms = -Infinity;
  /** Its log was found damaged, and has not been seen sound since. */
  stopped = false;

  committed(seconds: number): void {
    const bound = COMMIT_BOUNDS_SECONDS.findIndex((most) => seconds <= most);
    (this.commits[bound === -1 ? COMMIT_BOUNDS_SECONDS.length : bound] as number)++;
    this.commit_seconds += seconds;
    this.committed_ms = performance.now();
  }
}
