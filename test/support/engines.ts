// Every store that several processes can share, behind one shape, so that a suite runs unchanged on each.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { EventStoreDBClient } from '@eventstore/db-client';
import { openStore } from '@permit/store';
import Sqlite from 'better-sqlite3';
import { onTestFinished } from 'vitest';
import { esdbStandIn, freshEsdb, noEsdb } from './esdb.ts';
import { noPgBouncer, pgBouncer } from './pgbouncer.ts';
import { freshDatabase, noPostgres, sql } from './postgres.ts';

/** A store that is closed after the test. */
export async function opened(options) {
  const store = await openStore({ folder: '', ...options });
  onTestFinished(() => store.close());
  return store;
}

// `harms` are what an operator's slip does to the stream of a tenant with more than two events.

async function sqlite() {
  const folder = mkdtempSync(join(tmpdir(), 'permit-store-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const remove = (condition) => (tenant) => {
    const database = new Sqlite(join(folder, 'log.db'));
    const stream = 'id >> 40 = (SELECT id FROM streams WHERE tenant = ?)';
    database.prepare(`DELETE FROM events WHERE ${stream} AND ${condition}`).run(tenant);
    database.close();
  };
  return { folder, harms: { deleted: remove('true'), truncated: remove('id & 0xffffffffff <= 2') } };
}

async function postgres(through = (url) => url) {
  const url = await freshDatabase();
  const remove = (condition) => (tenant) =>
    sql(url, `DELETE FROM permit_events WHERE tenant = $1 AND ${condition}`, [tenant]);
  return { url: await through(url), harms: { deleted: remove('true'), truncated: remove('seq <= 2') } };
}

/** Runs `work(client, stream, options)` on a tenant's stream, with a client of its own. */
export const onEsdbStream = (url, work) => async (tenant) => {
  const [, address, prefix = 'permit'] = /^(.*?)(?:.prefix=(\w+))?$/.exec(url);
  const { username, password } = new URL(url);
  const credentials = { username: decodeURIComponent(username), password: decodeURIComponent(password) };
  const client = EventStoreDBClient.connectionString(address);
  await work(client, `${prefix}-${tenant}`, { credentials });
  await client.dispose();
};

function esdb(url) {
  const deleted = onEsdbStream(url, (client, stream) => client.deleteStream(stream));
  const truncated = onEsdbStream(url, (client, stream, options) =>
    client.setStreamMetadata(stream, { truncateBefore: 2 }, options),
  );
  return { url, harms: { deleted, truncated } };
}

export const SQLITE = { name: 'SQLite', absent: false, create: sqlite };
export const ESDB_ENGINES = [
  { name: 'the EventStoreDB stand-in', absent: false, create: async () => esdb((await esdbStandIn()).url) },
  { name: 'EventStoreDB', absent: noEsdb, create: async () => esdb(await freshEsdb()) },
];
export const POOLED = { name: 'PostgreSQL through PgBouncer', absent: noPgBouncer, create: () => postgres(pgBouncer) };
export const NETWORKED = [{ name: 'PostgreSQL', absent: noPostgres, create: postgres }, ...ESDB_ENGINES];
