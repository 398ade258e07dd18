import { randomUUID } from 'node:crypto';
import { LEASE_MS, pollForLease } from '../lease.ts';
import { missingEvent } from '../missing.ts';
import type { Append, Batch, Store, StoredEvent, Tail } from '../port.ts';
import { Connection } from './connection.ts';
import { Replication } from './replication.ts';
import { prepareSchema } from './schema.ts';
import { PostgresVault } from './vault.ts';

const VAULT_CONNECTIONS = 4;

/** `$1` is always the tenant, and `$2` this node. */
const LEASED_ELSEWHERE = 'coalesce(turn_of <> $2 AND turn_until > clock_timestamp(), false)';

const INSERT_EVENTS = `INSERT INTO permit_events
  SELECT $1, $3::bigint + n, body, CASE WHEN n = cardinality($4::bytea[]) THEN $5::bytea END
  FROM moved, unnest($4::bytea[]) WITH ORDINALITY AS batch (body, n)`;

const BEGIN_STREAM = `WITH moved AS (
    INSERT INTO permit_streams (tenant, turn_of, seq) SELECT $1::text, $2::uuid, cardinality($4::bytea[])
    WHERE NOT EXISTS (SELECT FROM permit_events WHERE tenant = $1) ON CONFLICT DO NOTHING RETURNING 1
  ), written AS (${INSERT_EVENTS})
  SELECT EXISTS (SELECT FROM moved) AS appended`;

// Racers queue at the stream's row, and the loser finds its seq moved. An append also ends the lease.
// The row is behind the events only if some were forged. Those are a conflict, and a recovery appends after them.
const CONTINUE_STREAM = `WITH moved AS (
    UPDATE permit_streams SET seq = $3 + cardinality($4::bytea[]), turn_until = NULL
    WHERE tenant = $1 AND ($7 OR NOT ${LEASED_ELSEWHERE})
      AND (seq = $3 OR seq < $3 AND EXISTS (SELECT FROM permit_events WHERE tenant = $1 AND seq = $3))
      AND (SELECT seal FROM permit_events WHERE tenant = $1 AND seq = $3) IS NOT DISTINCT FROM $6
      AND (SELECT max(seq) FROM permit_events WHERE tenant = $1 AND seq > $3) IS NULL
    RETURNING 1
  ), written AS (${INSERT_EVENTS})
  SELECT EXISTS (SELECT FROM moved) AS appended,
    EXISTS (SELECT FROM permit_streams WHERE tenant = $1 AND seq = $3 AND ${LEASED_ELSEWHERE}) AS held_back`;

// The usual case of CONTINUE_STREAM, for many tenants. It passes over a stream that is locked, so it cannot deadlock.
const CONTINUE_STREAMS = `WITH free AS (
    SELECT asked.* FROM unnest($1::text[], $3::bigint[], $4::bytea[], $5::int[], $6::int[], $7::bytea[])
      WITH ORDINALITY AS asked (tenant, after, tail_seal, skip, size, seal, place)
    JOIN permit_streams stream ON stream.tenant = asked.tenant COLLATE "C"
    WHERE stream.seq = after AND NOT ${LEASED_ELSEWHERE}
      AND (SELECT seal FROM permit_events WHERE tenant = stream.tenant AND seq = after) = tail_seal
      AND (SELECT max(seq) FROM permit_events WHERE tenant = stream.tenant AND seq > after) IS NULL
    FOR UPDATE OF stream SKIP LOCKED
  ), moved AS (
    UPDATE permit_streams stream SET seq = after + size, turn_until = NULL FROM free
    WHERE stream.tenant = free.tenant COLLATE "C"
  ), written AS (
    INSERT INTO permit_events SELECT tenant, after + n, body, CASE WHEN n = size THEN seal END
    FROM free, unnest(($8::bytea[])[skip + 1 : skip + size]) WITH ORDINALITY AS batch (body, n)
  )
  SELECT place::int - 1 AS index FROM free`;

