import { symlinkSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { connect, NoEffect, Refused, Withheld } from '@permit/client';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { logCard, logRead, payCard, payTool, tool } from '../support/fixtures.ts';
import { listen, Sandbox, started } from '../support/sandbox.ts';

const READ = { name: 'fs.read', operation: 'read', resource: 'path' };
const LOG = { path: '/workspace/logs/app.json' };

async function opened(options) {
  const permit = await connect({ subject: 'reader', ...options });
  onTestFinished(() => permit.close());
  return permit;
}

const TRANSPORTS = {
  embedded: async () => {
    const box = new Sandbox();
    return { box, permit: await opened({ data: box.data }) };
  },
  'over HTTP': async () => {
    const { box, server, key } = await started();
    return { box, permit: await opened({ url: server.url, key }) };
  },
};

describe.each(Object.keys(TRANSPORTS))('%s', (name) => {
  const open = TRANSPORTS[name];

  test('a tool runs on the real path, is charged its size, and never runs outside its scope', async () => {
    const { box, permit } = await open();
    const file = box.file('12345', 'in/file');
    symlinkSync(file, join(box.work, 'in/near'));
    symlinkSync(box.file('secret', 'out/file'), join(box.work, 'in/far'));
    const [{ id }] = await permit.grant([logCard({ scope: { paths: [`${box.work}/in/*`] }, limit: { bytes: 12 } })]);
    const run = vi.fn(({ path }) => readFile(path));
    const read = permit.guard(READ, run);

    expect(String(await read({ path: 'in/near' }, { cwd: box.work }))).toBe('12345');
    await expect(read({ path: join(box.work, 'in/far') })).rejects.toMatchObject({
      constructor: Refused,
      reason: 'scope_mismatch',
    });
    expect(run.mock.calls.map(([args]) => args)).toEqual([{ path: file }]);
    await read({ path: file });
    await expect(read({ path: file })).rejects.toBeInstanceOf(Withheld);
    expect((await permit.getCard(id)).used).toEqual({ calls: 3, bytes: 10 });
  });

  test('the head, counts, trials, verify and export are methods too, and a wait can be given up', async () => {
    const { box, permit } = await open();
    expect((await permit.tryCard({ card: logCard(), call: logRead() })).answer.decision).toBe('allow');
    const { seq } = await permit.call(logRead());
    expect(await permit.head()).toMatchObject({ seq, frozen: false });
    const { reasons } = await permit.counts({ since: new Date(Date.now() - 60_000).toISOString(), step: '1h' });
    expect(reasons).toEqual([{ reason: 'no_card', count: 1 }]);
    expect(await permit.verify()).toMatchObject({ verified: true, seq });
    await writeFile(join(box.work, 'log'), await permit.export());
    const lines = (await readFile(join(box.work, 'log'), 'utf8')).trim().split('\n');
    expect(JSON.parse(lines.at(-1))).toMatchObject({ type: 'checkpoint', seq });
    const waiting = permit.head({ after: seq, wait: '60s' }, { signal: AbortSignal.timeout(20) });
    await expect(waiting).rejects.toMatchObject({ name: 'TimeoutError' });
  });

  test("a catalog tool's paths are resolved, also when the catalog changed after it was read", async () => {
    const { box, permit } = await open();
    symlinkSync(box.file('secret', 'out/file'), join(box.work, 'link'));
    const cat = permit.guard('cat', ({ file }) => file);
    await expect(cat({ file: box.work })).rejects.toMatchObject({ reason: 'no_card' });
    await permit.apply([{ tools: [tool('cat', 'read', { file: 'path' })] }]);
    await permit.grant([logCard({ tools: ['cat'], scope: { paths: [`${box.work}/*`] } })]);
    await expect(cat({ file: join(box.work, 'link') })).rejects.toMatchObject({ reason: 'scope_mismatch' });
    expect(await cat({ file: 'a' }, { cwd: box.work })).toBe(join(box.work, 'a'));
  });

  test('what a tool throws reaches the caller, and decides the outcome', async () => {
    const { permit } = await open();
    await permit.apply([{ tools: [payTool(), tool('build', 'execute', { to: 'id:account' })] }]);
    await permit.grant([payCard({ subject: 'reader', tools: ['pay', 'build'], operations: ['send', 'execute'] })]);
    for (const [to, [name, error, state]] of [
      ['build', new Error('tests fail'), 'errored'],
      ['build', new DOMException('slow', 'TimeoutError'), 'unknown'],
      ['pay', new Error('bad gateway'), 'unknown'],
      ['pay', new NoEffect('no such account'), 'failed'],
    ].entries()) {
      await expect(permit.guard(name, () => Promise.reject(error))({ to }, { id: `c-${to}` })).rejects.toBe(error);
      expect((await permit.getCall(`c-${to}`)).state).toBe(state);
    }
  });

  test('calls at once get exactly their limit, and a malformed one fails alone', async () => {
    const { permit } = await open();
    await permit.grant([logCard()]);
    const run = vi.fn(() => 'text');
    const read = permit.guard(READ, run);
    const results = await Promise.allSettled([read(LOG, { id: '' }), ...Array.from({ length: 100 }, () => read(LOG))]);
    expect(results[0].reason).toMatchObject({ status: 400 });
    expect(run).toHaveBeenCalledTimes(20);
  });
});

test('a result that cannot be measured is withheld', async () => {
  const { permit } = await TRANSPORTS.embedded();
  await permit.grant([logCard()]);
  await expect(permit.guard(READ, () => ({ body: Readable.from(['text']) }))(LOG)).rejects.toBeInstanceOf(Withheld);
});

test('a generator is recorded when it ends, and does not start once its call is given up', async () => {
  const { permit } = await TRANSPORTS.embedded();
  await permit.grant([logCard({ id: 'card', tools: ['get'], operations: ['network'], scope: {} })]);
  let starts = 0;
  const get = permit.guard({ name: 'get', operation: 'network' }, async function* () {
    starts++;
    yield* ['ab', 'cde'];
  });
  const stateOf = async (id) => (await permit.getCall(id)).state;
  for await (const _ of await get({}, { id: 'whole' })) expect(await stateOf('whole')).toBe('started');
  expect((await permit.getCard('card')).used.bytes).toBe(5);
  const stop = new AbortController();
  const late = await get({ page: 3 }, { id: 'late', signal: stop.signal });
  stop.abort();
  await expect(late.next()).rejects.toThrow('abort');
  for await (const _ of await get({ page: 2 }, { id: 'left' })) break;
  expect([starts, ...(await Promise.all(['whole', 'left', 'late'].map(stateOf)))]).toEqual([
    2,
    'succeeded',
    'unknown',
    'failed',
  ]);
});

test('arguments that change while the ledger decides do not reach the tool', async () => {
  const { permit } = await TRANSPORTS.embedded();
  await permit.grant([logCard()]);
  const args = { ...LOG, options: { lines: 1 } };
  const result = permit.guard(READ, ({ options }) => options.lines)(args);
  args.options.lines = 1000;
  expect(await result).toBe(1);
});

test('an answer that is lost is asked for again, and the tool runs once', async () => {
  const { api, key } = await started();
  await api.post('/v1/cards', logCard({ id: 'card' }));
  const dropped = new Set();
  const lossy = await listen(async ({ request, body, reply }) => {
    const answer = await api.send('POST', request.url, body);
    if (dropped.has(request.url)) return reply(answer.status, answer.body);
    dropped.add(request.url);
    request.socket.destroy();
  });
  const run = vi.fn(() => 'text');
  expect(await (await opened({ url: lossy.url, key })).guard(READ, run)(LOG)).toBe('text');
  expect([run.mock.calls.length, dropped.size, (await api.get('/v1/cards/card')).used]).toEqual([
    1,
    2,
    { calls: 1, bytes: 4 },
  ]);
});

test.each([
  ['is silent', () => {}],
  ['cannot record', ({ reply }) => reply(503, { code: 'unavailable', detail: 'Down.' })],
  ['is not a ledger', ({ reply }) => reply(200, [{ ok: true }])],
  [
    'gives a permission that has ended',
    ({ reply }) => reply(200, [{ decision: 'allow', call: 'c', run_by: '2020-01-01T00:00:00Z' }]),
  ],
])('the tool never runs if the server %s', async (_, handle) => {
  const permit = await opened({ url: (await listen(handle)).url, key: 'key', deadline: '300ms' });
  const run = vi.fn();
  await expect(permit.guard(READ, run)(LOG)).rejects.toThrow();
  expect(run).not.toHaveBeenCalled();
});

test("a tenant other than the key's is refused", async () => {
  const { server, key } = await started();
  await expect(connect({ url: server.url, key, tenant: 'other' })).rejects.toThrow('for the tenant default, not other');
  expect((await (await opened({ url: server.url, key, tenant: 'default' })).call(logRead())).reason).toBe('no_card');
});

test('a key that is given is never passed over, nor used for another tenant than the one named', async () => {
  const box = new Sandbox();
  const key = await box.key('worker', 'executor');
  await expect(connect({ data: box.data, key: () => key })).rejects.toThrow('needs a server');
  await expect(connect({ data: box.data, key, tenant: 'acme' })).rejects.toMatchObject({ code: 'forbidden' });
  await expect((await opened({ data: box.data, key })).freeze()).rejects.toMatchObject({ code: 'forbidden' });
});

test('a mistyped wait is refused before the call is recorded', async () => {
  const { permit } = await TRANSPORTS.embedded();
  for (const send of [permit.call, permit.run]) await expect(send(logRead(), { wait: '5' })).rejects.toThrow('wait:');
  expect((await permit.calls()).items).toEqual([]);
});
