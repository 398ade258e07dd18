// Several `permit serve` processes on one store, each with a data folder of its own unless the store is SQLite.

import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Ledger } from '@permit/ledger';
import { Reconciler } from '@permit/reconciler';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { NETWORKED, SQLITE } from '../support/engines.ts';
import { logCard, logRead } from '../support/fixtures.ts';
import { eventually, Sandbox } from '../support/sandbox.ts';
import { tcpProxy } from '../support/tcp-proxy.ts';

const envOf = ({ url, folder }) => (url ? { PERMIT_STORE: url } : { PERMIT_DATA: folder });
const times = (length, make) => Array.from({ length }, make);

/** One node has the keyring as a file, and the other has its text. */
async function deployment(engine) {
  const place = await engine.create();
  const first = new Sandbox(envOf(place));
  const { keyring } = await first.ok('keyring', 'create', 'keys/keyring.json');
  first.env.PERMIT_KEYRING = keyring;
  const node = (env) => new Sandbox({ ...envOf(place), PERMIT_KEYRING: readFileSync(keyring, 'utf8'), ...env });
  return { place, first, node, key: await first.key('admin', 'admin') };
}

async function twoNodes(engine) {
  const { first, node, key, ...rest } = await deployment(engine);
  const [a, b] = (await Promise.all([first.serve(), node().serve()])).map((server) => server.as(key));
  return { a, b, first, node, key, ...rest };
}

for (const engine of [SQLITE, ...NETWORKED]) {
  describe.skipIf(engine.absent)(`two nodes on ${engine.name}`, () => {
    test('share a limit, a revoke and the vault', async () => {
      const { a, b, node } = await twoNodes(engine);
      const { id } = await a.post('/v1/cards', logCard({ limit: { calls: 50 } }));
      const caller = async (_, n) => {
        const answers = [];
        while (answers.length < 8) answers.push(await [a, b][n % 2].post('/v1/calls', logRead()));
        return answers.map(({ decision, reason }) => (decision === 'allow' ? decision : reason));
      };
      const results = (await Promise.all(times(20, caller))).flat().sort();
      expect(results).toEqual([...times(50, () => 'allow'), ...times(110, () => 'limit_exceeded')]);
      expect((await b.get(`/v1/cards/${id}`)).used.calls).toBe(50);

      for (const [subject, revoker, other] of [
        ['one', a, b],
        ['two', b, a],
      ]) {
        const card = await revoker.post('/v1/cards', logCard({ subject }));
        expect((await other.post('/v1/calls', logRead({ subject }))).decision).toBe('allow');
        await revoker.post(`/v1/cards/${card.id}/revoke`, {});
        expect((await other.post('/v1/calls', logRead({ subject }))).reason).toBe('card_revoked');
      }

      await a.post('/v1/cards', logCard({ subject: 'asks', requires_human_for: ['read'] }));
      const { call } = await a.post('/v1/calls', logRead({ subject: 'asks', args: { why: 'for the approver' } }));
      expect(JSON.stringify(await b.get(`/v1/calls/${call}`))).toContain('for the approver');
      expect((await node().json('verify')).code).toBe(0);
    });

    test('a revoke gets in against a saturated writer', async () => {
      const { a, b } = await twoNodes(engine);
      const { id } = await a.post('/v1/cards', logCard({ limit: { calls: 1e9 } }));
      let [answered, revoked] = [0, false];
      const flood = async () => {
        for (;;) {
          const sentAfterRevoke = revoked;
          const answers = await a.post(
            '/v1/calls',
            times(10, () => logRead()),
          );
          answered++;
          if (sentAfterRevoke) return answers.map(({ reason }) => reason);
        }
      };
      const flooding = Promise.all(times(16, flood));
      await eventually('a flood', () => answered > 50);
      const { status } = await b.send('POST', `/v1/cards/${id}/revoke`, {});
      revoked = true;
      expect([status, new Set((await flooding).flat())]).toEqual([200, new Set(['card_revoked'])]);
    });

    test('a node with no keyring, or another one, does not start and leaves no keys', async () => {
      const { node, first } = await deployment(engine);
      const other = (await first.run(['keyring', 'create', '-'])).stdout;
      for (const keyring of ['', other, first.file(other), `'${other}'`]) {
        const box = node({ PERMIT_KEYRING: keyring });
        // With these keys the log cannot be replayed.
        box.damaged = true;
        const { code, stderr } = await box.run(['serve', '--port', '0']);
        expect([code, stderr]).toEqual([2, expect.stringMatching(/keyring/)]);
        expect(stderr).not.toContain(JSON.parse(other).secret);
        expect(existsSync(join(box.env.PERMIT_DATA, 'keyring.json'))).toBe(false);
      }
    });

    test.each(['deleted', 'truncated'])('a %s stream gives no budget back, even to a new node', async (harm) => {
      const { place, first, node } = await deployment(engine);
      const [card, call] = [first.file(logCard({ limit: { calls: 1 } })), first.file(logRead())];
      await first.ok('grant', card);
      await first.ok('call', call);
      await place.harms[harm]('default');
      const newcomer = node();
      for (const box of [first, newcomer]) box.damaged = true;
      expect((await first.json('call', call)).code).not.toBe(0);
      if (place.url) expect((await newcomer.json('grant', card)).code).toBe(2);
      expect((await newcomer.json('verify')).code).toBe(1);

      const recovery = await first.json('recover');
      if (harm === 'deleted' && place.url?.startsWith('esdb')) return expect(recovery.stderr).toMatch(/was deleted/);
      expect(recovery).toMatchObject({ code: 0 });
      expect((await newcomer.json('call', call)).code).toBe(1);
    });

    test('an idle tenant leaves memory, and comes back with its budget', async () => {
      const { url, folder } = await engine.create();
      vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
      const ledger = await Ledger.open({ data: folder ?? new Sandbox().data, store: url });
      onTestFinished(() => ledger.close().finally(() => vi.useRealTimers()));
      await ledger.local('idle').grant([logCard({ limit: { calls: 1 } })]);
      expect((await ledger.local('idle').call(logRead())).decision).toBe('allow');
      const reconciler = new Reconciler(ledger);
      await reconciler.runOnce();
      vi.advanceTimersByTime(125_000);
      await reconciler.runOnce();
      expect(ledger.tenants).toEqual([]);
      expect((await ledger.local('idle').call(logRead())).reason).toBe('limit_exceeded');
    });
  });
}

