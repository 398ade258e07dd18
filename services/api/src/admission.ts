import { LIMITS, Problem } from '@permit/contracts';
import type { Credential } from '@permit/ledger';
import { LRUCache } from 'lru-cache';

/** What a request costs beyond its body: its socket, its parsed form, its place in a queue. */
const OVERHEAD_BYTES = 4096;
const MAX_KEYS = 100_000;

/** Gives back what a request was holding. It may be called more than once. */
export type Release = () => void;

/**
 * Sheds load at the door, before a body is parsed. A tenant gets only a share of the node, so its flood leaves room
 * for the others. Requests that take rights away have a share of their own, so no flood of calls keeps them out.
 */
export class Admission {
  readonly #perSecond: number;
  readonly #now: () => number;
  readonly #held = new Map<string, number>();
  #heldInAll = 0;
  /** For each key, the time by which its requests so far will have been paid for. */
  readonly #paidUntil = new LRUCache<string, number>({ max: MAX_KEYS });

  constructor(perSecond: number = LIMITS.key_requests_per_second, now = (): number => performance.now()) {
    this.#perSecond = perSecond;
    this.#now = now;
  }

  /** Counts a request against its key's rate. A second's worth may come at once. */
  count(credential: Credential): void {
    const key = 'actor' in credential ? `${credential.tenant}\n${credential.actor}` : credential.fingerprint;
    const now = this.#now();
    const paidUntil = Math.max(now, this.#paidUntil.get(key) ?? 0);
    if (paidUntil - now >= 1000) {
      throw new Problem(
        'rate_limited',
        `One key may send ${this.#perSecond} requests a second. Slow down, or send lists.`,
      );
    }
    this.#paidUntil.set(key, paidUntil + 1000 / this.#perSecond);
  }

  hold(credential: Credential, bodyBytes: number, urgent: boolean): Release {
    // By key, so that a key which may revoke nothing cannot fill the way for one that may.
    const lane = urgent
      ? `${credential.tenant}\n${'actor' in credential ? credential.actor : credential.fingerprint}`
      : credential.tenant;
    const bytes = bodyBytes + OVERHEAD_BYTES;
    const held = (this.#held.get(lane) ?? 0) + bytes;
    const full = urgent
      ? held > LIMITS.urgent_held_bytes
      : held > LIMITS.tenant_held_bytes || this.#heldInAll + bytes > LIMITS.node_held_bytes;
    if (full) throw new Problem('overloaded', 'Too many requests are under way. Try again shortly.');
    this.#held.set(lane, held);
    this.#heldInAll += bytes;

    let released = false;
    return () => {
      if (released) return;
      released = true;
      const left = (this.#held.get(lane) as number) - bytes;
      if (left === 0) this.#held.delete(lane);
      else this.#held.set(lane, left);
      this.#heldInAll -= bytes;
    };
  }
}
