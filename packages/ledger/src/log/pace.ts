import { setTimeout as sleep } from 'node:timers/promises';

const BUSY_UTILIZATION = 0.5;
const BUSY_REST_PER_STEP = 50;

/** Shared by all that goes on in the background, as the thread is. */
let restingUntil_ms = 0;

/** The steps of background work, with a pause after each. While the thread is busy, they get a fiftieth of its time. */
export async function* paced<Step>(
  steps: Iterable<Step> | AsyncIterable<Step>,
  pause_ms: number,
): AsyncGenerator<Step> {
  let started_ms = performance.now();
  for await (const step of steps) {
    const took_ms = performance.now() - started_ms;
    const before = performance.eventLoopUtilization();
    await sleep(pause_ms, undefined, { ref: false });
    if (performance.eventLoopUtilization(before).utilization > BUSY_UTILIZATION) {
      restingUntil_ms = Math.max(restingUntil_ms, performance.now()) + BUSY_REST_PER_STEP * took_ms;
      await sleep(restingUntil_ms - performance.now(), undefined, { ref: false });
    }
    yield step;
    started_ms = performance.now();
  }
}
