import { Problem } from '@permit/contracts';
import type { Secrets } from '@permit/policy';
import { BrokenProjection } from '../projection/file.ts';
import { Overtaken } from '../projection/projection.ts';
import { type PendingBatch, Transaction } from './transaction.ts';

/**
 * It may run several times, so it changes nothing but its transaction. What it throws discards its events. A problem that
 * it returns is raised after they are recorded.
 */
export type Work<T> = (transaction: Transaction) => T | Problem;

export interface Command {
  work: Work<unknown>;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

export const needsRepair = (error: unknown): boolean => error instanceof Overtaken || error instanceof BrokenProjection;

/** Commands that are decided in order into one batch. Until it is answered, a round can be dropped and done again. */
export class Round {
  readonly batch: PendingBatch;
  readonly #secrets: Secrets;
  readonly #results: { settle(value: unknown): void; value: unknown }[] = [];

  constructor(batch: PendingBatch, secrets: Secrets) {
    this.batch = batch;
    this.#secrets = secrets;
  }

  /** How many commands it has taken. */
  get size(): number {
    return this.#results.length;
  }

  /** False if the command's events do not fit, and it must wait for the next round. */
  take({ work, resolve, reject }: Command): boolean {
    const transaction = new Transaction(this.batch, this.#secrets);
    try {
      const value = work(transaction);
      if (!this.batch.take(transaction)) return false;
      this.#results.push({ settle: value instanceof Problem ? reject : resolve, value });
    } catch (error) {
      this.batch.state.rollBack();
      if (needsRepair(error)) throw error;
      this.#results.push({ settle: reject, value: error });
    }
    return true;
  }

  /** Precondition: the batch is durable. */
  answer(): void {
    for (const { settle, value } of this.#results) settle(value);
  }
}
