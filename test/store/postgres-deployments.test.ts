// PostgreSQL as it is run in production: behind a pooler, with TLS, with replicas, and with tables from release 0.1.

import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, chownSync, mkdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { appendSurely } from '@permit/engine';
import pg from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Connection } from '../../packages/store/src/postgres/connection.ts';
import { selfSigned } from '../support/certificate.ts';
import { deployment } from '../support/deployment.ts';
import { blockOf, follow } from '../support/drills.ts';
import { opened } from '../support/engines.ts';
import { logCard, logRead } from '../support/fixtures.ts';
import { allEvents } from '../support/memory-ledger.ts';
import { noPgBouncer, pgBouncer } from '../support/pgbouncer.ts';
import { freshDatabase, noPostgres, noPrivatePostgres, privatePostgres, sql } from '../support/postgres.ts';
import { eventually, ROOT, Sandbox } from '../support/sandbox.ts';
import { tcpProxy } from '../support/tcp-proxy.ts';

const first = { texts: ['one'], seal: 's1' };
const entry = (id, at_ms = 1) => ({ id, at_ms, data: Buffer.from(`${id} at ${at_ms}`) });

async function configure(url, settings) {
  for (const [name, value] of Object.entries(settings)) await sql(url, `ALTER SYSTEM SET ${name} = '${value}'`);
  await sql(url, 'SELECT pg_reload_conf()');
  for (const [name, value] of Object.entries(settings))
    await eventually(name, async () => (await sql(url, `SHOW ${name}`))[0][name] === value);
}

test.skipIf(noPgBouncer)("through PgBouncer each transaction has our settings, and nobody else's does", async () => {
  const direct = await freshDatabase();
  const database = new URL(direct).pathname.slice(1);
  await sql(direct, `ALTER DATABASE ${database} SET synchronous_commit = off`);
  await sql(direct, `ALTER DATABASE ${database} SET default_transaction_isolation = serializable`);
  const url = await pgBouncer(direct);
  const connection = new Connection(url);
  onTestFinished(() => connection.close());
  const SHOW = `SELECT concat_ws(' ', current_setting('synchronous_commit'), current_setting('statement_timeout'),
    current_setting('transaction_isolation')) AS settings`;
  const seen = await Promise.all(Array.from({ length: 30 }, () => connection.query(SHOW, [], 'named')));
  expect(new Set(seen.map(([{ settings }]) => settings))).toEqual(new Set(['on 3s read committed']));
  for (const _ of [1, 2]) expect(await sql(url, SHOW)).toEqual([{ settings: 'off 0 serializable' }]);

  await sql(direct, `ALTER DATABASE ${database} SET default_transaction_read_only = on`);
  await expect(opened({ url: await pgBouncer(direct) })).rejects.toThrow(/read-only/);
});

describe.skipIf(noPostgres)('PostgreSQL', () => {
  test('tables from release 0.1 get a primary key, so that they can be published, and keep their grants', async () => {
    const url = await freshDatabase();
    const before = await opened({ url });
    await before.append('t', { seq: 0 }, first);
    await before.vault.put('t', [entry('a')]);
    await sql(url, 'DROP TABLE permit_vault_spill; ALTER TABLE permit_store DROP CONSTRAINT permit_store_pkey');
    await sql(url, 'GRANT SELECT ON permit_vault TO pg_monitor; CREATE PUBLICATION everything FOR ALL TABLES');
    await expect(before.keyringId('k')).rejects.toThrow(/replica identity/);

    const [store] = await Promise.all([opened({ url }), opened({ url })]);
    expect(await store.keyringId('k')).toBe('k');
    expect([await store.read('t', 1, 9), await store.vault.get('t', ['a'])]).toMatchObject([
      [{ text: 'one' }],
      [entry('a')],
    ]);
    const keyless = `SELECT relname FROM pg_class WHERE relname LIKE 'permit%' AND relkind IN ('r', 'p')
      AND NOT EXISTS (SELECT FROM pg_constraint WHERE conrelid = pg_class.oid AND contype = 'p')`;
    expect(await sql(url, keyless)).toEqual([]);
    expect(await sql(url, "SELECT has_table_privilege('pg_monitor', 'permit_vault_spill', 'SELECT') AS may")).toEqual([
      { may: true },
    ]);
  });

  test('the vault takes entries while a partition is locked, and a rewrite leaves them where they belong', async () => {
    const url = await freshDatabase();
    const { vault } = await opened({ url });
    const ids = Array.from({ length: 100 }, (_, n) => `e${n}`).sort();
    await vault.put(
      't',
      ids.map((id) => entry(id)),
    );
    const locker = new pg.Client(url);
    await locker.connect();
    await locker.query('BEGIN; LOCK permit_vault_3');
    await vault.put(
      't',
      ids.map((id) => entry(id, 2)),
    );
    await locker.end();

    await vault.put('t', [entry('e1', 3)]);
    expect(await vault.erase('t', ['e0'])).toBe(1);
    const expected = [entry('e1', 3), ...ids.slice(2).map((id) => entry(id, 2))];
    for (const spilled of [98, 0]) {
      expect(await sql(url, 'SELECT FROM permit_vault_spill')).toHaveLength(spilled);
      expect(await vault.get('t', ids)).toEqual(expected);
      expect(await vault.list('t', '', 3)).toEqual(expected.slice(0, 3).map(({ id, at_ms }) => ({ id, at_ms })));
      await vault.scrub();
    }
  });
});

