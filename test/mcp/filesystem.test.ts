// The official client, the proxy and the real filesystem server. The server itself may touch the whole sandbox.

import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { FILESYSTEM_TOOLS } from '../../services/gateway/src/mcp/filesystem.ts';
import { answerOf, FILESYSTEM, reasonOf, Stage } from './support.ts';

async function staged(card = {}) {
  const stage = await Stage.open();
  const [inside, outside] = [stage.folder('in'), stage.folder('in-secret')];
  stage.file('kept', 'in-secret/s');
  await stage.permit.apply([{ tools: FILESYSTEM_TOOLS }]);
  const tools = ['read_text_file', 'write_file', 'move_file', 'directory_tree', 'list_allowed_directories'];
  await stage.grant({ id: 'card', tools, operations: ['read', 'write'], scope: { paths: [`${inside}/**`] }, ...card });
  return { stage, inside, outside, tools, server: [...FILESYSTEM, stage.home] };
}

test.each(['stdio', 'http'])('over %s, work in scope is done, and nothing outside changes', async (transport) => {
  const { stage, inside, outside, tools, server } = await staged();
  symlinkSync(outside, join(inside, 'door'));
  symlinkSync(outside, join(inside, 'caf\u00e9'));
  symlinkSync(join(outside, 'new'), join(inside, 'dangling'));
  symlinkSync(join(inside, 'a'), join(inside, 'alias'));
  const client = await stage.client(await stage.front(transport, server), { versionNegotiation: { mode: 'auto' } });
  // The client tries 2026-07-28 first, which this server does not speak.
  expect(client.getNegotiatedProtocolVersion()).toBe('2025-11-25');
  expect((await client.listTools()).tools.map(({ name }) => name).sort()).toEqual(tools.sort());

  const write = async (path) => reasonOf(await client.use('write_file', { path, content: 'hello' }));
  expect(await write(join(inside, 'a'))).toBe('ran');
  expect((await client.use('read_text_file', { path: join(inside, 'alias') })).structuredContent).toEqual({
    content: 'hello',
  });
  for (const path of [
    `${outside}/s`,
    `${inside}/door/s`,
    `${inside}/cafe\u0301/s`,
    `${inside}/dangling`,
    `${inside}/../in-secret/s`,
  ]) {
    expect(await write(path), path).toBe('scope_mismatch');
  }
  for (const path of ['work/in/b', '~/work/in/b']) expect(await write(path), path).toBe('invalid_arguments');
  const moved = await client.use('move_file', { source: join(inside, 'a'), destination: join(outside, 'a') });
  expect(moved).toMatchObject({ isError: true, content: [{ text: expect.stringContaining('Stay within the scope') }] });
  expect(reasonOf(await client.use('create_directory', { path: join(inside, 'd') }))).toBe('tool_not_allowed');

  expect(readdirSync(outside)).toEqual(['s']);
  expect(readFileSync(join(outside, 's'), 'utf8')).toBe('kept');
  expect(['b', 'd'].filter((name) => existsSync(join(inside, name)))).toEqual([]);
  expect(await stage.calls({ state: 'denied' })).toHaveLength(9);
  expect((await stage.permit.getCard('card')).used.calls).toBe(2);
});

test('with --cwd a relative path is written where it was judged, and the ledger stays out of reach', async () => {
  const { stage, inside, server } = await staged();
  await stage.grant({
    tools: ['read_text_file', 'directory_tree'],
    operations: ['read'],
    scope: { paths: [`${stage.home}/**`] },
  });
  const client = await stage.client(stage.proxy(server, '--cwd', inside));
  expect(reasonOf(await client.use('write_file', { path: 'a', content: 'x' }))).toBe('ran');
  expect([existsSync(join(inside, 'a')), existsSync(join(stage.home, 'a'))]).toEqual([true, false]);
  expect(reasonOf(await client.use('read_text_file', { path: join(stage.data, 'keyring.json') }))).toBe(
    'scope_mismatch',
  );
  expect(reasonOf(await client.use('directory_tree', { path: stage.home }))).toBe('scope_mismatch');
});

test('reads are charged by size, and a spent limit stays spent after the proxy is killed', async () => {
  const { stage, server } = await staged({ limit: { calls: 3, bytes: 1000 } });
  const path = stage.file('x'.repeat(400), 'in/a');
  const first = await stage.client(stage.proxy(server));
  const results = [];
  for (let count = 0; count < 3; count++) results.push(await first.use('read_text_file', { path }));
  expect(results.map(reasonOf)).toEqual(['ran', 'ran', 'limit_exceeded']);
  expect(results[2].content[0].text).toContain('permit grant --new');
  expect(JSON.stringify(results[2])).not.toContain('xxx');
  expect((await stage.permit.getCard('card')).used).toEqual({ calls: 3, bytes: 800 });
  process.kill(first.transport.pid, 'SIGKILL');
  const second = await stage.client(stage.proxy(server));
  expect(answerOf(await second.use('read_text_file', { path }))).toMatchObject({
    decision: 'deny',
    reason: 'limit_exceeded',
  });
});

