import { type CallRow, Draft } from '@permit/core';
import { Projection } from '@permit/engine';
import { HistoryFile } from '@permit/history';

/** SQLite keeps a database of this name in a temporary file, which is gone however the process ends. */
const TEMPORARY = '';
const UNSAVED_EVENTS = 4000;

/** A state that is folded for one question and then thrown away. As in any projection, its history lies on disk. */
export class Scratch {
  readonly #projection = new Projection(new HistoryFile(TEMPORARY), 'scratch');
  state = new Draft(this.#projection);

  static async use<T>(work: (scratch: Scratch) => Promise<T>): Promise<T> {
    const scratch = new Scratch();
    try {
      return await work(scratch);
    } finally {
      await scratch.#projection.file.close();
    }
  }

  /** Call it after each stretch of events, with the last one's number. It gives a new `state`. */
  async settle(seq: number): Promise<void> {
    this.#projection.advance(this.state.changes, { seq, hash: '' });
    this.state = new Draft(this.#projection);
    await this.#projection.keepUp(UNSAVED_EVENTS);
  }

  unknownCalls(): AsyncGenerator<CallRow> {
    return this.#projection.calls(false, 'unknown');
  }
}
