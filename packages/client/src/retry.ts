import { setTimeout as sleep } from 'node:timers/promises';
import { Problem } from '@permit/contracts';

const isPassing = (error: unknown): boolean =>
  error instanceof Problem && ['unavailable', 'overloaded', 'rate_limited'].includes(error.code);

function within<T>(promise: Promise<T>, ms: number): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Problem('unavailable', 'The ledger did not answer in time.')), ms);
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Tries until `deadline_ms` has passed. Only for requests that do no harm when they arrive twice. */
export async function retrying<T>(deadline_ms: number, send: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  const end = performance.now() + deadline_ms;
  for (let pause_ms = 25; ; pause_ms = Math.min(2 * pause_ms, 1000)) {
    try {
      // Half of the time is kept back, so that an answer that was lost can be asked for again.
      return await within(send(), Math.min(deadline_ms / 2, end - performance.now()));
    } catch (error) {
      if (!isPassing(error) || performance.now() + pause_ms >= end) throw error;
      await sleep(pause_ms * (0.5 + Math.random() / 2), undefined, { signal });
    }
  }
}
