// Erased rows stay in a table's free space until the table is rewritten, and a rewrite locks it. So the vault is
// rewritten one partition at a time, and an entry whose partition is locked goes to a small second table, the spill.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Vault, VaultEntry } from '../port.ts';
import { type Connection, isLockTimeout } from './connection.ts';

/** A long erasure comes a page at a time, and is followed by one rewrite. */
const REWRITE_AFTER_MS = 1000;
const LOCK_TRIES = 20;
const LOCK_PAUSE_MS = 50;

const REPLACE = 'ON CONFLICT (tenant, id) DO UPDATE SET at_ms = excluded.at_ms, data = excluded.data';
const NAMED = 'tenant = $1 AND id = ANY($2)';

// The order keeps two nodes that write the same ids from a deadlock.
const putInto = (table: string, condition = 'true'): string => `INSERT INTO ${table}
  SELECT $1, * FROM unnest($2::text[], $3::bigint[], $4::bytea[]) WHERE ${condition} ORDER BY 2 ${REPLACE}`;

// A partition is locked only once a row is routed to it, which is after the timeout has been set.
const PUT_UNLESS_LOCKED = `WITH replaced AS (DELETE FROM permit_vault_spill WHERE ${NAMED})
  ${putInto('permit_vault', "set_config('lock_timeout', '2', true) IS NOT NULL")}`;

/** Where an id is in two of these tables, the first has the newer entry. */
function statementsOver(tables: string[]): Record<'get' | 'list' | 'erase', string> {
  const newest = (columns: string, rest: string): string =>
    `SELECT DISTINCT ON (id) ${columns} FROM (${tables
      .map((table, rank) => `(SELECT ${columns}, ${rank} AS rank FROM ${table} WHERE ${rest})`)
      .join(' UNION ALL ')}) AS found ORDER BY id, rank`;
  const deletes = tables.map(
    (table) => `from_${table} AS (DELETE FROM ${table} WHERE ${NAMED} RETURNING id, tableoid)`,
  );
  return {
    get: newest('id, at_ms::float8, data', NAMED),
    list: `${newest('id, at_ms::float8', 'tenant = $1 AND id > $2 ORDER BY id LIMIT $3')} LIMIT $3`,
    erase: `WITH ${deletes.join()} ${tables.map((table) => `SELECT id, tableoid::regclass::text AS part FROM from_${table}`).join(' UNION ALL ')}`,
  };
}

const SPILL = 'permit_vault_spill';
const EMPTY_SPILL = `DO $$ BEGIN
  IF pg_relation_size('${SPILL}') > 0 THEN
    SET LOCAL lock_timeout = 10;
    LOCK ${SPILL};
    INSERT INTO permit_vault SELECT * FROM ${SPILL} ORDER BY id ${REPLACE};
    TRUNCATE ${SPILL};
  END IF;
END $$`;

const FILE = `SELECT pg_relation_filenode(oid) AS file, pg_has_role(relowner, 'USAGE') AS owned
  FROM pg_class WHERE oid = $1::regclass`;

interface VaultParts {
  /** The log's own connections, for `put`. */
  writing: Connection;
  /** For all that may wait on a rewrite, so that it holds no connection that an append needs. */
  waiting: Connection;
  /** False until the tables' owner has upgraded them, and for a role with no rights on the spill. */
  hasSpill: boolean;
  warn(message: string): void;
}

export class PostgresVault implements Vault {
  readonly #parts: VaultParts;
  readonly #statements: ReturnType<typeof statementsOver>;
  /** The tables whose free space holds erased rows. */
  readonly #stained = new Set<string>();
  #timer?: NodeJS.Timeout;
  #rewriting = Promise.resolve();

  constructor(parts: VaultParts) {
    this.#parts = parts;
    this.#statements = statementsOver(parts.hasSpill ? [SPILL, 'permit_vault'] : ['permit_vault']);
  }

  async put(tenant: string, entries: VaultEntry[]): Promise<void> {
    const { writing, hasSpill } = this.#parts;
    const last = [...new Map(entries.map((entry) => [entry.id, entry])).values()];
    const values = [tenant, last.map(({ id }) => id), last.map(({ at_ms }) => at_ms), last.map(({ data }) => data)];
    await writing
      .query(hasSpill ? PUT_UNLESS_LOCKED : putInto('permit_vault'), values, 'put')
      .catch((error: unknown) => {
        if (!hasSpill || !isLockTimeout(error)) throw error;
        return writing.query(putInto(SPILL), values, 'spill');
      });
  }

  get(tenant: string, ids: string[]): Promise<VaultEntry[]> {
    return this.#parts.waiting.query(this.#statements.get, [tenant, ids]);
  }

  list(tenant: string, after: string, limit: number): Promise<Omit<VaultEntry, 'data'>[]> {
    return this.#parts.waiting.query(this.#statements.list, [tenant, after, limit]);
  }

  async erase(tenant: string, ids: string[]): Promise<number> {
    const rows = await this.#parts.waiting.query<{ id: string; part: string }>(this.#statements.erase, [tenant, ids]);
    for (const { part } of rows) this.#stained.add(part);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#rewriteStained(), REWRITE_AFTER_MS).unref();
    return new Set(rows.map(({ id }) => id)).size;
  }

  #rewriteStained(): Promise<void> {
    this.#rewriting = this.#rewriting.then(async () => {
      for (const part of [...this.#stained]) {
        this.#stained.delete(part);
        try {
          if (part !== SPILL) await this.#rewrite(part);
          if (this.#parts.hasSpill) await whenFree(() => this.#emptySpill());
        } catch (error) {
          this.#stained.add(part);
          const next = `To clear them, run as its owner: VACUUM FULL permit_vault${this.#parts.hasSpill ? `, ${SPILL}` : ''}`;
          return this.#parts.warn(
            `Erased rows remain in the vault's free space (${(error as Error).message}). ${next}`,
          );
        }
      }
    });
    return this.#rewriting;
  }

  #emptySpill(): Promise<boolean> {
    return this.#parts.waiting.query(EMPTY_SPILL).then(
      () => true,
      (error: unknown) => (isLockTimeout(error) ? false : Promise.reject(error)),
    );
  }

  /** A plain VACUUM would leave the bytes in the free space. This one never queues for its lock, as others would behind it. */
  async #rewrite(part: string): Promise<void> {
    const { waiting } = this.#parts;
    const look = async (): Promise<{ file?: number; owned?: boolean }> => (await waiting.query(FILE, [part]))[0] ?? {};
    const before = await look();
    // For anyone but the owner, VACUUM succeeds and does nothing.
    if (!before.owned) throw new Error('this role does not own the table');
    await whenFree(async () => {
      await waiting.command(`VACUUM (FULL, SKIP_LOCKED) ${part}`);
      return (await look()).file !== before.file;
    });
  }

  scrub(): Promise<void> {
    clearTimeout(this.#timer);
    return this.#rewriteStained();
  }
}

async function whenFree(attempt: () => Promise<boolean>): Promise<void> {
  for (let tries = 1; !(await attempt()); tries++) {
    if (tries === LOCK_TRIES) throw new Error('another session holds a lock on the table');
    await sleep(LOCK_PAUSE_MS);
  }
}