for (const engine of NETWORKED) {
  describe.skipIf(engine.absent)(`nodes on ${engine.name}`, () => {
    test('of fresh nodes that race, one makes the keyring, and the others keep none', async () => {
      const { url } = await engine.create();
      const folders = times(5, () => new Sandbox().data);
      const results = await Promise.allSettled(folders.map((data) => Ledger.open({ data, store: url })));
      await Promise.all(results.map(({ value }) => value?.close()));
      const started = results.map(({ status }) => status === 'fulfilled');
      expect(started.filter(Boolean)).toHaveLength(1);
      expect(folders.map((folder) => existsSync(join(folder, 'keyring.json')))).toEqual(started);
    });

    test('a forgotten or mistaken --store is refused, and harms neither log', async () => {
      const { url } = await engine.create();
      const [local, shared] = [new Sandbox(), new Sandbox()];
      const start = ['keys', 'create', 'root', '--as', 'admin'];
      await Promise.all([local.ok(...start), shared.ok(...start, '--store', url)]);
      const wrong = await Promise.all([local.run(['unfreeze', '--store', url]), shared.run(['unfreeze'])]);
      expect(wrong).toMatchObject([
        { code: 2, stderr: expect.stringContaining('holds a SQLite log') },
        { code: 2, stderr: expect.stringContaining('PERMIT_STORE') },
      ]);
      await Promise.all([local.ok('unfreeze'), shared.ok('unfreeze', '--store', url)]);
    });

    test('while the store is away a node is not ready and allows nothing, and then it recovers', async () => {
      const { place, node, key } = await deployment(engine);
      const proxy = await tcpProxy(place.url);
      const box = node({ PERMIT_STORE: proxy.url });
      const api = (await box.serve()).as(key);
      const statusOf = async (...request) => (await api.send(...request)).status;
      const { id } = await api.post('/v1/cards', logCard({ limit: { calls: 1 } }));
      expect(await statusOf('GET', '/readyz')).toBe(200);

      proxy.down();
      const requests = [
        ['GET', '/readyz'],
        ['POST', '/v1/calls', logRead()],
        ['GET', `/v1/cards/${id}`],
        ['GET', '/healthz'],
      ];
      expect(await Promise.all(requests.map((request) => statusOf(...request)))).toEqual([503, 503, 503, 200]);
      expect(await box.run(['cards'])).toMatchObject({ code: 2, stderr: expect.stringContaining(' at 127.0.0.1:') });

      proxy.up();
      await eventually('readiness', async () => (await statusOf('GET', '/readyz')) === 200);
      expect((await api.post('/v1/calls', logRead())).decision).toBe('allow');
      expect((await api.post('/v1/calls', logRead())).reason).toBe('limit_exceeded');
    });
  });
}

test('a new keyring is for its owner alone, and never replaces a file', async () => {
  const box = new Sandbox();
  const { keyring } = await box.ok('keyring', 'create', 'keyring.json');
  const made = readFileSync(keyring, 'utf8');
  expect(statSync(keyring).mode & 0o777).toBe(0o600);
  expect((await box.run(['keyring', 'create', keyring])).code).toBe(2);
  expect([readFileSync(keyring, 'utf8'), existsSync(box.data)]).toEqual([made, false]);
});
