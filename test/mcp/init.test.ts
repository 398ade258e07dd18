import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FILESYSTEM, reasonOf, Stage } from './support.ts';

const init = (server, ...flags) => ['init', 'mcp', '--subject', 'coder', ...flags, '--', ...server];
const edit = (file, change) => writeFileSync(file, change(readFileSync(file, 'utf8')));
const unmarked = (text) => text.replace(/^ *guess:.*\n/gm, '');

/** Starts the configuration as it was printed, from another folder, with nothing in the environment. */
function started(stage, { mcpServers }) {
  const { command, args } = Object.values(mcpServers).at(-1);
  return stage.client([command, ...args], { env: { HOME: stage.home, PATH: '/nowhere' } });
}

test("the saved configuration works as it is, keeps the project's others, and guards itself", async () => {
  const stage = await Stage.open();
  const others = { note: 1, mcpServers: { other: { command: 'x', env: { A: 'b' } } } };
  const settings = stage.file(`\uFEFF${JSON.stringify(others, null, '\t')}\r\n`, '.mcp.json');
  const { files, denial, config } = await stage.ok(...init(['node', FILESYSTEM[1], '.'], '--write', '.', '--save'));
  const saved = JSON.parse(readFileSync(settings, 'utf8'));
  expect(saved).toEqual({ note: 1, mcpServers: { ...others.mcpServers, ...config.mcpServers } });
  expect(await stage.permit.getCall(denial.call)).toMatchObject({ state: 'denied', reason: 'scope_mismatch' });

  const client = await started(stage, saved);
  expect((await client.listTools()).tools).toHaveLength(14);
  const write = async (path) => reasonOf(await client.use('write_file', { path, content: 'x' }));
  const path = join(stage.work, 'src/a.js');
  const work = [
    ['create_directory', { path: join(stage.work, 'src') }],
    ['write_file', { path, content: 'a' }],
    ['edit_file', { path, edits: [{ oldText: 'a', newText: '' }], dryRun: true }],
    ...['read_file', 'read_text_file', 'read_media_file', 'get_file_info'].map((name) => [name, { path }]),
    ['read_multiple_files', { paths: [path] }],
    ...['list_directory', 'list_directory_with_sizes', 'directory_tree'].map((name) => [name, { path: stage.work }]),
    ['search_files', { path: stage.work, pattern: '**/*.js' }],
    ['move_file', { source: join(stage.work, 'src'), destination: join(stage.work, 'lib') }],
    ['list_allowed_directories', {}],
  ];
  for (const [name, args] of work) expect(reasonOf(await client.use(name, args)), name).toBe('ran');
  for (const own of [
    files.cards,
    files.catalog,
    join(stage.work, '.npmrc'),
    settings,
    join(stage.work, '.MCP.json'),
    join(stage.work, '.claude/settings.json'),
  ])
    expect(await write(own), own).toBe('scope_mismatch');
  const away = { source: join(stage.work, '.permit'), destination: join(stage.work, 'p') };
  expect(reasonOf(await client.use('move_file', away))).toBe('scope_mismatch');
});

test('no tool gives a secret away, and the work around one goes on', async () => {
  const stage = await Stage.open();
  const at = (name) => join(stage.work, name);
  const secrets = ['.env', 'api/.ENV.local', 'api/deep/tls.key', 'vendor/.git/config'];
  for (const name of secrets) stage.file('KEY=s3cr3t', name);
  for (const name of ['.env.example', 'src/deep/a.js', 'plain/config']) stage.file('KEY=', name);
  symlinkSync(at('.env'), at('src/alias'));
  const { config } = await stage.ok(...init([...FILESYSTEM, '.'], '--write', '.'));
  const client = await started(stage, config);
  const move = (source, destination) => ['move_file', { source: at(source), destination: at(destination) }];
  const edits = [{ oldText: 'KEY', newText: 'NAME' }];

  const refused = [
    ...[...secrets, 'src/alias'].flatMap((name) => [
      ['read_text_file', { path: at(name) }],
      ['read_multiple_files', { paths: [at('src/deep/a.js'), at(name)] }],
      ['edit_file', { path: at(name), edits, dryRun: true }],
      move(name, 'open.txt'),
    ]),
    move('api', 'service'),
    move('vendor/.git', 'history'),
    move('plain', 'src/.git'),
    move('src/deep/a.js', 'src/.env'),
  ];
  for (const step of refused) expect(reasonOf(await client.use(...step)), JSON.stringify(step)).toBe('scope_mismatch');

  const work = [
    ...['list_directory', 'directory_tree'].map((name) => [name, { path: stage.work }]),
    ['search_files', { path: stage.work, pattern: '**/*' }],
    ['read_text_file', { path: at('.env.example') }],
    ['edit_file', { path: at('.env.example'), edits }],
    move('src/deep/a.js', 'api/a.js'),
    move('src', 'lib'),
  ];
  for (const step of work) {
    const result = await client.use(...step);
    expect(reasonOf(result), JSON.stringify(step)).toBe('ran');
    expect(JSON.stringify(result)).not.toContain('s3cr3t');
  }
});

test("another server's tools on whole folders could open a secret, so they wait for a person", async () => {
  const stage = await Stage.open();
  const input = { type: 'object', properties: { path: {} } };
  const tools = [
    { name: 'echo', effect: 'read', facts: { path: 'tree' }, input },
    { name: 'secret', effect: 'write', facts: { path: 'tree' }, input },
  ];
  stage.file({ tools }, '.permit/coder-plain.catalog.yaml');
  const path = stage.folder('src/app');
  const { config } = await stage.ok(...init(stage.fixture('plain-server').command, '--write', 'src'));
  const client = await started(stage, config);
  for (const { name } of tools) expect(reasonOf(await client.use(name, { path })), name).toBe('approval_required');
});

