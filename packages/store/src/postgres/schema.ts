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

// Neither step keeps release 0.1 from using the tables, so the version stays. Logical replication refuses to update a
// table that has no primary key. The spill gets the vault's owner and grants.
const UPGRADE = `
  IF NOT EXISTS (SELECT FROM pg_constraint WHERE conrelid = 'permit_store'::regclass AND contype = 'p') THEN
    ALTER TABLE permit_store ADD PRIMARY KEY (version);
  END IF;
  CREATE TABLE permit_vault_spill (LIKE permit_vault INCLUDING INDEXES);
  ALTER TABLE permit_vault_spill ALTER data SET STATISTICS 0;
  FOR step IN
    SELECT format('GRANT %s ON permit_vault_spill TO %s', privilege_type, coalesce(nullif(grantee, 0)::regrole::text, 'PUBLIC'))
      FROM pg_class, aclexplode(relacl) WHERE oid = 'permit_vault'::regclass
    UNION ALL SELECT format('ALTER TABLE permit_vault_spill OWNER TO %s', relowner::regrole)
      FROM pg_class WHERE oid = 'permit_vault'::regclass
  LOOP EXECUTE step; END LOOP;`;

// The query of pg_class, unlike a cached lookup, sees the work of a node that came first.
const lacks = (table: string): string =>
  `NOT EXISTS (SELECT FROM pg_class WHERE relname = '${table}' AND relnamespace::regnamespace::text = quote_ident(current_schema()))`;

// Nodes that start together queue at the lock.
const CREATE = `DO $$ DECLARE step text; BEGIN
  PERFORM pg_advisory_xact_lock(hashtext('permit-ledger'));
  IF to_regclass('permit_store') IS NULL AND ${lacks('permit_store')} THEN ${TABLES} END IF;
  IF ${lacks('permit_vault_spill')} THEN ${UPGRADE} END IF;
END $$`;

const FOUND = `SELECT to_regclass('permit_store') IS NOT NULL AS created, to_regclass('permit_vault_spill') IS NOT NULL AS upgraded`;
const STORE = `SELECT version, coalesce(has_table_privilege(to_regclass('permit_vault_spill'), 'DELETE'), false) AS spill
  FROM permit_store`;

/** A role that may not upgrade the tables, or finds them locked by a dump, goes on with them as they are. */
const LEFT_FOR_LATER = ['42501', '57014'];

/** Creates the tables on first use. After that, a role needs no right to create anything. */
export async function prepareSchema(connection: Connection): Promise<{ hasSpill: boolean }> {
  const [found] = await connection.query<{ created: boolean; upgraded: boolean }>(FOUND);
  if (!found?.upgraded) {
    await connection.query(CREATE).catch((error: { code?: string }) => {
      if (!found?.created || !LEFT_FOR_LATER.includes(error.code ?? '')) throw error;
    });
  }
  const [store] = await connection.query<{ version: number; spill: boolean }>(STORE);
  if (!store) throw new Error('The table permit_store was emptied. Restore the database from your backup.');
  if (store.version > VERSION) throw new Error('This database was written by a newer release. Upgrade Permit Ledger.');
  return { hasSpill: store.spill };
}
