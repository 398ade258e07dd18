import { closeSync, openSync, rmSync, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

/** How long a mark is honoured, in case its maker died. */
const MARK_LIFE_MS = 1000;

/**
 * SQLite's lock is not fair: a busy writer takes it again before a waiter wakes. So a waiter leaves a file as a
 * mark, and every other process holds back while it is there.
 */
export class Turn {
  readonly #path: string;
  #held = false;

  constructor(path: string) {
    this.#path = path;
  }

  get held(): boolean {
    return this.#held;
  }

  #marked(): boolean {
    const mark = statSync(this.#path, { throwIfNoEntry: false });
    if (!mark) return false;
    if (Math.abs(Date.now() - mark.mtimeMs) < MARK_LIFE_MS) return true;
    rmSync(this.#path, { force: true });
    return false;
  }

  #mark(): boolean {
    if (this.#marked()) return false;
    try {
      closeSync(openSync(this.#path, 'wx', 0o600));
      return true;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
      throw error;
    }
  }

  /** Resolves when no other process has the turn, or when waiting has cost as much as a dead one would. */
  async yieldToOthers(): Promise<void> {
    const end = performance.now() + MARK_LIFE_MS;
    while (!this.#held && this.#marked() && performance.now() < end) await sleep(1);
  }

  async take<T>(work: () => Promise<T>): Promise<T> {
    const end = performance.now() + MARK_LIFE_MS;
    while (!this.#mark()) {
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
