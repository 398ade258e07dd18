import { setTimeout as sleep } from 'node:timers/promises';
import { LIMITS } from '@permit/contracts';
import { appendSurely, systemRuntime } from '@permit/engine';
import { MemoryStore } from '@permit/store';
import { describe, expect, test } from 'vitest';
import { NETWORKED, opened, POOLED, SQLITE } from '../support/engines.ts';
import { eventually } from '../support/sandbox.ts';
import { tcpProxy } from '../support/tcp-proxy.ts';

const EMPTY = { seq: 0 };
const batch = (seal, ...texts) => ({ texts, seal });
const textsOf = async (store, tenant = 't') => (await store.read(tenant, 1, 10_000)).map(({ text }) => text);
const entry = (id, data = id, at_ms = 1) => ({ id, at_ms, data: Buffer.from(data) });
const plain = (entries) => Object.fromEntries(entries.map(({ id, at_ms, data }) => [id, [at_ms, Buffer.from(data)]]));

/** Two nodes on one empty store. */
async function pair(engine) {
  const { memory, ...place } = await engine.create();
  return memory ? { a: memory, b: memory } : { a: await opened(place), b: await opened(place), place };
}

const MEMORY = { name: 'memory', absent: false, create: async () => ({ memory: new MemoryStore() }) };

