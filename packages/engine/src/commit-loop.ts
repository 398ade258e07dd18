import type { Append } from '@permit/store';
import { AllowedIds } from './log/allowed-ids.ts';
import { appendSurely } from './log/append.ts';
import type { NodeParts } from './parts.ts';

/** Deciding stops after this long, so that what was decided is written, and a revoke gets its place. */
export const ROUND_MS = 20;

/**
 * The node's one commit loop. In each round, every tenant that has work decides a batch, and all the batches that
 * wait are written in one transaction. Other tenants decide during that write. A tenant that has to wait for anything
 * else does so outside the loop.
 */
export class CommitLoop {
  readonly allowed?: AllowedIds;
  readonly #node: NodeParts;
  readonly #deciders: (() => void)[] = [];
  readonly #batches: { append: Append; resolve(appended: boolean | Promise<boolean>): void }[] = [];
  #deciding = false;
  #writing = false;

  constructor(node: NodeParts) {
    this.allowed = node.folder === undefined ? undefined : new AllowedIds(node.folder, node.warn);
    this.#node = node;
  }

  /** Calls `decide` once the requests that are ready have been read. */
  schedule(decide: () => void): void {
    this.#deciders.push(decide);
    if (!this.#deciding) void this.#decideAll();
  }

  /** Resolves once the batch is durable, or with false if it was not appended. */
  append(append: Append): Promise<boolean> {
    if (!this.#node.store.appendAll) return appendSurely(this.#node, append);
    if (!this.#writing) void this.#writeAll();
    return new Promise((resolve) => this.#batches.push({ append, resolve }));
  }

  async #decideAll(): Promise<void> {
    const { runtime } = this.#node;
    this.#deciding = true;
    while (this.#deciders.length > 0) {
      await runtime.sleep(0);
      const started_ms = runtime.now();
      do this.#deciders.shift()?.();
      while (this.#deciders.length > 0 && runtime.now() - started_ms <= ROUND_MS);
    }
    this.#deciding = false;
  }

  async #writeAll(): Promise<void> {
    this.#writing = true;
    // The rest of the round's tenants decide first.
    await undefined;
    while (this.#batches.length > 0) {
      const batches = this.#batches.splice(0);
      const started_ms = performance.now();
      try {
        const appended = await this.#node.store.appendAll?.(batches.map(({ append }) => append));
        for (const [index, { resolve }] of batches.entries()) resolve(appended?.[index] === true);
      } catch (error) {
        for (const { append, resolve } of batches) resolve(appendSurely(this.#node, append, { error, started_ms }));
      }
    }
    this.#writing = false;
  }
}
