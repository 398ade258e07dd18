import { Damage, GENESIS } from '@permit/audit';
import type { Position } from '@permit/history';
import type { NodeParts } from '../parts.ts';
import { readProven } from './reader.ts';
import { Archived, Summaries } from './summaries.ts';

const AGAIN_AFTER_MS = 24 * 3_600_000;

/**
 * A node decides from its projection, so by itself it would never learn that an old event was changed. This reads each
 * log again, a page at a time, and starts over a day after it has reached the end.
 */
export class Recheck {
  readonly #node: NodeParts;
  /** It outlasts a tenant's stay in memory. */
  readonly #progress = new Map<string, { from: Position; due_ms: number }>();

  constructor(node: NodeParts) {
    this.#node = node;
  }

  /** When this tenant's next page is due, by `performance.now()`. */
  dueOf(tenant: string): number {
    return this.#progress.get(tenant)?.due_ms ?? 0;
  }

  /** Reads one page of a log that is known up to `seq`. Gives the damage, if it has any. */
  async step(tenant: string, seq: number): Promise<Damage | undefined> {
    const { store, keyring } = this.#node;
    const from = this.#progress.get(tenant)?.from ?? GENESIS;
    this.#progress.set(tenant, { from: GENESIS, due_ms: performance.now() + AGAIN_AFTER_MS });
    try {
      for await (const proven of readProven(store, tenant, from, keyring)) {
        // The first summary comes only once all of them have been checked.
        const position = proven.rows ? await new Summaries(this.#node, tenant).start() : proven.position;
        // A page that ends in damage gives its sound events first, and the next page then starts at the damage.
        if (position.seq < seq) this.#progress.set(tenant, { from: position, due_ms: performance.now() });
        break;
      }
    } catch (error) {
      if (error instanceof Damage) return error;
      // A store that is down is reported by everything else.
      this.#progress.set(tenant, { from: error instanceof Archived ? GENESIS : from, due_ms: performance.now() });
    }
    return undefined;
  }
}
