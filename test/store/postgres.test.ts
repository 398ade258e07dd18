import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ledger } from '@permit/ledger';
import { openStore } from '@permit/store';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Connection } from '../../packages/store/src/postgres/connection.ts';
import { freshDatabase, noPostgres, noPrivatePostgres, privatePostgres, sql } from '../support/postgres.ts';
import { eventually, Sandbox } from '../support/sandbox.ts';

async function open(url, warn) {
  const store = await openStore({ url, folder: '', warn });
  onTestFinished(() => store.close());
  return store;
}

const first = { texts: ['één 🙂'], seal: 's1' };
const nameOf = (url) => new URL(url).pathname.slice(1);

describe.skipIf(noPostgres)('PostgreSQL', () => {
  test('nodes that start together on an empty database all start', async () => {
    const url = await freshDatabase();
    const stores = await Promise.all(Array.from({ length: 6 }, () => open(url.replace('postgres:', 'postgresql:'))));
    const results = await Promise.all(stores.map((store) => store.append('t', { seq: 0 }, first)));
    expect(results.filter((result) => result === 'appended')).toHaveLength(1);
  });

  test('commits are synchronous and statements are timed, whatever the database says', async () => {
    const url = await freshDatabase();
    await sql(url, `ALTER DATABASE ${nameOf(url)} SET synchronous_commit = off`);
    const connection = new Connection(url);
    onTestFinished(() => connection.close());
    expect(await connection.query('SHOW synchronous_commit')).toEqual([{ synchronous_commit: 'on' }]);
    await expect(connection.query('SELECT pg_sleep(60)')).rejects.toThrow(/timeout/);
  });

  test('a database in another encoding keeps the same bytes', async () => {
    const store = await open(await freshDatabase("ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0"));
    await store.append('t', { seq: 0 }, first);
    expect(await store.read('t', 1, 9)).toEqual([{ seq: 1, text: 'één 🙂', seal: 's1' }]);
  });

  test('no message holds the password', async () => {
    const url = new URL(await freshDatabase());
    for (const password of ['hunter2', '12/hunter2', '12#hunter2', '12?hunter2', 'x@hunter2', '%hunter2']) {
      const error = await open(`postgres://nobody:${password}@${url.host}${url.pathname}`).catch((error) => error);
      expect(error.message).toMatch(/authentication failed|does not exist|%2F/);
      expect(error.stack).not.toContain('hunter2');
    }
  });

  test('an idle connection that the server ends is replaced', async () => {
    const url = await freshDatabase();
    const store = await open(url);
    const mine = `datname = current_database() AND application_name = 'permit-ledger'`;
    expect(await sql(url, `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE ${mine}`)).toHaveLength(1);
    await eventually('a new connection', () => store.heads().catch(() => false));
    expect(await store.append('t', { seq: 0 }, first)).toBe('appended');
  });

  test('a database of a newer release is refused', async () => {
    const url = await freshDatabase();
    await open(url);
    await sql(url, 'UPDATE permit_store SET version = version + 1');
    await expect(open(url)).rejects.toThrow(/newer release/);
  });
});

describe.skipIf(noPrivatePostgres)('a PostgreSQL server of its own', () => {
  test('what was acknowledged survives a crash, and a standby is refused', async () => {
    const server = await privatePostgres();
    const store = await open(server.url);
    await store.append('t', { seq: 0 }, first);
    await store.withLease('t', () => store.append('t', { seq: 1, seal: 's1' }, { texts: ['two'], seal: 's2' }));
    await server.crash();
    await expect(store.heads()).rejects.toThrow(/^PostgreSQL at 127/);
    await server.start();
    expect(await store.read('t', 1, 9)).toHaveLength(2);

    await server.stop();
    writeFileSync(join(server.folder, 'data/standby.signal'), '');
    await server.start();
    await expect(open(server.url)).rejects.toThrow(/standby/);
    await expect(store.read('t', 1, 9)).rejects.toThrow(/standby/);
  });

  test("erased bytes leave the table's files", async () => {
    const server = await privatePostgres();
    const store = await open(server.url);
    const entry = (id) => ({ id, at_ms: 1, data: Buffer.from(`<${id} in the vault>`) });
    const isOnDisk = async (id) => {
      await sql(server.url, 'CHECKPOINT');
      const files = readdirSync(join(server.folder, 'data/base'), { recursive: true, withFileTypes: true });
      return files.some(
        (file) => file.isFile() && readFileSync(join(file.parentPath, file.name)).includes(entry(id).data),
      );
    };
    await store.vault.put('t', [entry('gone'), ...Array.from({ length: 200 }, (_, n) => entry(`kept-${n}`))]);
    await store.vault.put('t', [entry('gone')]);
    await sql(server.url, 'ANALYZE');
    expect(await isOnDisk('gone')).toBe(true);
    await store.vault.erase('t', ['gone']);
    await eventually('no copy', () =>
      isOnDisk('gone').then(
        (found) => !found,
        () => false,
      ),
    );
    expect(await isOnDisk('kept-7')).toBe(true);
  });

  test('a role that owns nothing can serve, and says what it could not clear', async () => {
    const { url } = await privatePostgres();
    await open(url);
    await sql(url, "CREATE ROLE node LOGIN PASSWORD 'node'");
    await sql(url, 'GRANT SELECT, INSERT ON permit_events TO node');
    await sql(url, 'GRANT SELECT, INSERT, UPDATE ON permit_store, permit_streams TO node');
    await sql(url, 'GRANT SELECT, INSERT, UPDATE, DELETE ON permit_vault TO node');
    const warnings = [];
    const warn = (message) => warnings.push(message);
    const ledger = await Ledger.open({ data: new Sandbox().data, store: url.replace(/\/\/.*@/, '//node:node@'), warn });
    onTestFinished(() => ledger.close());
    const { store } = ledger.parts;
    expect(await store.append('t', { seq: 0 }, first)).toBe('appended');
    await store.vault.put('t', [{ id: 'a', at_ms: 1, data: Buffer.from('a') }]);
    expect(await store.vault.erase('t', ['a'])).toBe(1);
    expect(await eventually('a warning', () => warnings[0])).toMatch(/VACUUM FULL permit_vault/);
  });
});
