/**
 * Moving a folder can put a link where another call's path was just judged to have none. So such a call runs alone,
 * and other calls with paths run side by side.
 */
export class Turns {
  #alone: Promise<unknown> = Promise.resolve();
  readonly #together = new Set<Promise<unknown>>();

  run<T>(alone: boolean, work: () => Promise<T>): Promise<T> {
    const result = Promise.all([this.#alone, ...(alone ? this.#together : [])]).then(work);
    const over = result.then(
      () => {},
      () => {},
    );
    if (alone) {
      this.#alone = over;
    } else {
      this.#together.add(over);
      void over.then(() => this.#together.delete(over));
    }
    return result;
  }
}
