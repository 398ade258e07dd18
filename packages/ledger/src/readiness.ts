import { randomBytes } from 'node:crypto';
import type { Ledger } from './ledger.ts';

/** A trial write cannot show every fault of the log, so a fresh failure is believed over it. */
const BELIEVE_FAILURE_MS = 3000;
/** A disk with a few pages left is still full. */
const TRIAL_BYTES = 256 * 1024;
/** No tenant can have this name. */
const TRIAL = '_readiness';

/** Whether a node can record. One that is not ready gets no traffic, so it must find out by itself that it can again. */
export class Readiness {
  readonly #ledger: Ledger;
  #tried_ms = -Infinity;
  #trying?: Promise<void>;

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
  }

  /** Throws unless the store answers, and has taken a write since it last failed a batch. */
  async assert(): Promise<void> {
    await this.#ledger.parts.store.read('default', 1, 1);
    let [failed_ms, wrote_ms] = [-Infinity, this.#tried_ms];
    for (const tally of this.#ledger.tallies.values()) {
      failed_ms = Math.max(failed_ms, tally.failed_ms);
      wrote_ms = Math.max(wrote_ms, tally.committed_ms);
    }
    if (wrote_ms >= failed_ms) return;
    if (performance.now() - failed_ms < BELIEVE_FAILURE_MS) throw new Error('A batch has just failed.');
    this.#trying ??= this.#tryWriting().finally(() => {
      this.#trying = undefined;
    });
    await this.#trying;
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