for (const engine of [MEMORY, SQLITE, POOLED, ...NETWORKED]) {
  describe.skipIf(engine.absent)(engine.name, () => {
    test.runIf(!engine.name.includes('EventStoreDB'))(
      'of the appends in one transaction, each conflicts alone',
      async () => {
        const { a, b } = await pair(engine);
        const tenants = ['t', 'behind', 'resealed', 'u'];
        for (const tenant of tenants)
          await a.append(tenant, EMPTY, batch(tenant === 'resealed' ? 'other' : 's1', 'one'));
        await b.append('behind', { seq: 1, seal: 's1' }, batch('s2', 'theirs'));
        const appends = tenants.map((tenant) => ({
          tenant,
          after: { seq: 1, seal: 's1' },
          batch: batch(`of ${tenant}`, `${tenant}2`, `${tenant}3`),
        }));
        expect(await a.appendAll(appends)).toEqual([true, false, false, true]);
        expect(await b.read('u', 2, 9)).toStrictEqual([
          { seq: 2, text: 'u2' },
          { seq: 3, text: 'u3', seal: 'of u' },
        ]);
        expect(await b.heads()).toEqual(
          new Map([
            ['t', 3],
            ['behind', 2],
            ['resealed', 1],
            ['u', 3],
          ]),
        );
      },
    );

    test.runIf(!engine.name.includes('EventStoreDB'))(
      'of two appends to one stream in one transaction, only the one that landed says so',
      async () => {
        const { a } = await pair(engine);
        await a.append('t', EMPTY, batch('s1', 'one'));
        await a.append('t', { seq: 1, seal: 's1' }, batch('s2', 'two'));
        const after = (seq, text) => ({ tenant: 't', after: { seq, seal: `s${seq}` }, batch: batch(text, text) });
        expect(await a.appendAll([after(2, 'level'), after(1, 'behind')])).toEqual([true, false]);
        expect(await textsOf(a)).toEqual(['one', 'two', 'level']);
      },
    );

    test('a stream is numbered from 1, is read in pages, and has a seal at the end of each batch', async () => {
      const { a, b } = await pair(engine);
      expect([await b.read('t', 1, 9), await b.heads()]).toEqual([[], new Map()]);
      await a.append('t', EMPTY, batch('s2', 'one', 'two'));
      await b.append('t', { seq: 2, seal: 's2' }, batch('s3', 'three'));
      expect(await a.read('t', 1, 2)).toStrictEqual([
        { seq: 1, text: 'one' },
        { seq: 2, text: 'two', seal: 's2' },
      ]);
      expect(await a.read('t', 3, 2)).toStrictEqual([{ seq: 3, text: 'three', seal: 's3' }]);
      expect([await a.read('t', 4, 2), await a.read('t', 99, 2)]).toEqual([[], []]);
      expect(await a.heads()).toEqual(new Map([['t', 3]]));
    });

    test('an append anywhere but at the end is a conflict, and writes nothing', async () => {
      const { a, b } = await pair(engine);
      expect(await a.append('t', { seq: 1, seal: 's1' }, batch('x', 'early'))).toBe('conflict');
      await a.append('t', EMPTY, batch('s1', 'one'));
      await a.append('t', { seq: 1, seal: 's1' }, batch('s2', 'two'));
      for (const after of [EMPTY, { seq: 1, seal: 's1' }, { seq: 3, seal: 's2' }, { seq: 2, seal: 'of a lost log' }]) {
        expect(await b.append('t', after, batch('x', 'x', 'y', 'z'))).toBe('conflict');
      }
      expect(await textsOf(b)).toEqual(['one', 'two']);
    });

    test('of racers, one wins, even when they send the same events', async () => {
      const { a, b } = await pair(engine);
      for (let seq = 0; seq < 20; seq += 2) {
        const after = seq === 0 ? EMPTY : { seq, seal: 'same' };
        const results = await Promise.all([a, b, a, b].map((node) => node.append('t', after, batch('same', 'x', 'y'))));
        expect(results.sort()).toEqual(['appended', 'conflict', 'conflict', 'conflict']);
      }
      expect(await textsOf(a)).toHaveLength(20);
    });

    test('the largest batch is seen whole or not at all', async () => {
      const { a, b } = await pair(engine);
      const texts = Array.from({ length: 900 }, (_, n) => String(n).padEnd(LIMITS.append_bytes / 900, '.'));
      const appending = a.append('t', EMPTY, batch('s', ...texts));
      const seen = await eventually('the batch', async () => (await b.read('t', 1, 1)).length > 0 && textsOf(b));
      expect([await appending, seen]).toEqual(['appended', texts]);
    });

    test('bytes come back exactly', async () => {
      const { a, b } = await pair(engine);
      const texts = [
        '{ "b": 1.0, "a": 12345678901234567890, "a": "\\u00e9" }\r\n',
        '\ufeffe\u0301 é 🙂 \u2028 \u0000 \uffff',
        `'); -- \\x41 \\ " {a,b} NULL`,
        '007',
        '',
      ];
      const seal = '{"z": 1.50,  "a":"🙂"}';
      await a.append('t', EMPTY, batch(seal, ...texts));
      expect(await textsOf(b)).toEqual(texts);
      expect((await b.read('t', texts.length, 1))[0].seal).toBe(seal);
    });

    test('tenants are apart, also when their names differ only in case', async () => {
      const { a, b } = await pair(engine);
      const names = ['acme', 'Acme', 'ACME', 'acme-1', 'acme.1', 'acme_1', 'tenants', '1', '01'];
      for (const name of names) {
        expect(await a.append(name, EMPTY, batch('s', name))).toBe('appended');
        await a.vault.put(name, [entry('id', name)]);
      }
      expect(await b.heads()).toEqual(new Map(names.map((name) => [name, 1])));
      expect(await b.vault.erase('acme', ['id'])).toBe(1);
      for (const name of names.slice(1)) {
        expect(await textsOf(b, name)).toEqual([name]);
        expect(plain(await b.vault.get(name, ['id']))).toEqual(plain([entry('id', name)]));
      }
    });

    test('the vault keeps, replaces, lists and erases', async () => {
      const { a, b } = await pair(engine);
      const binary = entry(
        'payload:B',
        Uint8Array.from({ length: 2_200_000 }, (_, n) => n % 251),
        1_800_000_000_123,
      );
      await a.vault.put('t', [entry('a'), binary, entry('_'), entry('Z', 'old'), entry('Z', 'older')]);
      await b.vault.put('t', [entry('Z', 'new', 2)]);
      const found = plain(await a.vault.get('t', ['Z', 'absent', 'payload:B']));
      expect(Object.keys(found).sort()).toEqual(['Z', 'payload:B']);
      expect(found.Z).toEqual([2, Buffer.from('new')]);
      expect([found['payload:B'][0], found['payload:B'][1].equals(binary.data)]).toEqual([binary.at_ms, true]);
      expect(await b.vault.list('t', '', 2)).toEqual([
        { id: 'Z', at_ms: 2 },
        { id: '_', at_ms: 1 },
      ]);
      const idsAfter = async (node, after) => (await node.vault.list('t', after, 9)).map(({ id }) => id);
      expect([await idsAfter(b, '_'), await idsAfter(b, 'payload:B')]).toEqual([['a', 'payload:B'], []]);

      expect(await a.vault.erase('t', ['Z', 'a', 'absent'])).toBe(2);
      expect(await b.vault.erase('t', ['Z'])).toBe(0);
      expect([await b.vault.get('t', ['Z', 'a']), await idsAfter(b, '')]).toEqual([[], ['_', 'payload:B']]);
      await b.vault.put('t', [entry('a', 'again')]);
      expect(plain(await a.vault.get('t', ['a']))).toEqual(plain([entry('a', 'again')]));
      expect(await idsAfter(a, '')).toEqual(['_', 'a', 'payload:B']);
    });

    test('an entry that is written while it is erased stays listed if it stays', async () => {
      const { a, b } = await pair(engine);
      for (let round = 0; round < 10; round++) {
        await Promise.all([sleep(round).then(() => a.vault.put('t', [entry('id')])), b.vault.erase('t', ['id'])]);
        const [kept, listed] = [await a.vault.get('t', ['id']), await a.vault.list('t', '', 9)];
        expect(listed.length).toBeGreaterThanOrEqual(kept.length);
      }
    });

    test('the first keyring to claim the store keeps it', async () => {
      const { a, b } = await pair(engine);
      expect(await a.keyringId()).toBeUndefined();
      const [first, second] = await Promise.all([a.keyringId('a'), b.keyringId('b')]);
      expect(['a', 'b']).toContain(first);
      expect([second, await b.keyringId('c'), await a.keyringId()]).toEqual([first, first, first]);
    });
  });
}

