// Lays a frozen SQLite sample out in another store as release 0.1 did, with none of the product's code.

import { join } from 'node:path';
import { binaryEvent, EventStoreDBClient } from '@eventstore/db-client';
import { withFile } from './damage.ts';
import { esdbStandIn } from './esdb.ts';
import { freshDatabase, sql } from './postgres.ts';

const TENANT = 'default';

function contentsOf(data) {
  const all = (file, query) => withFile(join(data, file), (database) => database.prepare(query).all());
  return {
    keyring: all('log.db', 'SELECT id FROM keyring')[0]?.id,
    events: all('log.db', 'SELECT text, seal FROM events ORDER BY id'),
    entries: all('vault.db', 'SELECT tenant, id, at_ms, data FROM vault'),
  };
}

const partition = (_, part) =>
  `CREATE TABLE permit_vault_${part} PARTITION OF permit_vault FOR VALUES WITH (MODULUS 16, REMAINDER ${part})`;

const TABLES = `
  CREATE TABLE permit_store (version integer NOT NULL, keyring text);
  CREATE TABLE permit_streams (tenant text COLLATE "C" PRIMARY KEY, seq bigint NOT NULL, turn_of uuid, turn_until timestamptz);
  CREATE TABLE permit_events (tenant text COLLATE "C", seq bigint, body bytea NOT NULL, seal bytea, PRIMARY KEY (tenant, seq));
  CREATE TABLE permit_vault (
    tenant text COLLATE "C", id text COLLATE "C", at_ms bigint NOT NULL, data bytea NOT NULL, PRIMARY KEY (tenant, id)
  ) PARTITION BY HASH (id);
  ${Array.from({ length: 16 }, partition).join(';')}`;

/** Gives the store's URL. */
export async function inPostgres(data) {
  const { keyring, events, entries } = contentsOf(data);
  const url = await freshDatabase();
  const bytesOf = (field) => events.map((event) => event[field] && Buffer.from(event[field]));
  await sql(url, TABLES);
  await sql(url, 'INSERT INTO permit_store VALUES (1, $1)', [keyring]);
  await sql(url, 'INSERT INTO permit_streams VALUES ($1, $2)', [TENANT, events.length]);
  await sql(
    url,
    'INSERT INTO permit_events SELECT $1, seq, body, seal FROM unnest($2::bytea[], $3::bytea[]) WITH ORDINALITY AS given (body, seal, seq)',
    [TENANT, bytesOf('text'), bytesOf('seal')],
  );
  for (const entry of entries) await sql(url, 'INSERT INTO permit_vault VALUES ($1, $2, $3, $4)', Object.values(entry));
  return url;
}

export async function inEsdbStandIn(data) {
  const { keyring, events, entries } = contentsOf(data);
  const { url } = await esdbStandIn();
  const client = EventStoreDBClient.connectionString(url);
  const append = (stream, type, content, metadata) =>
    client.appendToStream(stream, binaryEvent({ type, data: Buffer.from(content), metadata }), {
      credentials: { username: '', password: '' },
    });
  if (keyring) await append('permit.keyring', 'permit.keyring', keyring);
  await append('permit.tenants', 'permit.tenant', TENANT);
  for (const { text, seal } of events)
    await append(`permit-${TENANT}`, 'permit.event', text, seal ? { seal } : undefined);
  for (const { tenant, id, at_ms, data } of entries) {
    await append(`permit.vault-${tenant}/${id}`, 'permit.vault.entry', data, { at_ms });
    await append(`permit.vault.index-${tenant}`, 'permit.vault.index', JSON.stringify({ put: [{ id, at_ms }] }));
  }
  await client.dispose();
  return url;
}
