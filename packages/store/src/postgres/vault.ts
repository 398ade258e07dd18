import type { Vault, VaultEntry } from '../port.ts';
import type { Connection } from './connection.ts';

/** A long erasure comes a page at a time, and is followed by one rewrite. */
const REWRITE_AFTER_MS = 1000;

// The order keeps two nodes that write the same ids from a deadlock.
const PUT = `INSERT INTO permit_vault SELECT $1, * FROM unnest($2::text[], $3::bigint[], $4::bytea[]) ORDER BY 2
  ON CONFLICT (tenant, id) DO UPDATE SET at_ms = excluded.at_ms, data = excluded.data`;
const GET = 'SELECT id, at_ms::float8, data FROM permit_vault WHERE tenant = $1 AND id = ANY($2)';
const LIST = 'SELECT id, at_ms::float8 FROM permit_vault WHERE tenant = $1 AND id > $2 ORDER BY id LIMIT $3';
const ERASE = 'DELETE FROM permit_vault WHERE tenant = $1 AND id = ANY($2) RETURNING tableoid::regclass::text AS part';
const FILE = 'SELECT pg_relation_filenode($1) AS file';

export class PostgresVault implements Vault {
  readonly #connection: Connection;
  readonly #warn: (message: string) => void;
  /** The parts whose free space holds erased rows. */
  readonly #stained = new Set<string>();
  #timer?: NodeJS.Timeout;
  #rewriting = Promise.resolve();

  constructor(connection: Connection, warn: (message: string) => void) {
    this.#connection = connection;
    this.#warn = warn;
  }

  async put(tenant: string, entries: VaultEntry[]): Promise<void> {
    const last = [...new Map(entries.map((entry) => [entry.id, entry])).values()];
    const columns = [last.map(({ id }) => id), last.map(({ at_ms }) => at_ms), last.map(({ data }) => data)];
    await this.#connection.query(PUT, [tenant, ...columns], 'put');
  }

  get(tenant: string, ids: string[]): Promise<VaultEntry[]> {
    return this.#connection.query(GET, [tenant, ids]);
  }

  list(tenant: string, after: string, limit: number): Promise<Omit<VaultEntry, 'data'>[]> {
    return this.#connection.query(LIST, [tenant, after, limit]);
  }

  async erase(tenant: string, ids: string[]): Promise<number> {
    const rows = await this.#connection.query<{ part: string }>(ERASE, [tenant, ids]);
    for (const { part } of rows) this.#stained.add(part);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#rewriteStained(), REWRITE_AFTER_MS).unref();
    return rows.length;
  }

  #rewriteStained(): Promise<void> {
    this.#rewriting = this.#rewriting.then(async () => {
      for (const part of [...this.#stained]) {
        this.#stained.delete(part);
        try {
          await this.#rewrite(part);
        } catch (error) {
          this.#stained.add(part);
          const next = 'To clear them, run as its owner: VACUUM FULL permit_vault';
          return this.#warn(`Erased rows remain in the vault's free space (${(error as Error).message}). ${next}`);
        }
      }
    });
    return this.#rewriting;
  }

  /** A plain VACUUM would only mark the space as free, and leave the bytes in it. */
  async #rewrite(part: string): Promise<void> {
    const file = async (): Promise<unknown> => (await this.#connection.query<{ file: number }>(FILE, [part]))[0]?.file;
    const before = await file();
    await this.#connection.query(`VACUUM FULL ${part}`);
    // For anyone but the owner, VACUUM succeeds and does nothing.
    if ((await file()) === before) throw new Error('this role does not own the table');
  }

  scrub(): Promise<void> {
    clearTimeout(this.#timer);
    return this.#rewriteStained();
  }
}