describe.skipIf(noPrivatePostgres)('a PostgreSQL server of its own', () => {
  test('TLS is verified, and each way that sslmode can fail says what to do', async () => {
    const server = await privatePostgres();
    const open = (query, host = 'localhost') => opened({ url: `${server.url.replace('127.0.0.1', host)}?${query}` });
    await expect(open('sslmode=prefer')).rejects.toThrow(/does not support SSL.*sslmode=disable/);

    const { key, cert } = selfSigned(join(server.folder, 'data'));
    chownSync(key, statSync(server.folder).uid, -1);
    chmodSync(key, 0o600);
    await configure(server.url, { ssl_key_file: key, ssl_cert_file: cert, ssl: 'on' });
    await expect(open('sslmode=require')).rejects.toThrow(/self-signed.*Unlike psql.*sslrootcert=FILE/);
    await open('sslmode=no-verify');
    const store = await open(`sslmode=verify-full&sslrootcert=${cert}`);
    expect(await store.append('t', { seq: 0 }, first)).toBe('appended');
    const ours =
      "SELECT DISTINCT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE application_name = 'permit-ledger'";
    expect(await sql(server.url, ours)).toEqual([{ ssl: true }]);
  });

  test('what a synchronous standby lacks is neither acknowledged nor read, until it has it', async () => {
    const { url } = await privatePostgres();
    const [store, other] = [await opened({ url }), await opened({ url })];
    for (const tenant of ['cancel', 'terminate']) await store.append(tenant, { seq: 0 }, first);
    await configure(url, { synchronous_standby_names: 'standby' });

    const settled = [];
    for (const how of ['cancel', 'terminate']) {
      const append = { tenant: how, after: { seq: 1, seal: 's1' }, batch: { texts: ['a revoke'], seal: 's2' } };
      // Its second try waits until the test has gone on, so that the next commit to wait is the next tenant's.
      const runtime = { sleep: () => eventually('both commits', () => settled.length === 2) };
      const acknowledged = appendSurely({ store, runtime }, append).catch((error) => error);
      const waiting = `SELECT pg_${how}_backend(pid) FROM pg_stat_activity WHERE wait_event = 'SyncRep'`;
      await eventually('a commit that waits', async () => (await sql(url, waiting)).length > 0);
      await eventually(
        'its event',
        async () => (await sql(url, 'SELECT FROM permit_events WHERE tenant = $1', [how])).length === 2,
      );
      settled.push(acknowledged);
    }
    const reading = other.read('terminate', 1, 9).catch((error) => error);
    for (const result of await Promise.all([...settled, reading]))
      expect(String(result)).toMatch(/synchronous standby/);

    const programs = spawnSync(join(ROOT, 'infra/postgres.sh'), ['find'], { encoding: 'utf8' }).stdout.trim();
    const folder = join(new Sandbox().work, 'wal');
    mkdirSync(folder);
    const flags = ['--synchronous', '-D', folder, '-d', `${url}?application_name=standby`];
    const standby = spawn(join(realpathSync(join(programs, 'initdb')), '../pg_receivewal'), flags, { stdio: 'ignore' });
    onTestFinished(() => standby.kill('SIGKILL'));
    expect(await eventually('a read', () => other.read('terminate', 1, 9).catch(() => false))).toHaveLength(2);
    expect(await other.append('cancel', { seq: 2, seal: 's2' }, first)).toBe('appended');

    standby.kill('SIGKILL');
    await once(standby, 'exit');
    for (const step of blockOf('A standby is away', 'sql').trim().split('\n')) await sql(url, step);
    expect(await other.append('terminate', { seq: 2, seal: 's2' }, first)).toBe('appended');
  });

  test('a failover to the synchronous standby, under load on two nodes, loses no answer and no revoke', async () => {
    const primary = await privatePostgres();
    const standby = await privatePostgres({ standbyOf: primary });
    await configure(primary.url, { synchronous_standby_names: 'standby' });
    const address = await tcpProxy(primary.url);
    const { node, keyringPath } = deployment(address.url);
    const nodes = [await node('a'), await node('b')];
    await nodes[0].admin.grant([
      logCard({ id: 'busy', limit: { calls: 1e6 } }),
      logCard({ id: 'last', subject: 'other' }),
    ]);

    const allowed = [];
    let over = false;
    const callers = Array.from({ length: 8 }, async (_, n) => {
      while (!over) {
        const answer = await nodes[n % 2].admin.call(logRead()).catch(() => sleep(20));
        if (answer?.decision === 'allow') allowed.push(answer.call);
      }
    });
    onTestFinished(() => {
      over = true;
    });
    await eventually('some load', () => allowed.length > 100);
    await nodes[1].admin.revokeCard('last');
    await primary.crash();
    address.down();
    await sql(standby.url, blockOf('A failover', 'sql'));
    address.up(standby.url);
    const before = allowed.length;
    await eventually('more answers', () => allowed.length > before + 100);
    over = true;
    await Promise.all(callers);

    const newcomer = await node('c');
    for (const { reason } of [...nodes, newcomer])
      expect(await reason(logRead({ subject: 'other' }))).toBe('card_revoked');
    const recorded = (await allEvents(newcomer.admin))
      .filter(({ decision }) => decision === 'allow')
      .map(({ call }) => call);
    expect(allowed.filter((call) => !recorded.includes(call))).toEqual([]);
    expect((await newcomer.admin.getCard('busy')).used.calls).toBe(new Set(recorded).size);
    const env = { PERMIT_DATA: nodes[0].folder, PERMIT_STORE: standby.url, PERMIT_KEYRING: keyringPath };
    expect(await follow(new Sandbox(), 'A failover', { env })).toContain('is verified');
  });
});
