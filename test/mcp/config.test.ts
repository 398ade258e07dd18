// `init mcp` on a client's whole configuration.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as toml from '@decimalturn/toml-patch';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { SECRETS } from '../../services/cli/src/init/excepted.ts';
import { tool } from '../support/fixtures.ts';
import { FILESYSTEM, reasonOf, remoteServer, Stage } from './support.ts';

const entryOf = ([command, ...args], more) => ({ command, args, ...more });

test('every server is guarded with its variables and headers, apart from the others, and can be put back', async () => {
  const stage = await Stage.open({ WIKI_KEY: 'k3y-of-wiki', PERMIT_UPSTREAM_TOKEN: 'of-another-server' });
  const remote = await remoteServer({ accepts: ({ headers }) => headers['x-api-key'] === 'k3y-of-wiki' });
  const [docs, notes] = [stage.file('d', 'docs/a'), stage.file('n', 'notes/a')];
  stage.file('s', 'docs/.env');
  const mcpServers = {
    docs: entryOf([...FILESYSTEM, 'docs']),
    'my notes': entryOf([...FILESYSTEM, `\${NOTES:-notes}`], { type: 'stdio', timeout: 5 }),
    plain: entryOf(stage.fixture('plain-server').command, { env: { OWN: 'l1teral', KEY: `\${WIKI_KEY}` } }),
    wiki: { type: 'http', url: remote.url, headers: { 'X-API-Key': `\${WIKI_KEY}` } },
    broken: entryOf(['no-such-program', 'x']),
    off: entryOf(['no-such-program', 'x'], { disabled: true }),
  };
  const file = stage.file(`// ours\n${JSON.stringify({ mcpServers }, null, 2)}`, '.mcp.json');
  const saved = () => parse(readFileSync(file, 'utf8')).mcpServers;

  const drafted = await stage.run(['init', 'mcp', '--save']);
  expect(drafted).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no new guard or cards: broken, plain, wiki'),
  });
  expect(saved()).toMatchObject({ plain: mcpServers.plain, docs: { args: expect.arrayContaining(['--name']) } });
  stage.acceptDrafts();
  const done = await stage.run(['init', 'mcp', '--save']);
  expect(done.stderr).toMatch(/off is switched off[\s\S]*broken: .*no such program[\s\S]*cards: broken\./);
  expect(saved()['my notes']).toMatchObject({ timeout: 5, args: expect.arrayContaining([`\${NOTES:-notes}`]) });

  const [onDocs, onNotes, plain, wiki] = await Promise.all(
    ['docs', 'my notes', 'plain', 'wiki'].map((name) => stage.configured(saved()[name])),
  );
  const read = async (client, path) => reasonOf(await client.use('read_text_file', { path }));
  expect([await read(onDocs, docs), await read(onDocs, 'a'), await read(onNotes, notes)]).toEqual([
    'ran',
    'ran',
    'ran',
  ]);
  expect([await read(onDocs, notes), await read(onDocs, '.env')]).toEqual(['scope_mismatch', 'scope_mismatch']);
  expect(JSON.parse((await plain.use('environment')).content[0].text)).toMatchObject({
    OWN: 'l1teral',
    KEY: 'k3y-of-wiki',
  });
  expect((await plain.getPrompt({ name: 'a' })).messages).toEqual([]);
  await expect(plain.readResource({ uri: 'note://a' })).rejects.toThrow('approval_required');
  expect(reasonOf(await wiki.use('echo'))).toBe('ran');
  expect(remote.seen.filter(({ headers }) => headers.authorization)).toEqual([]);

  // Both have a tool named echo.
  const { items: cards } = await stage.permit.cards({ state: 'live' });
  await stage.permit.revokeCard(cards.find(({ tools }) => tools.includes('wiki/echo')).id);
  expect([reasonOf(await wiki.use('echo')), reasonOf(await plain.use('echo'))]).toEqual(['card_revoked', 'ran']);
  expect(cards.find(({ tools, scope }) => tools.includes('docs/read_file') && scope.except).scope.except).toHaveLength(
    SECRETS.length,
  );
  for (const output of [drafted, done].flatMap(Object.values).concat(stage.storedBytes()))
    expect(String(output)).not.toMatch(/k3y-of-wiki|l1teral/);

  await stage.ok('init', 'mcp', '--remove');
  expect(saved()).toEqual(mcpServers);
  expect(readFileSync(file, 'utf8')).toMatch(/^\/\/ ours/);
  expect((await stage.permit.cards({ state: 'live' })).items).toEqual([]);
});

