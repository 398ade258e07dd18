import { Problem } from '@permit/contracts';
import type { Ledger } from '../ledger.ts';
import type { ProjectionFile } from '../projection/file.ts';

/** The calls of one tenant that wait for somebody. */
export interface Waiting {
  reviews: number;
  unknown: number;
  oldest_unknown_ms: number | null;
}

interface Count extends Waiting {
  /** With no new event, the count holds until then. */
  next_due_ms: number | null;
}

// A started call that is overdue is unknown, whether or not that has been recorded, unless it is a read.
const COUNT = `
  SELECT count(*) FILTER (WHERE state = 'review' AND due_ms > :now) AS reviews,
    count(unknown_ms) AS unknown, min(unknown_ms) AS oldest_unknown_ms,
    min(due_ms) FILTER (WHERE due_ms > :now) AS next_due_ms
  FROM (SELECT state, due_ms, CASE
      WHEN state = 'unknown' THEN round(1000 * unixepoch(json ->> '$.evidence[0].at', 'subsec'))
      WHEN state = 'started' AND due_ms <= :now AND '.' || (json ->> '$.facts.effect') NOT LIKE '%.read' THEN due_ms
    END AS unknown_ms FROM calls INDEXED BY calls_open WHERE open = 1)`;

const countIn = (file: ProjectionFile, now: number): Count => file.database.prepare(COUNT).get({ now }) as Count;

/** Counts what waits in each tenant. One whose log has not moved is not opened again, and stays out of memory. */
export class Census {
  readonly #ledger: Ledger;
  readonly #counts = new Map<string, Count & { head: number }>();

  constructor(ledger: Ledger) {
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
    if (last?.head === head && now_ms < (last.next_due_ms ?? Infinity) && !tally.stopped) return last;
    try {
      const count = { ...(await ledger.tenant(tenant).search((file) => countIn(file, now_ms))), head };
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
