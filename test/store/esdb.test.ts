import { readFileSync } from 'node:fs';
import { appendSurely } from '@permit/engine';
import { describe, expect, test } from 'vitest';
import { selfSigned } from '../support/certificate.ts';
import { ESDB_ENGINES, onEsdbStream, opened } from '../support/engines.ts';
import { esdbStandIn } from '../support/esdb.ts';
import { eventually, Sandbox } from '../support/sandbox.ts';

const THREE = { texts: ['one', 'two', 'three'], seal: 's3' };
const entry = (id) => ({ id, at_ms: 1, data: Buffer.from(`<${id} in the vault>`) });

for (const engine of ESDB_ENGINES) {
  describe.skipIf(engine.absent)(engine.name, () => {
    const rule = (metadata) => (client, stream, options) => client.setStreamMetadata(stream, metadata, options);
    test.each([
      ['a tombstone', (client, stream) => client.tombstoneStream(stream)],
      ['a cut past its end', rule({ truncateBefore: 9 })],
      ['$maxAge', rule({ maxAge: 1 })],
    ])('a stream that %s hides is neither fresh nor continued', async (_, harm) => {
      const { url } = await engine.create();
      const store = await opened({ url });
      await store.append('t', { seq: 0 }, THREE);
      await onEsdbStream(url, harm)('t');
      await eventually('hidden events', async () => (await store.read('t', 1, 9)).length === 1);
      expect(await store.read('t', 1, 9)).toEqual([{ seq: 1, text: '' }]);
      expect(await store.append('t', { seq: 0 }, THREE).catch(() => 'refused')).not.toBe('appended');
      await expect(store.append('t', { seq: 1 }, THREE)).rejects.toThrow(/was deleted/);
      expect([...(await store.heads()).keys()]).toEqual(['t']);
    });

    test('a soft delete can be undone until a scavenge', async () => {
      const { url, harms } = await engine.create();
      const store = await opened({ url });
      await store.append('t', { seq: 0 }, THREE);
      await harms.deleted('t');
      await onEsdbStream(url, rule({}))('t');
      expect(await store.read('t', 1, 9)).toHaveLength(3);
    });
  });
}

