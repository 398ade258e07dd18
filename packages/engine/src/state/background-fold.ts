import { withLeanHeap } from '../lean-heap.ts';
import type { Proven } from '../log/reader.ts';
import type { Runtime } from '../parts.ts';
import type { Projection } from './projection.ts';

const PAUSE_MS = 3;

/** The fold of a whole log, while its tenant is decided from a snapshot. */
export class BackgroundFold {
  /** It never rejects. */
  readonly done: Promise<void>;
  isDone = false;
  /** As far as it came, once it is done. If it failed, whoever goes on from there meets the same fault. */
  projection?: Projection;
  readonly #runtime: Runtime;
  #stopped = false;

  constructor(runtime: Runtime, work: (fold: BackgroundFold) => Promise<Projection | undefined>, whenDone: () => void) {
    this.#runtime = runtime;
    this.done = withLeanHeap(() => work(this)).then((projection) => {
      this.projection = projection;
      this.isDone = true;
      whenDone();
    });
  }

  /** Makes way for requests between stretches. */
  async *pace(stretches: AsyncIterable<Proven>): AsyncGenerator<Proven> {
    for await (const stretch of stretches) {
      await this.#runtime.sleep(PAUSE_MS);
      if (this.#stopped) throw new Error('This ledger is closed.');
      yield stretch;
    }
  }

  /** What it has saved stays. */
  async stop(): Promise<void> {
    this.#stopped = true;
    await this.done;
    await this.projection?.settled();
  }
}
