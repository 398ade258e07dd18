import { type KeyKind, Problem } from '@permit/contracts';
import { type Access, authorize, type Credential } from './access.ts';
import type { Ledger } from './ledger.ts';
import type { Transaction } from './log/transaction.ts';
import type { Tenant } from './tenant.ts';

const POLL_MS = 100;

export const notFound = (what: string, id: string): Problem => new Problem('not_found', `There is no ${what} ${id}.`);

/** What every operation has: a node, and the credential that asks. */
export class Context {
  readonly ledger: Ledger;
  readonly credential: Credential;

  constructor(ledger: Ledger, credential: Credential) {
    this.ledger = ledger;
    this.credential = credential;
  }

  get tenant(): Tenant {
    return this.ledger.tenant(this.credential.tenant);
  }

  /** Runs `work` for a credential of one of these kinds, or an admin's. */
  transact<T>(
    kinds: readonly KeyKind[],
    work: (tx: Transaction, access: Access) => T | Problem,
    urgent = false,
  ): Promise<T> {
    try {
      return this.tenant.transact((tx) => work(tx, authorize(tx.view, this.credential, kinds)), urgent);
    } catch (error) {
      return Promise.reject(error);
    }
  }

  /** Looks again and again, since the change may come from another node. Gives the last look. */
  async poll<T>(
    wait_ms: number,
    look: () => Promise<T>,
    isDone: (seen: T) => boolean,
    signal?: AbortSignal,
  ): Promise<T> {
    const end = performance.now() + wait_ms;
    for (;;) {
      const seen = await look();
      const left_ms = end - performance.now();
      if (isDone(seen) || left_ms <= 0) return seen;
      await this.ledger.runtime.sleep(Math.ceil(Math.min(POLL_MS, left_ms)));
      if (this.ledger.closing || signal?.aborted) return seen;
    }
  }
}
