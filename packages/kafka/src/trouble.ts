import { setTimeout as sleep } from 'node:timers/promises';

/** Something that fails and is tried again: it tells of each new cause once, and spaces the tries. */
export class Trouble {
  /** Why the last try failed, if it did. */
  cause?: string;
  readonly #what: string;
  readonly #warn?: (message: string) => void;
  #failures = 0;

  constructor(what: string, warn?: (message: string) => void) {
    this.#what = what;
    this.#warn = warn;
  }

  note(error: unknown): void {
    const { message } = error as Error;
    if (message !== this.cause) this.#warn?.(`${this.#what} failed, and will be tried again: ${message}`);
    this.cause = message;
    this.#failures++;
  }

  /** Ends early, and quietly, on the signal. */
  pause(signal?: AbortSignal): Promise<void> {
    const pause_ms = Math.min(50 * 2 ** this.#failures, 2000) * (0.5 + Math.random() / 2);
    return sleep(pause_ms, undefined, { signal }).catch(() => {});
  }

  over(): void {
    this.cause = undefined;
    this.#failures = 0;
  }
}