test("another client's file is edited in its own manner, and the agent cannot rewrite it", async () => {
  const stage = await Stage.open();
  const [command, script] = FILESYSTEM;
  const entry = JSON.stringify({ type: 'stdio', command, args: [script, `\${workspaceFolder}`] });
  const file = stage.file(
    `\uFEFF{\r\n\t"servers": {\r\n\t\t"files": ${entry}, // mine\r\n\t},\r\n}\r\n`,
    'tools/mcp.json',
  );
  await stage.ok('init', 'mcp', '--config', 'tools/mcp.json', '--write', '.', '--save');
  const text = readFileSync(file, 'utf8');
  expect(text).toContain('// mine\r\n');
  stage.env.workspaceFolder = stage.work;
  const client = await stage.configured(parse(text).servers.files);
  const write = async (path) => reasonOf(await client.use('write_file', { path, content: 'x' }));
  expect([await write(join(stage.work, 'a')), await write(file)]).toEqual(['ran', 'scope_mismatch']);
});

test("Codex's TOML is guarded in one run, keeps its comments and variables, and can be put back", async () => {
  const stage = await Stage.open({ TOKEN: 't0ken', KEY: 'k3y' });
  const remote = await remoteServer({
    accepts: ({ headers }) =>
      [headers.authorization, headers['x-key'], headers['x-team']].join() === 'Bearer t0ken,k3y,ours',
  });
  const [command, ...args] = stage.fixture('plain-server').command;
  const before = `model = "x" # mine
notify = [
  "say",
]
[mcp_servers.plain]
command = ${JSON.stringify(command)}
args = ${JSON.stringify(args)}
env_vars = ["KEY"]
env.OWN = "own"
[mcp_servers."my wiki"]
url = "${remote.url}"
bearer_token_env_var = "TOKEN"
env_http_headers = { X-Key = "KEY" }
tool_timeout_sec = 5
[mcp_servers."my wiki".http_headers]
X-Team = "ours"
`;
  const file = stage.file(before, '.codex/config.toml');
  const init = ['init', 'mcp', '--config', file];
  expect(await stage.run([...init, '--save', '--accept-drafts'])).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/plain\/echo +execute/),
  });
  await stage.ok(...init, '--save');
  const text = readFileSync(file, 'utf8');
  expect(text).toContain('# mine');
  // TOML 1.0 allows a trailing comma only in a list.
  expect(text).not.toMatch(/,\s*\}/);
  expect(text).not.toMatch(/t0ken|k3y/);

  // As Codex does, this passes on only the variables that are named, and fills in none.
  const { plain, 'my wiki': wiki } = toml.parse(text).mcp_servers;
  expect([plain.env, plain.env_vars, Object.keys(wiki).sort()]).toEqual([
    { OWN: 'own' },
    ['KEY'],
    ['args', 'command', 'env', 'env_vars', 'tool_timeout_sec'],
  ]);
  const passed = Object.fromEntries(['HOME', 'PATH', ...wiki.env_vars].map((name) => [name, stage.env[name]]));
  const client = await stage.client([wiki.command, ...wiki.args], { env: { ...passed, ...wiki.env } });
  expect(reasonOf(await client.use('echo'))).toBe('approval_required');

  await stage.ok(...init, '--remove');
  expect(toml.parse(readFileSync(file, 'utf8'))).toEqual(toml.parse(before));
});

test('servers that are given one by one stay apart too, though their drafts were written together', async () => {
  const stage = await Stage.open();
  const servers = [stage.fixture('plain-server').command, [(await remoteServer()).url]];
  const init = (server) => stage.run(['init', 'mcp', '--save', '--', ...server]);
  await Promise.all(servers.map(init));
  stage.acceptDrafts();
  expect((await init(servers[0])).code).toBe(0);
  expect(await init(servers[1])).toMatchObject({ code: 0, stderr: expect.stringContaining('remote/TOOL') });
  const { mcpServers } = JSON.parse(readFileSync(join(stage.work, '.mcp.json'), 'utf8'));
  for (const client of await Promise.all(Object.values(mcpServers).map((entry) => stage.configured(entry))))
    expect(reasonOf(await client.use('echo'))).toBe('ran');
  expect((await stage.calls({ state: 'succeeded' })).map(({ tool }) => tool)).toEqual(['echo', 'remote/echo']);
});

test('a catalog that is larger than one request is applied in parts, and a slip in a late one has its line', async () => {
  const stage = await Stage.open();
  const tools = Array.from({ length: 12 }, (_, n) =>
    tool(`t${n}`, 'read', {}, { input: { description: 'x'.repeat(100_000) } }),
  );
  const init = (last) => {
    stage.file(
      `tools:\n${[...tools, last].map((one) => `- ${JSON.stringify(one)}\n`).join('')}`,
      '.permit/coder-plain.catalog.yaml',
    );
    return stage.run(['init', 'mcp', '--', ...stage.fixture('plain-server').command]);
  };
  expect((await init(tool('echo', 'reed'))).stderr).toMatch(/catalog.yaml:14: .*effect/);
  expect((await init(tool('echo', 'read'))).code).toBe(0);
  expect((await stage.permit.catalog()).tools).toHaveLength(13);
});