const SKIP_TO = `WITH moved AS (
    INSERT INTO permit_streams (tenant, turn_of, seq) VALUES ($1, $2, $3) ON CONFLICT (tenant) DO UPDATE SET seq = $3)
  INSERT INTO permit_events VALUES ($1, $3, $4, $5)`;

const HELD_BACK = `SELECT FROM permit_streams WHERE tenant = $1 AND ${LEASED_ELSEWHERE}`;

// A lease need not survive a crash, so its commit does not wait for the disk.
const QUICK_COMMIT = `set_config('synchronous_commit', 'off', true)`;
const TAKE_LEASE = `WITH taken AS (
    UPDATE permit_streams SET turn_of = $2, turn_until = clock_timestamp() + interval '${LEASE_MS} ms'
    WHERE tenant = $1 AND NOT ${LEASED_ELSEWHERE} RETURNING 1)
  SELECT ${QUICK_COMMIT} WHERE EXISTS (SELECT FROM taken) OR NOT EXISTS (SELECT FROM permit_streams WHERE tenant = $1)`;
const END_LEASE = `UPDATE permit_streams SET turn_until = NULL WHERE tenant = $1 AND turn_of = $2 RETURNING ${QUICK_COMMIT}`;

// One statement is one snapshot, so the head and the events agree unless rows were deleted.
const READ = `SELECT head::float8, seq::float8, body, seal,
    current_setting('synchronous_standby_names') <> '' AS has_standby
  FROM (SELECT max(seq) AS head FROM permit_streams WHERE tenant = $1) AS stream
  LEFT JOIN (SELECT * FROM permit_events WHERE tenant = $1 AND seq >= $2 ORDER BY seq LIMIT $3) AS page ON true
  ORDER BY page.seq`;

const CLAIM = 'UPDATE permit_store SET keyring = coalesce(keyring, $1) RETURNING keyring';

interface Row {
  head: number | null;
  seq: number;
  body: Buffer | null;
  seal: Buffer | null;
  has_standby: boolean;
}

/** The log and the vault in one PostgreSQL database, which any number of nodes may share. */
export class PostgresStore implements Store {
  readonly vault: PostgresVault;
  readonly #connection: Connection;
  readonly #vaultConnection: Connection;
  readonly #replication: Replication;
  readonly #node = randomUUID();
  /** The tenants whose lease this node has yet to take back. */
  readonly #leased = new Set<string>();

