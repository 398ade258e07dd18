import type { Connection } from './connection.ts';

// A commit waits for the standby to have all before it. If that is away, the row's lock keeps it to one stuck session.
const BARRIER = 'UPDATE permit_store SET version = version';

/**
 * A commit whose wait for a synchronous standby was cancelled, or whose session was ended, is visible though no standby
 * has it. Whoever read it could acknowledge a revoke that a failover then loses.
 */
export class Replication {
  readonly #connection: Connection;
  /** By tenant, the last `seq` that the standby is known to have. */
  readonly #confirmed = new Map<string, number>();
  #running: Promise<unknown> = Promise.resolve();
  #next?: Promise<unknown>;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  committed(tenant: string, seq: number): void {
    this.#confirmed.set(tenant, seq);
  }

  /** Resolves once the standby has the event `seq`, which was read when its stream ended at `head`. */
  async confirm(tenant: string, seq: number, head: number): Promise<void> {
    if (seq <= (this.#confirmed.get(tenant) ?? 0)) return;
    // A barrier that is under way may have begun before the read. All who come meanwhile share the next.
    this.#next ??= Promise.allSettled([this.#running]).then(() => {
      this.#next = undefined;
      this.#running = this.#connection.query(BARRIER);
      return this.#running;
    });
    await this.#next.catch(({ message }: Error) => {
      throw new Error(`${message}. Its newest events may not have reached the synchronous standby`);
    });
    this.committed(tenant, head);
  }
}