for (const engine of [SQLITE, ...NETWORKED]) {
  describe.skipIf(engine.absent)(`${engine.name}, shared`, () => {
    test('a slow node gets its turn against a writer that never pauses', async () => {
      const { a, b } = await pair(engine);
      await a.append('t', EMPTY, batch('s', 'first'));
      const tailOf = async (node, seq) => ({ seq: (await node.read('t', seq, 10_000)).at(-1).seq, seal: 's' });
      let done = false;
      const writing = (async () => {
        for (let tail = { seq: 1, seal: 's' }; !done; await sleep(0)) {
          const won = (await a.append('t', tail, batch('s', 'busy'))) === 'appended';
          tail = won ? { ...tail, seq: tail.seq + 1 } : await tailOf(a, tail.seq);
        }
      })();
      let result = 'conflict';
      for (let tries = 0; tries < 5 && result === 'conflict'; tries++) {
        result = await b.withLease('t', async () => {
          const tail = await tailOf(b, 1);
          await sleep(150);
          return b.append('t', tail, batch('s', 'revoke'));
        });
      }
      done = true;
      await writing;
      expect(result).toBe('appended');
    });

    test('the lease of a node that froze lapses', async () => {
      const { a, b } = await pair(engine);
      await a.append('t', EMPTY, batch('s1', 'one'));
      await new Promise((taken) => b.withLease('t', () => new Promise(taken)));
      await sleep(30);
      expect(await a.append('t', { seq: 1, seal: 's1' }, batch('s2', 'two'))).toBe('appended');
      expect(await a.withLease('t', () => a.append('t', { seq: 2, seal: 's2' }, batch('s3', 'x')))).toBe('appended');
    });

    test.each(['deleted', 'truncated'])('a %s stream is not a fresh one', async (harm) => {
      const { a, place } = await pair(engine);
      await a.append('t', EMPTY, batch('s', 'one', 'two', 'three'));
      await a.append('other', EMPTY, batch('s', 'one'));
      await place.harms[harm]('t');
      const newcomer = await opened(place);
      expect(await newcomer.read('t', 1, 9)).toMatchObject([harm === 'deleted' ? { text: '' } : { seq: 3 }]);
      expect(await newcomer.append('t', EMPTY, batch('x', 'fresh'))).toBe('conflict');
      expect([...(await newcomer.heads()).keys()].sort()).toEqual(['other', 't']);
      expect(await textsOf(newcomer, 'other')).toEqual(['one']);
    });
  });
}

for (const engine of NETWORKED) {
  describe.skipIf(engine.absent)(`${engine.name}, over a network that fails`, () => {
    const AFTER_ONE = { seq: 1, seal: 's1' };
    async function proxied() {
      const { url } = await engine.create();
      const proxy = await tcpProxy(url);
      const [direct, store] = [await opened({ url }), await opened({ url: proxy.url })];
      await store.append('t', EMPTY, batch('s1', 'one'));
      return { proxy, direct, store };
    }

    test.each(['ends', 'stays silent'])(
      'an append whose reply is lost, as the connection %s, lands once',
      async (how) => {
        const { proxy, direct, store } = await proxied();
        proxy.loseReplyTo('seal-of-mine', async () => how === 'ends' && (await textsOf(direct)).length > 1);
        let sent = 0;
        const counted = { read: store.read.bind(store), append: (...args) => ++sent && store.append(...args) };
        expect(
          await appendSurely(
            { store: counted, runtime: systemRuntime },
            { tenant: 't', after: AFTER_ONE, batch: batch('seal-of-mine', 'x', 'y') },
          ),
        ).toBe(true);
        expect(sent).toBeGreaterThan(1);
        expect(await textsOf(direct)).toEqual(['one', 'x', 'y']);
      },
    );

    test("an append that never arrived does not take another node's for its own", async () => {
      const { proxy, direct, store } = await proxied();
      await direct.append('t', AFTER_ONE, batch('theirs', 'same'));
      proxy.down();
      const runtime = { sleep: async () => proxy.up() };
      expect(
        await appendSurely({ store, runtime }, { tenant: 't', after: AFTER_ONE, batch: batch('mine', 'same') }),
      ).toBe(false);
    });

    test('while the server is away everything fails, and then it reconnects', async () => {
      const { proxy, store } = await proxied();
      proxy.down();
      for (let round = 0; round < 5; round++) {
        const results = await Promise.allSettled([
          store.append('t', AFTER_ONE, batch('s2', 'lost')),
          store.read('t', 1, 9),
          store.heads(),
          store.vault.put('t', [entry('a')]),
          store.vault.get('t', ['a']),
          store.withLease('t', () => store.read('t', 1, 1)),
        ]);
        expect(results.map(({ status }) => status)).not.toContain('fulfilled');
      }
      proxy.up();
      await eventually('a connection', () => store.heads().catch(() => false));
      expect(await store.append('t', AFTER_ONE, batch('s2', 'two'))).toBe('appended');
    });

    test('a read on a silent connection fails, and the next one uses another', async () => {
      const { proxy, store } = await proxied();
      proxy.silence();
      await expect(store.read('t', 1, 9)).rejects.toThrow(/timeout|no answer/);
      expect(await textsOf(store)).toEqual(['one']);
    });
  });
}
