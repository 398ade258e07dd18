import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';

const CONNECT_MS = 4000;
const STATEMENT_MS = 3000;
/** For a server that has gone silent, and so cannot enforce its own limit. */
const REPLY_MS = STATEMENT_MS + 1000;
const CLOSE_MS = 1000;

// These override whatever the server, the role or the URL has set. `remote_apply` is stricter than `on`.
const SESSION = `SELECT
  set_config('statement_timeout', '${STATEMENT_MS}', false),
  set_config('default_transaction_isolation', 'read committed', false),
  set_config('synchronous_commit',
    CASE current_setting('synchronous_commit') WHEN 'remote_apply' THEN 'remote_apply' ELSE 'on' END, false),
  current_setting('transaction_read_only') = 'on' AS read_only`;

async function prepareSession(client: pg.ClientBase): Promise<void> {
  const { rows } = await client.query<{ read_only: boolean }>(SESSION);
  // A standby would serve reads from before a revoke.
  if (rows[0]?.read_only) throw new Error('it is a standby, or is read-only. Use the primary');
}

/** A pool on the primary. Its errors name the server, and never the URL, which may hold a password. */
export class Connection {
  readonly #pool: pg.Pool;
  readonly #place: string;

  constructor(url: string) {
    const { host, port, database } = new pg.Client(url);
    this.#place = `PostgreSQL at ${host}:${port}/${database}`;
    this.#pool = new pg.Pool({
      connectionString: url,
      fallback_application_name: 'permit-ledger',
      connectionTimeoutMillis: CONNECT_MS,
      query_timeout: REPLY_MS,
      keepAlive: true,
      allowExitOnIdle: true,
      onConnect: prepareSession,
    });
    // The pool drops a broken connection, and a query on one fails by itself. Unheard, the event would be a crash.
    this.#pool.on('error', () => {});
    this.#pool.on('connect', (client) => client.on('error', () => {}));
  }

  /** One round trip and one transaction, so that a node that dies holds no lock. A `name` keeps the plan. */
  async query<Row extends object>(text: string, values?: unknown[], name?: string): Promise<Row[]> {
    try {
      return (await this.#pool.query<Row>({ text, values, name })).rows;
    } catch (error) {
      const { message, code } = error as NodeJS.ErrnoException;
      throw new Error(`${this.#place}: ${message || code}`);
    }
  }

  async close(): Promise<void> {
    await Promise.race([this.#pool.end(), sleep(CLOSE_MS, undefined, { ref: false })]);
  }
}
