import PQueue from 'p-queue';

const AT_ONCE = 16;

/** Runs jobs a few at a time in each lane, so that a dead destination holds up only its own. */
export class Lanes {
  readonly #lanes = new Map<string, PQueue>();
  readonly #taken = new Set<string>();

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
    const lane =
      this.#lanes.get(name) ?? new PQueue({ concurrency: AT_ONCE }).on('idle', () => this.#lanes.delete(name));
    this.#lanes.set(name, lane);
    void lane.add(() => work().finally(() => this.#taken.delete(job)));
  }

  dropWaiting(): void {
    for (const lane of this.#lanes.values()) lane.clear();
  }

  /** A job may add others, in any lane. */
  async idle(): Promise<void> {
    while (this.#lanes.size > 0) await Promise.all(Array.from(this.#lanes.values(), (lane) => lane.onIdle()));
  }
}