test('a review answers at once, and of ten retries after one approval, one writes', async () => {
  const { stage, inside, server } = await staged({ requires_human_for: ['write'] });
  const client = await stage.client(stage.proxy(server));
  const write = () => client.use('write_file', { path: join(inside, 'a'), content: 'x' });
  const { decision, call, digest } = answerOf(await write());
  expect([decision, existsSync(join(inside, 'a'))]).toEqual(['review', false]);
  await stage.permit.approve(call, { digest });
  const reasons = (await Promise.all(Array.from({ length: 10 }, write))).map(reasonOf);
  expect(reasons.filter((reason) => reason === 'ran')).toHaveLength(1);
  expect((await stage.permit.getCall(call)).state).toBe('succeeded');
  rmSync(join(inside, 'a'));
  expect([reasonOf(await write()), existsSync(join(inside, 'a'))]).toEqual(['approval_required', false]);
});

test("a client's roots do not replace the server's folders", async () => {
  const { stage, inside, outside } = await staged();
  const client = await stage.client(stage.proxy([...FILESYSTEM, inside]), {
    capabilities: { roots: { listChanged: true } },
    setup: (one) => one.setRequestHandler('roots/list', () => ({ roots: [{ uri: pathToFileURL(stage.home).href }] })),
  });
  await client.sendRootsListChanged();
  expect(reasonOf(await client.use('read_text_file', { path: join(outside, 's') }))).toBe('scope_mismatch');
  expect((await client.use('list_allowed_directories')).content[0].text.split('\n').slice(1)).toEqual([inside]);
});

test('a write cannot slip through a link that a move beside it puts in place', async () => {
  const { stage, inside, outside, server } = await staged();
  symlinkSync(outside, join(stage.folder('in/from'), 'door'));
  const client = await stage.client(stage.proxy(server));
  const results = await Promise.all([
    client.use('move_file', { source: join(inside, 'from'), destination: join(inside, 'to') }),
    client.use('write_file', { path: join(inside, 'to/door/s'), content: 'x' }),
  ]);
  expect(results.map(reasonOf)).toEqual(['ran', 'scope_mismatch']);
});

test('a move is refused where a rooted exception could lie beneath it, whatever lies there now', async () => {
  const { stage, inside, server } = await staged({ tools: ['read_text_file'] });
  const scope = { paths: [`${inside}/**`], except: ['**/.env', `${inside}/app/private`] };
  await stage.grant({ tools: ['move_file'], operations: ['write'], scope });
  const client = await stage.client(stage.proxy(server));
  const move = async (source, name) =>
    reasonOf(await client.use('move_file', { source: stage.folder(source), destination: join(inside, name) }));
  expect([await move('in/a', 'app'), await move('in/app', 'b'), await move('in/a', 'b')]).toEqual([
    'scope_mismatch',
    'scope_mismatch',
    'ran',
  ]);
});

test('a folder is not moved while it holds a file that is read-only', async () => {
  const { stage, inside, server } = await staged({ tools: ['read_text_file'] });
  const scope = { paths: [`${inside}/**`], except: ['**/.env'], read_only: ['**/*.lock'] };
  await stage.grant({ tools: ['move_file'], operations: ['write'], scope });
  const client = await stage.client(stage.proxy(server));
  const move = async (file) =>
    reasonOf(
      await client.use('move_file', { source: dirname(stage.file('', file)), destination: join(inside, 'new') }),
    );
  expect([await move('in/a/yarn.lock'), await move('in/b/index.js')]).toEqual(['scope_mismatch', 'ran']);
});

test('on a server, an executor key is enough, and with the server gone nothing runs', async () => {
  const { stage, inside, server } = await staged();
  const ledger = await stage.serve();
  const { key } = await stage.permit.createKey({ name: 'proxy', kind: 'executor' });
  const client = await stage.client(stage.proxy(server), {
    env: { HOME: stage.home, PERMIT_URL: ledger.url, PERMIT_KEY: key },
  });
  expect((await client.listTools()).tools).toHaveLength(5);
  expect(reasonOf(await client.use('write_file', { path: join(inside, 'a'), content: 'x' }))).toBe('ran');
  await ledger.kill();
  expect(reasonOf(await client.use('write_file', { path: join(inside, 'b'), content: 'x' }))).toContain(
    'could not be checked',
  );
  expect(readdirSync(inside)).toEqual(['a']);
});
