import { closeSync, openSync, rmSync, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { LEASE_MS } from '../lease.ts';

/**
 * SQLite's lock is not fair: a busy writer takes it again before a waiter wakes. So a waiter takes a lease, which is a
 * file, and every other process holds back while it is there.
 */
export class Lease {
  readonly #path: string;
  #held = false;

  constructor(path: string) {
    this.#path = path;
  }

  get held(): boolean {
    return this.#held;
  }

  #isTaken(): boolean {
    const file = statSync(this.#path, { throwIfNoEntry: false });
    if (!file) return false;
    if (Math.abs(Date.now() - file.mtimeMs) < LEASE_MS) return true;
    rmSync(this.#path, { force: true });
    return false;
  }

  #acquire(): boolean {
    if (this.#isTaken()) return false;
    try {
      closeSync(openSync(this.#path, 'wx', 0o600));
      return true;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
      throw error;
    }
  }

  /** Resolves when no other process has the lease, or when waiting has cost as much as a dead one would. */
  async yieldToOthers(): Promise<void> {
    const end = performance.now() + LEASE_MS;
    while (!this.#held && this.#isTaken() && performance.now() < end) await sleep(1);
  }

  async take<T>(work: () => Promise<T>): Promise<T> {
    const end = performance.now() + LEASE_MS;
    while (!this.#acquire()) {
      if (performance.now() > end) return work();
      await sleep(1);
    }
    this.#held = true;
    try {
      return await work();
    } finally {
      this.#held = false;
      rmSync(this.#path, { force: true });
    }
  }
}
