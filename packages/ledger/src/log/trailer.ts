const EVERY_MS = 5;
/** So many events from other nodes, seen within the window, are worth trailing them for, and buy this many looks. */
const EVENTS = 100;
const WINDOW_MS = 250;
const LOOKS = 50;

/**
 * Keeps a server level with another node that is busy with the same tenant. A revoke that comes to this one then has a
 * few milliseconds of events to catch up on, and not all since its last request.
 */
export class Trailer {
  readonly #catchUp: () => Promise<void>;
  #counted = 0;
  #counted_ms = 0;
  #looksLeft = 0;
  #timer?: NodeJS.Timeout;
  #stopped = false;

  constructor(catchUp: () => Promise<void>) {
    this.#catchUp = catchUp;
  }

  /** Called after each batch, its own included. `folded` counts the events that others have appended. */
  heed(folded: number): void {
    const now_ms = performance.now();
    const isBusy = folded - this.#counted >= EVENTS;
    if (isBusy) this.#looksLeft = LOOKS;
    if (isBusy || now_ms - this.#counted_ms > WINDOW_MS) [this.#counted, this.#counted_ms] = [folded, now_ms];
    if (this.#looksLeft === 0 || this.#timer || this.#stopped) return;
    this.#looksLeft--;
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      // Whoever next needs the tenant hears of a failure.
      this.#catchUp().catch(() => {});
    }, EVERY_MS);
  }

  stop(): void {
    this.#stopped = true;
    clearTimeout(this.#timer);
  }
}
