import type { Connection } from './connection.ts';

const VERSION = 1;
/** An erasure rewrites one part at a time, so that it holds up little. */
const VAULT_PARTS = 16;

const vaultPart = (part: number): string => `
  CREATE TABLE permit_vault_${part} PARTITION OF permit_vault FOR VALUES WITH (MODULUS ${VAULT_PARTS}, REMAINDER ${part});`;

// Bytes, not text, so that the database's encoding changes nothing. Statistics would keep samples of the vault.
const TABLES = `
  CREATE TABLE permit_store (version integer NOT NULL, keyring text);
  INSERT INTO permit_store VALUES (${VERSION});
  CREATE TABLE permit_streams (
    tenant text COLLATE "C" PRIMARY KEY, seq bigint NOT NULL, turn_of uuid, turn_until timestamptz
  ) WITH (fillfactor = 20);
  CREATE TABLE permit_events (
    tenant text COLLATE "C", seq bigint, body bytea NOT NULL, seal bytea, PRIMARY KEY (tenant, seq));
  CREATE TABLE permit_vault (
    tenant text COLLATE "C", id text COLLATE "C", at_ms bigint NOT NULL, data bytea NOT NULL, PRIMARY KEY (tenant, id)
  ) PARTITION BY HASH (id);
  ${Array.from({ length: VAULT_PARTS }, (_, part) => vaultPart(part)).join('')}
  ALTER TABLE permit_vault ALTER data SET STATISTICS 0;`;

// Nodes that start together queue at the lock. The query of pg_class, unlike a cached lookup, sees the winner's work.
const CREATE = `DO $$ BEGIN
  PERFORM pg_advisory_xact_lock(hashtext('permit-ledger'));
  IF NOT EXISTS (SELECT FROM pg_class WHERE relname = 'permit_store' AND relnamespace::regnamespace::text = quote_ident(current_schema())) THEN
    ${TABLES}
  END IF;
END $$`;

/** Creates the tables on first use. After that, a role needs no right to create anything. */
export async function prepareSchema(connection: Connection): Promise<void> {
  const [found] = await connection.query<{ name: string | null }>(`SELECT to_regclass('permit_store') AS name`);
  if (!found?.name) await connection.query(CREATE);
  const [store] = await connection.query<{ version: number }>('SELECT version FROM permit_store');
  if (!store) throw new Error('The table permit_store was emptied. Restore the database from your backup.');
  if (store.version > VERSION) throw new Error('This database was written by a newer release. Upgrade Permit Ledger.');
}
