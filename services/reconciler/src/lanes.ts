const AT_ONCE = 16;

/** Runs jobs a few at a time in each lane, so that a dead destination holds up only its own. */
export class Lanes {
  readonly #lanes = new Map<string, { waiting: (() => Promise<void>)[]; running: number }>();
  readonly #taken = new Set<string>();
  readonly #workers = new Set<Promise<void>>();

  /** How many jobs wait or run. */
  get size(): number {
    return this.#taken.size;
  }

  has(job: string): boolean {
    return this.#taken.has(job);
  }

  /** A job that is already waiting or running is not added again. `work` must not throw. */
  add(name: string, job: string, work: () => Promise<void>): void {
    if (this.#taken.has(job)) return;
    this.#taken.add(job);
    const lane = this.#lanes.get(name) ?? { waiting: [], running: 0 };
    this.#lanes.set(name, lane);
    lane.waiting.push(() => work().finally(() => this.#taken.delete(job)));
    if (lane.running === AT_ONCE) return;

    lane.running++;
    const drain = async (): Promise<void> => {
      for (let next = lane.waiting.shift(); next; next = lane.waiting.shift()) await next();
      if (--lane.running === 0) this.#lanes.delete(name);
    };
    const worker: Promise<void> = drain().finally(() => this.#workers.delete(worker));
    this.#workers.add(worker);
  }

  dropWaiting(): void {
    for (const lane of this.#lanes.values()) lane.waiting.length = 0;
  }

  async idle(): Promise<void> {
    while (this.#workers.size > 0) await Promise.all(this.#workers);
  }
}
