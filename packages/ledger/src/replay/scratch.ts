import { type CallRow, Draft } from '@permit/core';
import { Projection } from '../projection/projection.ts';

/** SQLite keeps a database of this name in a temporary file, which is gone however the process ends. */
const TEMPORARY = '';

/** A state that is folded for one question and then thrown away. Like any projection, it lies mostly on disk. */
export class Scratch {
  readonly #projection = new Projection(TEMPORARY);
  state = new Draft(this.#projection);

  static async use<T>(work: (scratch: Scratch) => Promise<T>): Promise<T> {
    const scratch = new Scratch();
    try {
      return await work(scratch);
    } finally {
      scratch.#projection.read(() => {});
      await scratch.#projection.close();
    }
  }

  /** Call it after each stretch of events, with the last one's number. It gives a new `state`. */
  async settle(seq: number): Promise<void> {
    this.#projection.read(() => {});
    this.#projection.advance(this.state.changes, { seq, hash: '' });
    this.state = new Draft(this.#projection);
    await this.#projection.keepUp();
  }

  async *unknownCalls(): AsyncGenerator<CallRow> {
    await this.#projection.flush();
    const range = { from: 0, to: this.#projection.position.seq, newestFirst: false, mentions: [] };
    yield* this.#projection.file.calls({ ...range, onlyOpen: true, state: 'unknown', now_ms: -Infinity });
  }
}
