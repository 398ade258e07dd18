import { randomUUID } from 'node:crypto';
import { setTimeout, setImmediate as tick } from 'node:timers/promises';
import type { Store } from '@permit/store';
import type { Keyring } from './keyring.ts';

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

/** What a node is made of. */
export interface NodeParts {
  store: Store;
  keyring: Keyring;
  runtime: Runtime;
  /** The data folder. Without one, the projection is in memory and there is no watermark. */
  folder?: string;
  /** The built `thread.js`. A server has it, and then saves and searches its history on other threads. */
  threadScript?: URL;
  /**
   * A server starts from snapshots, and writes one after so many new events: the fewer once the tenant is idle. Any other
   * process would end before it had folded the log, and so start from the snapshot each time.
   */
  snapshots?: { idle_events: number; busy_events: number };
  warn(message: string): void;
}
