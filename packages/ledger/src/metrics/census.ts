import { Problem } from '@permit/contracts';
import type { Engine, Projection } from '@permit/engine';
import { NONE_WAITING, type Waiting } from '@permit/history';

async function countIn(projection: Projection, now_ms: number): Promise<Waiting> {
  let waiting = { ...NONE_WAITING, next: 0 as number | null };
  while (waiting.next !== null) {
    const range = { from: waiting.next + 1, to: projection.position.seq, newestFirst: false };
    waiting = await projection.search('waiting', range, { now_ms, before: waiting });
  }
  return waiting;
}

/** Counts what waits in each tenant. One whose log has not moved is not opened again, and stays out of memory. */
export class Census {
  readonly #ledger: Engine;
  readonly #counts = new Map<string, Waiting & { head: number }>();

  constructor(ledger: Engine) {
    this.#ledger = ledger;
  }

  lastOf(tenant: string): Waiting | undefined {
    return this.#counts.get(tenant);
  }

  /** `head` is the tenant's newest event in the store. A tenant that cannot be read keeps its last count. */
  async of(tenant: string, head: number): Promise<Waiting | undefined> {
    const ledger = this.#ledger;
    const tally = ledger.tallyOf(tenant);
    const last = this.#counts.get(tenant);
    const now_ms = ledger.runtime.now();
    if (last?.head === head && now_ms < last.next_due_ms && !tally.stopped) return last;
    try {
      const count = {
        ...(await ledger.visit(tenant, (open) => open.search((projection) => countIn(projection, now_ms)))),
        head,
      };
      this.#counts.set(tenant, count);
      tally.stopped = false;
      return count;
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      tally.stopped ||= error.code === 'ledger_damaged';
      return last;
    }
  }
}
