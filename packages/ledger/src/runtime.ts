import { randomUUID } from 'node:crypto';
import { setTimeout, setImmediate as tick } from 'node:timers/promises';

/** Time and chance, which a test or a simulation may replace. */
export interface Runtime {
  now(): number;
  /** With 0, resolves once the requests that are ready have been read. */
  sleep(ms: number): Promise<unknown>;
  randomId(): string;
}

export const systemRuntime: Runtime = {
  now: Date.now,
  sleep: (ms) => (ms === 0 ? tick() : setTimeout(ms)),
  randomId: randomUUID,
};