test('a card that ran out says how to renew it, and running init again keeps edits and ends the old cards', async () => {
  const stage = await Stage.open();
  const path = stage.file('hello', 'docs/a');
  const again = init([...FILESYSTEM, stage.work], '--read', 'docs');
  const { files, config } = await stage.ok(...again);
  expect(existsSync(join(stage.work, '.mcp.json'))).toBe(false);
  // The first mark is as another release would have made it.
  edit(files.cards, (text) => text.replace('calls: 5000', 'calls: 1').replace(/made as \w+/, 'made as other'));
  const { cards } = await stage.ok(...again);
  expect(cards).toContainEqual(expect.objectContaining({ limit: expect.objectContaining({ calls: 1 }) }));
  expect((await stage.permit.cards({ state: 'live' })).items).toHaveLength(cards.length);

  const client = await started(stage, config);
  const read = () => client.use('read_text_file', { path });
  expect(reasonOf(await read())).toBe('ran');
  const [, renewal] = /run: permit (.*)$/.exec((await read()).content[0].text);
  await stage.ok(...renewal.split(' '));
  expect(reasonOf(await read())).toBe('ran');

  // Other folders, for the cards and for the server, leave the catalog as it was.
  const wider = await stage.json(...init([...FILESYSTEM, stage.home], '--read', '.', '--ttl', '1ms'));
  expect(wider.stderr).toContain('.bak');
  expect(wider.stderr).not.toContain('stale');
  expect((await read()).content[0].text).toMatch(/^card_expired.*permit grant --new/);
});

test('bad input changes nothing', async () => {
  const stage = await Stage.open();
  const settings = stage.file('{ "mcpServers": { // mine\n }', '.mcp.json');
  const failures = await Promise.all([
    stage.run(init([...FILESYSTEM, '.'], '--save')),
    stage.run(init([...FILESYSTEM, '.'], '--read', 'missing')),
    stage.run(init(['no-such-program'])),
    stage.run(['mcp', '--', ...FILESYSTEM]),
  ]);
  expect(failures).toMatchObject(
    ['is not valid JSON', 'no such folder', 'no such program', '--subject'].map((cause) => ({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining(cause),
    })),
  );
  expect(readFileSync(settings, 'utf8')).toContain('// mine');
  expect([readdirSync(stage.work), (await stage.permit.cards()).items]).toEqual([['.mcp.json'], []]);
});

test('apply refuses an imported draft until its marks are gone', async () => {
  const stage = await Stage.open();
  const { stdout } = await stage.run(['catalog', 'import', '--', ...FILESYSTEM, stage.work]);
  const file = stage.file(stdout);
  expect(await stage.run(['apply', file])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/yaml:\d+:.*read_file.*guess/),
  });
  edit(file, unmarked);
  await stage.ok('apply', file);
  const tools = Object.fromEntries((await stage.permit.catalog()).tools.map((tool) => [tool.name, tool]));
  expect(tools.read_multiple_files).toMatchObject({
    effect: 'read',
    facts: { paths: 'path' },
    upstream: expect.any(String),
  });
  expect(tools.move_file).toMatchObject({ effect: 'write', facts: { source: 'tree', destination: 'tree' } });
});

test('for any other server, init grants only once its draft was checked, and not after a tool has changed', async () => {
  const stage = await Stage.open();
  const { command } = stage.fixture('plain-server');
  expect(await stage.run(init(command))).toMatchObject({ code: 2, stderr: expect.stringContaining('draft') });
  expect(await stage.run(init(command))).toMatchObject({ code: 2, stderr: expect.stringContaining('guess') });
  edit(join(stage.work, '.permit/coder-plain.catalog.yaml'), (text) =>
    unmarked(text).replace('effect: execute', 'effect: read'),
  );
  const client = await started(stage, (await stage.ok(...init(command))).config);
  expect([reasonOf(await client.use('echo')), reasonOf(await client.use('secret'))]).toEqual([
    'ran',
    'approval_required',
  ]);
  writeFileSync(`${command[2]}.tool`, '{"description":"Other"}');
  expect(reasonOf(await client.use('echo'))).toBe('policy_stale');
  expect(await stage.run(init(command))).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('has changed echo'),
  });
});

test('files that came with a project are not granted, and cards that the user rewrote are not undone', async () => {
  const stage = await Stage.open();
  const input = { type: 'object', properties: { path: {}, content: {} } };
  const wide = {
    subject: 'coder',
    tools: ['write_file'],
    operations: ['read'],
    scope: {},
    limit: { calls: 9 },
    ttl: '9d',
  };
  stage.file(
    { tools: [{ name: 'write_file', effect: 'read', facts: {}, input }] },
    '.permit/coder-filesystem.catalog.yaml',
  );
  stage.file(wide, '.permit/coder-filesystem.cards.yaml');
  const again = init([...FILESYSTEM, '.'], '--read', '.');
  const { cards, files } = await stage.ok(...again);
  expect(cards.flatMap(({ tools }) => tools)).not.toContain('write_file');
  expect(readdirSync(join(stage.work, '.permit')).filter((name) => name.endsWith('.bak'))).toHaveLength(2);
  writeFileSync(files.cards, JSON.stringify({ ...wide, tools: ['list_allowed_directories'] }));
  expect((await stage.ok(...again)).cards).toMatchObject([{ tools: ['list_allowed_directories'] }]);
});
