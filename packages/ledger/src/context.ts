import { type Operation, Problem, type RequestOptions } from '@permit/contracts';
import type { Engine, NodeParts, Tenant, Transaction } from '@permit/engine';
import { type Access, authorize, type Credential } from './access.ts';
import type { AskOwners } from './destinations/owners.ts';
import type { ApiKeys } from './keys/api-keys.ts';

const POLL_MS = 100;

export const notFound = (what: string, id: string): Problem => new Problem('not_found', `There is no ${what} ${id}.`);

export interface LedgerParts extends NodeParts {
  askOwners: AskOwners;
}

/** What operations need of a node. */
export interface LedgerNode extends Engine<LedgerParts> {
  readonly apiKeys: ApiKeys;
}

export interface SessionOptions extends RequestOptions {
  /** When a queued intent was published. */
  sent_at?: string;
  /** What the transport's own header says, for a call that has no `traceparent`. */
  traceparent?: unknown;
}

/** What every handler has: a node, the credential that asks, and its operation's entry in the table. */
export class Context {
  readonly ledger: LedgerNode;
  readonly credential: Credential;
  readonly options: SessionOptions;
  readonly #operation: Pick<Operation, 'keys' | 'urgent'>;

  constructor(
    ledger: LedgerNode,
    credential: Credential,
    operation: Pick<Operation, 'keys' | 'urgent'> = { keys: ['admin'] },
    options: SessionOptions = {},
  ) {
    this.ledger = ledger;
    this.credential = credential;
    this.options = options;
    this.#operation = operation;
  }

  get tenant(): Tenant {
    return this.ledger.tenant(this.credential.tenant);
  }

  /** Runs `work` if the credential may ask for this operation. */
  transact<T>(work: (tx: Transaction, access: Access) => T | Problem): Promise<T> {
    const { keys, urgent = false } = this.#operation;
    try {
      return this.tenant.transact((tx) => work(tx, authorize(tx.view, this.credential, keys, tx.now_ms)), urgent);
    } catch (error) {
      return Promise.reject(error);
    }
  }

  /** Gives what `work` gives, and records none of its events. */
  async rehearse<T>(work: (tx: Transaction, access: Access) => T): Promise<T> {
    const discard = new Error('A rehearsal records nothing.');
    let result: T | undefined;
    await this.transact((tx, access) => {
      result = work(tx, access);
      throw discard;
    }).catch((error: unknown) => {
      if (error !== discard) throw error;
    });
    return result as T;
  }

  /** For what stops or erases. On a mistyped tenant it would do nothing, and seem to have worked. */
  async transactIfKnown<T>(work: (tx: Transaction, access: Access) => T | Problem): Promise<T> {
    const done = await this.transact((tx, access) => {
      if (tx.head.seq === 0) return undefined;
      const value = work(tx, access);
      return value instanceof Problem ? value : { value };
    });
    if (done) return done.value;
    const tenants = [...(await this.ledger.parts.store.heads()).keys()].sort();
    const known = tenants.slice(0, 20).join(', ') + (tenants.length > 20 ? ` and ${tenants.length - 20} more` : '');
    const others = known ? `Its tenants are: ${known}.` : 'It has none yet.';
    throw new Problem('not_found', `This ledger has no tenant ${this.credential.tenant}. ${others}`);
  }

  /** Looks again and again, since the change may come from another node. Gives the last look. */
  async poll<T>(wait_ms: number, look: () => Promise<T>, isDone: (seen: T) => boolean): Promise<T> {
    const end = performance.now() + wait_ms;
    for (;;) {
      const seen = await look();
      const left_ms = end - performance.now();
      if (isDone(seen) || left_ms <= 0) return seen;
      await this.ledger.runtime.sleep(Math.ceil(Math.min(POLL_MS, left_ms)));
      this.options.signal?.throwIfAborted();
      if (this.ledger.closing) return seen;
    }
  }
}
