import { randomUUID } from 'node:crypto';
import { LEASE_MS, pollForLease } from '../lease.ts';
import { eventOf, type Streams, textOf } from './streams.ts';

/** A busy writer that has met no other node looks for a mark this often, not before every append. */
const LOOK_EVERY_MS = 20;

interface State {
  /** Set while this node's mark may be the last event. */
  mark?: { revision: number; at_ms: number };
  lostRace: boolean;
  appended_ms: number;
  looked_ms: number;
  metOthers_ms: number;
}

/**
 * EventStoreDB has no locks. A tenant's lease is the last event of a stream of its own: a node's id, or nothing.
 * No clocks are compared. A mark lapses once somebody has watched it for its whole life.
 */
export class Leases {
  readonly #streams: Streams;
  readonly #node = randomUUID();
  readonly #states = new Map<string, State>();

  constructor(streams: Streams) {
    this.#streams = streams;
  }

  #of(tenant: string): State {
    const never = Number.NEGATIVE_INFINITY;
    const state = this.#states.get(tenant) ?? {
      lostRace: false,
      appended_ms: never,
      looked_ms: never,
      metOthers_ms: never,
    };
    this.#states.set(tenant, state);
    return state;
  }

  #nameOf(tenant: string): string {
    return `${this.#streams.prefix}.turn-${tenant}`;
  }

  async #write(tenant: string, holder: string, after: number): Promise<number | undefined> {
    const revision = await this.#streams.append(this.#nameOf(tenant), [eventOf('permit.turn', holder)], after);
    if (revision === 0) await this.#streams.hide(this.#nameOf(tenant), { $maxCount: 1 });
    return revision;
  }

  /** Waits for the lease to be free and for `then` to succeed. A mark that outlives the wait is taken down. */
  async #whenFree(tenant: string, then: (revision: number) => Promise<boolean>): Promise<void> {
    const state = this.#of(tenant);
    let firstSeen: number | undefined;
    const free = await pollForLease(async () => {
      const last = await this.#streams.last(this.#nameOf(tenant));
      const revision = Number(last?.revision ?? -1);
      state.looked_ms = performance.now();
      if (!last || ['', this.#node].includes(textOf(last))) return then(revision);
      state.metOthers_ms = state.looked_ms;
      firstSeen ??= revision;
      return false;
    });
    if (!free && firstSeen !== undefined) await this.#write(tenant, '', firstSeen);
  }

  /** Runs an append once no other node has the lease. A node that appends seldom starves nobody, and never looks. */
  async afterOthers(tenant: string, append: () => Promise<boolean>): Promise<boolean> {
    const state = this.#of(tenant);
    const now_ms = performance.now();
    const busy = now_ms - state.appended_ms < LEASE_MS;
    const due = now_ms - state.looked_ms > LOOK_EVERY_MS || now_ms - state.metOthers_ms < LEASE_MS;
    if (busy && due && !this.#holds(state)) await this.#whenFree(tenant, async () => true);
    state.lostRace = !(await append());
    state.appended_ms = performance.now();
    return !state.lostRace;
  }

  #holds({ mark }: State): boolean {
    return mark !== undefined && performance.now() - mark.at_ms < LEASE_MS;
  }

  async take<T>(tenant: string, work: () => Promise<T>): Promise<T> {
    const state = this.#of(tenant);
    if (!this.#holds(state)) {
      state.mark = undefined;
      await this.#whenFree(tenant, async (after) => {
        const revision = await this.#write(tenant, this.#node, after);
        if (revision !== undefined) state.mark = { revision, at_ms: performance.now() };
        return revision !== undefined;
      });
    }
    state.lostRace = false;
    const result = await work();
    // A writer that won had not seen the mark yet. It stays up for the next try, which comes at once.
    if (state.mark && !state.lostRace) {
      const { revision } = state.mark;
      state.mark = undefined;
      await this.#write(tenant, '', revision).catch(() => {});
    }
    return result;
  }
}
