import { setTimeout as sleep } from 'node:timers/promises';

const BUSY_UTILIZATION = 0.5;
const BUSY_REST_PER_STEP = 50;
/** A step that takes longer has spent the rest waiting, for the store or behind the steps of other tenants. */
const MOST_STEP_MS = 20;

/** Shared by all that goes on in the background, as the thread is. */
let restingUntil_ms = 0;

/** The steps of background work, with a pause after each. While the thread is busy, they get a fiftieth of its time. */
export async function* paced<Step>(
  steps: Iterable<Step> | AsyncIterable<Step>,
  pause_ms: number,
): AsyncGenerator<Step> {
  let started_ms = performance.now();
  for await (const step of steps) {
    const took_ms = Math.min(performance.now() - started_ms, MOST_STEP_MS);
    const before = performance.eventLoopUtilization();
    await sleep(pause_ms, undefined, { ref: false });
    if (performance.eventLoopUtilization(before).utilization > BUSY_UTILIZATION) {
      const now_ms = performance.now();
      restingUntil_ms = Math.max(restingUntil_ms, now_ms) + BUSY_REST_PER_STEP * took_ms;
      await sleep(restingUntil_ms - now_ms, undefined, { ref: false });
    }
    yield step;
    started_ms = performance.now();
  }
}