describe('against the stand-in', () => {
  test('a follower sends reads and appends on to the leader', async () => {
    const [leader, follower] = [await esdbStandIn(), await esdbStandIn()];
    follower.leader = leader;
    await (await opened(leader)).append('t', { seq: 0 }, THREE);
    const store = await opened({ url: follower.url });
    expect(await store.read('t', 1, 9)).toHaveLength(3);
    const writer = await opened({ url: follower.url });
    expect(await writer.append('t', { seq: 3, seal: 's3' }, THREE)).toBe('appended');
    expect(follower.streams.size).toBe(0);
  });

  test('a batch that lands on a stream which was restored as it was sent is never acknowledged', async () => {
    const server = await esdbStandIn();
    const store = await opened(server);
    await store.append('t', { seq: 0 }, THREE);
    await store.append('regrown', { seq: 0 }, { ...THREE, seal: 'another' });
    server.beforeAppend = () => server.streams.set('permit-t', server.streams.get('permit-regrown'));
    const noWait = { sleep: async () => {} };
    const appending = appendSurely(
      { store, runtime: noWait },
      { tenant: 't', after: { seq: 3, seal: 's3' }, batch: { texts: ['stale'], seal: 's4' } },
    );
    await expect(appending).rejects.toThrow(/restored or cut/);
    expect(await store.read('t', 4, 9)).toMatchObject([{ text: 'stale' }]);
  });

  test('a server that stops under load fails the calls, and is found again', async () => {
    const server = await esdbStandIn();
    const store = await opened({ url: server.url });
    const many = (length) => Array.from({ length }, (_, n) => entry(`e${n}`));
    const large = { texts: Array(800).fill('x'.repeat(1000)), seal: 's' };
    const work = Promise.allSettled([store.vault.put('t', many(900)), store.append('t', { seq: 0 }, large)]);
    await eventually('some appends', () => server.requests.append > 10);
    server.stop();
    expect((await work)[0].status).toBe('rejected');
    await server.start();
    await eventually('a connection', () => store.heads().catch(() => false));
    expect([0, 800]).toContain((await store.read('t', 1, 1000)).length);
  });

  test('a poll of the heads costs the same for many tenants, and still sees every one', async () => {
    const server = await esdbStandIn();
    const [writer, poller] = [await opened(server), await opened(server)];
    const tenants = Array.from({ length: 100 }, (_, n) => `t${n}`);
    await Promise.all(tenants.map((tenant) => writer.append(tenant, { seq: 0 }, THREE)));
    expect((await poller.heads()).size).toBe(100);
    await Promise.all(tenants.map((tenant) => writer.append(tenant, { seq: 3, seal: 's3' }, THREE)));
    server.requests.read = 0;
    for (let poll = 0; poll < 3; poll++) await poller.heads();
    expect(new Set((await poller.heads()).values())).toEqual(new Set([6]));
    expect(server.requests.read).toBe(4 * 33);
  });

  test('after a scavenge no erased byte is left, nor an index of what is gone', async () => {
    const server = await esdbStandIn();
    const { vault } = await opened(server);
    await vault.put('t', [entry('gone'), entry('twice')]);
    await vault.put('t', [{ ...entry('twice'), data: Buffer.alloc(2_000_000, 'large, in the vault') }]);
    await vault.put('t', [entry('twice')]);
    await vault.put('t', [entry('kept')]);
    await vault.erase('t', ['gone', 'twice']);
    server.scavenge();
    const stored = [...server.streams.values()].flat().map((event) => Buffer.from(event?.data ?? '').toString());
    expect(stored.filter((text) => text.includes('in the vault'))).toEqual(['<kept in the vault>']);
    expect(stored.filter((text) => text.includes('"put"'))).toHaveLength(1);
    expect(await (await opened(server)).vault.list('t', '', 9)).toEqual([{ id: 'kept', at_ms: 1 }]);
  });

  test('two prefixes on one server share nothing', async () => {
    const { url } = await esdbStandIn();
    const [a, b] = [await opened({ url }), await opened({ url: `${url}&prefix=staging` })];
    await a.append('t', { seq: 0 }, THREE);
    await a.keyringId('a');
    expect([await b.read('t', 1, 9), (await b.heads()).size, await b.keyringId()]).toEqual([[], 0, undefined]);
  });

  test('with a client certificate and a kurrentdb:// URL, no login is sent', async () => {
    const { key, cert } = selfSigned(new Sandbox().work);
    const { port } = await esdbStandIn({ key: readFileSync(key), cert: readFileSync(cert) });
    const store = await opened({
      url: `kurrentdb://localhost:${port}?tlsCAFile=${cert}&userCertFile=${cert}&userKeyFile=${key}`,
    });
    expect(await store.append('t', { seq: 0 }, THREE)).toBe('appended');
  });

  test('a login travels over TLS, and no output holds the password', async () => {
    const box = new Sandbox();
    const { key, cert } = selfSigned(box.work);
    const { port } = await esdbStandIn({ key: readFileSync(key), cert: readFileSync(cert), login: 'ann:hunter2:/' });
    const run = (password, more = '') =>
      box.run([
        'keys',
        'create',
        'k',
        '--as',
        'admin',
        '--store',
        `esdb://ann:${password}@localhost:${port}?tlsCAFile=${cert}${more}`,
      ]);
    const results = [await run('hunter2'), await run('hunter2:%2F', '&tls=maybe'), await run('hunter2:%2F', '&typo=1')];
    expect(results.map(({ code }) => code)).toEqual([2, 2, 0]);
    expect(results[0].stderr).toMatch(/EventStoreDB at localhost.*UNAUTHENTICATED/);
    expect(JSON.stringify(results)).not.toContain('hunter2');
  });
});
