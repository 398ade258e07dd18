import { randomBytes } from 'node:crypto';
import type { Engine, Tally } from '@permit/engine';

/** A trial write cannot show every fault of the log, so a fresh failure is believed over it. */
const BELIEVE_FAILURE_MS = 3000;
/** A disk with a few pages left is still full. */
const TRIAL_BYTES = 256 * 1024;
/** No tenant can have this name. */
const TRIAL = '_readiness';

/** Whether a node can record. One that is not ready gets no traffic, so it must find out by itself that it can again. */
export class Readiness {
  readonly #ledger: Engine;
  #tried_ms = -Infinity;
  #trying?: Promise<void>;

  constructor(ledger: Engine) {
    this.#ledger = ledger;
  }

  /** Throws unless the store answers, and has taken a write since it last failed a batch. */
  async assert(): Promise<void> {
    await this.#ledger.parts.store.read('default', 1, 1);
    const tallies = [...this.#ledger.tallies.values()];
    const wrote_ms = tallies.reduce((last, { committed_ms }) => Math.max(last, committed_ms), this.#tried_ms);
    const failing = tallies.filter(({ failed_ms }) => failed_ms > wrote_ms);
    if (failing.length === 0) return;
    const isFresh = ({ failed_ms }: Tally): boolean => performance.now() - failed_ms < BELIEVE_FAILURE_MS;
    // A few tenants may fail for a cause of their own. That would take every node from all the others.
    if (failing.filter(isFresh).length > tallies.length / 2) throw new Error('A batch has just failed.');
    this.#trying ??= this.#tryWriting().finally(() => {
      this.#trying = undefined;
    });
    await this.#trying.catch((error: unknown) => {
      // With its traffic gone, nothing else would keep the alert on failures up.
      (failing[0] as Tally).failures++;
      throw error;
    });
  }

  /** The log keeps all that it is given. So an append that must conflict tries its locks, and the vault tries the disk. */
  async #tryWriting(): Promise<void> {
    const { store, runtime } = this.#ledger.parts;
    const started_ms = performance.now();
    await store.append(TRIAL, { seq: 1, seal: TRIAL }, { texts: [TRIAL], seal: TRIAL });
    await store.vault.put(TRIAL, [{ id: TRIAL, data: randomBytes(TRIAL_BYTES), at_ms: runtime.now() }]);
    this.#tried_ms = started_ms;
  }
}