  private constructor(url: string, connection: Connection, vault: { hasSpill: boolean; warn(message: string): void }) {
    this.#connection = connection;
    this.#vaultConnection = new Connection(url, VAULT_CONNECTIONS);
    this.#replication = new Replication(connection);
    this.vault = new PostgresVault({ ...vault, writing: connection, waiting: this.#vaultConnection });
  }

  static async open(url: string, warn: (message: string) => void): Promise<PostgresStore> {
    const connection = new Connection(url);
    try {
      return new PostgresStore(url, connection, { ...(await prepareSchema(connection)), warn });
    } catch (error) {
      await connection.close();
      throw error;
    }
  }

  async append(tenant: string, after: Tail, { texts, seal }: Batch): Promise<'appended' | 'conflict'> {
    const values = [tenant, this.#node, after.seq, texts.map((text) => Buffer.from(text)), Buffer.from(seal)];
    const tailSeal = await this.#sealBytes(tenant, after);
    const send = async (insist: boolean): Promise<{ appended?: boolean; held_back?: boolean }> => {
      const [result = {}] = await (after.seq === 0
        ? this.#connection.query(BEGIN_STREAM, values)
        : this.#connection.query(CONTINUE_STREAM, [...values, tailSeal, insist], 'append'));
      return result;
    };
    let result = await send(false);
    if (result.held_back && !result.appended) {
      await pollForLease(async () => (await this.#onLease(HELD_BACK, tenant, 'held back')) === 0);
      result = await send(true);
    }
    if (!result.appended) return 'conflict';
    this.#leased.delete(tenant);
    this.#replication.committed(tenant, after.seq + texts.length);
    return 'appended';
  }

  /** A damaged seal may be no UTF-8, and then does not read back as its bytes. A recovery must still append after it. */
  async #sealBytes(tenant: string, { seq, seal }: Tail): Promise<Buffer | null> {
    if (seal === undefined) return null;
    const [stored] = seal.includes('\ufffd') ? await this.#connection.query<Row>(READ, [tenant, seq, 1], 'read') : [];
    return stored?.seal?.toString() === seal ? stored.seal : Buffer.from(seal);
  }

  async appendAll(appends: Append[]): Promise<boolean[]> {
    const bodies: Buffer[] = [];
    const rows = appends.map(({ tenant, after, batch: { texts, seal } }) => {
      const skip = bodies.length;
      for (const text of texts) bodies.push(Buffer.from(text));
      return [tenant, after.seq, Buffer.from(after.seal ?? ''), skip, texts.length, Buffer.from(seal)];
    });
    const [tenants, ...columns] = [0, 1, 2, 3, 4, 5].map((column) => rows.map((row) => row[column]));
    const values = [tenants, this.#node, ...columns, bodies];
    const moved = await this.#connection.query<{ index: number }>(CONTINUE_STREAMS, values, 'append all');
    const appended = appends.map(() => false);
    for (const { index } of moved) {
      const { tenant, after, batch } = appends[index] as Append;
      this.#replication.committed(tenant, after.seq + batch.texts.length);
      appended[index] = true;
    }
    return appended;
  }

  async read(tenant: string, from: number, limit: number): Promise<StoredEvent[]> {
    const rows = await this.#connection.query<Row>(READ, [tenant, from, limit], 'read');
    const events = rows.flatMap(({ seq, body, seal }): StoredEvent[] =>
      body === null ? [] : [{ seq, text: body.toString(), ...(seal && { seal: seal.toString() }) }],
    );
    const head = rows[0]?.head ?? 0;
    if (rows[0]?.has_standby) await this.#replication.confirm(tenant, events.at(-1)?.seq ?? 0, head);
    if (events.length < limit && (events.at(-1)?.seq ?? from - 1) < head) events.push(missingEvent(head));
    return events;
  }

  async trim(tenant: string, seq: number): Promise<void> {
    await this.#connection.query('DELETE FROM permit_events WHERE tenant = $1 AND seq < $2', [tenant, seq]);
  }

  async skipTo(tenant: string, { seq, text, seal }: Required<StoredEvent>): Promise<void> {
    await this.#connection.query(SKIP_TO, [tenant, this.#node, seq, Buffer.from(text), Buffer.from(seal)]);
  }

  async heads(): Promise<Map<string, number>> {
    const sql = 'SELECT tenant, seq::float8 FROM permit_streams';
    const rows = await this.#connection.query<{ tenant: string; seq: number }>(sql);
    return new Map(rows.map(({ tenant, seq }) => [tenant, seq]));
  }

  async #onLease(statement: string, tenant: string, name: string): Promise<number> {
    return (await this.#connection.query(statement, [tenant, this.#node], name)).length;
  }

  /** The lease is a column of the stream's row, which an append reads at no cost. A lock would outlast a node that froze. */
  async withLease<T>(tenant: string, work: () => Promise<T>): Promise<T> {
    if (await pollForLease(async () => (await this.#onLease(TAKE_LEASE, tenant, 'take lease')) > 0))
      this.#leased.add(tenant);
    // If `work` throws, the server may be away, and the lease is left to lapse.
    const result = await work().catch((error) => {
      this.#leased.delete(tenant);
      throw error;
    });
    if (this.#leased.delete(tenant)) await this.#onLease(END_LEASE, tenant, 'end lease').catch(() => {});
    return result;
  }

  async keyringId(claim?: string): Promise<string | undefined> {
    type Found = { keyring: string | null };
    const [found] = await this.#connection.query<Found>('SELECT keyring FROM permit_store');
    if (found?.keyring || claim === undefined) return found?.keyring ?? undefined;
    return (await this.#connection.query<Found>(CLAIM, [claim]))[0]?.keyring ?? undefined;
  }

  async close(): Promise<void> {
    await this.vault.scrub();
    await Promise.all([this.#connection.close(), this.#vaultConnection.close()]);
  }
}
