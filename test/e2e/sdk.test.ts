import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { connect } from '@permit/client';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { logCard, logRead } from '../support/fixtures.ts';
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

test('an error in measuring does not quote the withheld result', async () => {
  const { permit } = await TRANSPORTS.embedded();
  await permit.grant([logCard()]);
  const read = permit.guard({ ...READ, measure: (text) => ({ bytes: JSON.parse(text).size }) }, () => 'hunter2');
  await expect(read(LOG)).rejects.toMatchObject({
    name: 'Withheld',
    message: expect.not.stringContaining('hunter2'),
    cause: { message: expect.stringContaining('hunter2') },
  });
});

test('arguments that change while the ledger decides do not reach the tool', async () => {
  const { permit } = await TRANSPORTS.embedded();
  await permit.grant([logCard()]);
  const args = { ...LOG, options: { lines: 1 } };
  const result = permit.guard(READ, ({ options }) => options.lines)(args);
  args.options.lines = 1000;
  expect(await result).toBe(1);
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
