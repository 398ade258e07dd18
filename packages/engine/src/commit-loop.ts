import type { Append } from '@permit/store';
import { appendSurely } from './log/append.ts';
import type { NodeParts } from './parts.ts';

/** Deciding stops after this long, so that what was decided is written, and a revoke gets its place. */
export const ROUND_MS = 20;

/**
 * The node's one commit loop. In each round, every tenant that has work decides a batch, and all those batches are
 * written in one transaction. A tenant that has to wait for anything else does so outside the loop.
 */
export class CommitLoop {
  readonly #node: NodeParts;
  readonly #deciders: (() => void)[] = [];
  readonly #batches: { append: Append; resolve(appended: boolean): void; reject(error: unknown): void }[] = [];
  #running = false;

  constructor(node: NodeParts) {
    this.#node = node;
  }

  /** Calls `decide` in the next round. What it appends before it returns is written in that round. */
  schedule(decide: () => void): void {
    this.#deciders.push(decide);
    if (!this.#running) void this.#run();
  }

  /** Resolves once the batch is durable, or with false if it was not appended. */
  append(append: Append): Promise<boolean> {
    if (!this.#node.store.appendAll) return appendSurely(this.#node, append);
    const shared = new Promise<boolean>((resolve, reject) => this.#batches.push({ append, resolve, reject }));
    if (!this.#running) void this.#run();
    return appendSurely(this.#node, append, shared);
  }

  async #run(): Promise<void> {
    const { runtime, store } = this.#node;
    this.#running = true;
    while (this.#deciders.length + this.#batches.length > 0) {
      await runtime.sleep(0);
      const started_ms = runtime.now();
      do this.#deciders.shift()?.();
      while (this.#deciders.length > 0 && runtime.now() - started_ms <= ROUND_MS);

      const batches = this.#batches.splice(0);
      if (batches.length === 0) continue;
      try {
        const appended = await store.appendAll?.(batches.map(({ append }) => append));
        for (const [index, { resolve }] of batches.entries()) resolve(appended?.[index] === true);
      } catch (error) {
        for (const { reject } of batches) reject(error);
      }
    }
    this.#running = false;
  }
}
