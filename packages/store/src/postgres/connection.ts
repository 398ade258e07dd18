import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { explainTls, withSslMode } from './tls.ts';

const CONNECT_MS = 4000;
const STATEMENT_MS = 3000;
/** For a server that has gone silent, and so cannot enforce its own limit. */
const REPLY_MS = STATEMENT_MS + 1000;
const CLOSE_MS = 1000;

// These override whatever the server, the role or the URL has set. `remote_apply` is stricter than `on`.
const settings = (forOneTransaction: boolean): string => `SELECT
  set_config('statement_timeout', '${STATEMENT_MS}', ${forOneTransaction}),
  set_config('client_min_messages', 'warning', ${forOneTransaction}),
  set_config('default_transaction_isolation', 'read committed', ${forOneTransaction}),
  set_config('synchronous_commit',
    CASE current_setting('synchronous_commit') WHEN 'remote_apply' THEN 'remote_apply' ELSE 'on' END, ${forOneTransaction}),
  current_setting('transaction_read_only') = 'on' AS read_only`;

function assertPrimary({ rows }: pg.QueryResult): void {
  // A standby would serve reads from before a revoke.
  if (rows[0]?.read_only) throw new Error('it is a standby, or is read-only. Use the primary');
}

/** Connections to a pooler. Each transaction of theirs may run in another session, which others use too. */
const pooled = new WeakSet<pg.ClientBase>();

async function prepareSession(client: pg.ClientBase): Promise<void> {
  const { rows } = await client.query<{ pid: number }>('SELECT pg_backend_pid() AS pid');
  // A pooler greets each client with a process id of its own making.
  if (rows[0]?.pid === (client as { processID?: number }).processID) assertPrimary(await client.query(settings(false)));
  else pooled.add(client);
}

/** The four statements travel together, so this is still one round trip. */
async function inOwnTransaction(client: pg.ClientBase, { text, values }: pg.QueryConfig): Promise<pg.QueryResult> {
  const [, session, result] = await Promise.all([
    client.query('BEGIN ISOLATION LEVEL READ COMMITTED'),
    client.query(settings(true)),
    client.query({ text, values }).catch((error: Error) => error),
    client.query('COMMIT'),
  ]);
  assertPrimary(session);
  if (result instanceof Error) throw result;
  return result;
}

const LOCK_TIMEOUT = '55P03';
export const isLockTimeout = (error: unknown): boolean => (error as { code?: string }).code === LOCK_TIMEOUT;

/** A pool on the primary. Its errors name the server, and never the URL, which may hold a password. */
export class Connection {
  readonly #pool: pg.Pool;
  readonly #place: string;

  constructor(given: string, max = 10) {
    const url = withSslMode(given);
    const { host, port, database } = new pg.Client(url);
    this.#place = `PostgreSQL at ${host}:${port}/${database}`;
    this.#pool = new pg.Pool({
      connectionString: url,
      max,
      pipeline: true,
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

  async #run(send: (client: pg.ClientBase) => Promise<pg.QueryResult>): Promise<pg.QueryResult> {
    let client: pg.PoolClient | undefined;
    let unconfirmed = false;
    const hear = ({ routine }: { routine?: string }): void => {
      unconfirmed ||= routine === 'SyncRepWaitForLSN';
    };
    try {
      client = (await this.#pool.connect()).on('notice', hear);
      const result = await send(client);
      // When its wait for the standby is cancelled, a commit reports success, with only this warning.
      if (unconfirmed) throw new Error('its synchronous standby did not confirm a commit');
      client.off('notice', hear).release();
      return result;
    } catch (error) {
      client?.off('notice', hear).release(!isLockTimeout(error));
      const { message, code } = error as NodeJS.ErrnoException;
      throw Object.assign(new Error(`${this.#place}: ${message || code}${explainTls(code, message)}`), { code });
    }
  }

  /** One round trip and one transaction, so that a node that dies holds no lock. A `name` keeps the plan. */
  async query<Row extends object>(text: string, values?: unknown[], name?: string): Promise<Row[]> {
    const query = { text, values, name };
    return (await this.#run((client) => (pooled.has(client) ? inOwnTransaction(client, query) : client.query(query))))
      .rows;
  }

  /** For `VACUUM`, which cannot run within a transaction. */
  async command(text: string): Promise<void> {
    await this.#run((client) => client.query(text));
  }

  async close(): Promise<void> {
    await Promise.race([this.#pool.end(), sleep(CLOSE_MS, undefined, { ref: false })]);
  }
}
