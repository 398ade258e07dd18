import { setImmediate } from 'node:timers/promises';

/** A small seeded generator, so that one number replays a whole run. */
export function randomOf(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    const mixed = Math.imul(state ^ (state >>> 15), 0x85ebca6b);
    return ((mixed ^ (mixed >>> 13)) >>> 0) / 2 ** 32;
  };
  const below = (bound) => Math.floor(next() * bound);
  return { below, chance: (odds) => next() < odds, pick: (items) => items[below(items.length)] };
}

/** Simulated time. One sleeper wakes at a time, and runs until it sleeps again. */
export class Scheduler {
  now_ms = 0;
  #sleepers = [];
  #outside = new Set();

  sleep(ms) {
    return new Promise((wake) => {
      const at = this.now_ms + ms;
      this.#sleepers.splice(this.#sleepers.findLastIndex((other) => other.at <= at) + 1, 0, { at, wake });
    });
  }

  /** Nobody wakes until this real work is over. */
  waitFor(work) {
    this.#outside.add(work);
    return work.finally(() => this.#outside.delete(work));
  }

  async #settle() {
    do await setImmediate();
    while (this.#outside.size > 0);
  }

  /** Runs until nothing is left to wake, and fails if `work` is still waiting then. */
  async run(work) {
    let ended = false;
    const result = work.finally(() => {
      ended = true;
    });
    result.catch(() => {});
    for (await this.#settle(); this.#sleepers.length > 0; await this.#settle()) {
      const { at, wake } = this.#sleepers.shift();
      this.now_ms = at;
      wake();
    }
    if (!ended) throw new Error('A request was never answered.');
    return result;
  }
}
