import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { guardedProject, HOOK } from '../support/hook-host.ts';
import { CLI, listen, Sandbox, started } from '../support/sandbox.ts';

const bash = (command) => ['Bash', { command, description: 'Do it' }];
const event = (hook_event_name, [tool_name, tool_input] = bash('npm test')) =>
  JSON.stringify({ hook_event_name, session_id: 's', tool_use_id: 'toolu_1', tool_name, tool_input });
const INIT = ['init', 'claude-code', '--subject', 'coder'];

test("a card of one's own works with no init, and its refusals never lead to init's wider cards", async () => {
  const box = new Sandbox();
  const card = { subject: 'coder', operations: ['execute', 'read'], limit: { calls: 1 }, ttl: '1h' };
  const ask = async (tool_name, tool_input) => {
    const input = JSON.stringify({ hook_event_name: 'PreToolUse', tool_name, tool_input });
    const { code, stdout } = await box.run(HOOK, { input });
    expect(code).toBe(0);
    return stdout && JSON.parse(stdout).hookSpecificOutput.permissionDecisionReason;
  };
  await box.ok('grant', box.file({ ...card, tools: ['Bash'], scope: { commands: ['npm test *'] } }));
  expect(await ask(...bash('npm test && id'))).toContain('scope_mismatch');
  expect(await ask(...bash('npm test'))).toBe('');
  expect(await ask(...bash('npm test'))).toMatch(/limit_exceeded.*permit grant --new CARD_FILE$/);

  const reader = box.file({ ...card, tools: ['Read'], scope: { paths: [`${box.work}/**`] } });
  const read = ['Read', { file_path: reader }];
  await box.ok('grant', reader);
  expect(await ask(...read)).toMatch(/permit catalog claude-code \| permit apply -.*permit grant --new/);
  await box.ok('apply', box.file((await box.run(['catalog', 'claude-code'])).stdout));
  await box.ok('grant', '--new', reader);
  expect(await ask(...read)).toBe('');
});

test('an hour of coding meets no refusal, and leaves nothing open', { timeout: 240_000 }, async () => {
  const { box, before, send, at, calls } = await guardedProject();
  for (const name of ['package.json', 'src/app/[id]/page.ts', '.env.example', '.git/config'])
    box.file('PORT=1\n', name);
  box.file('PORT=s3cr3t\n', '.env');
  const file_path = at('src/app/[id]/page.ts');
  const edit = ['Edit', { file_path, old_string: '1', new_string: 's3cr3t' }];
  const use = async (step, end = 'succeed') => {
    const one = await before(...step);
    expect(one.decision, `${JSON.stringify(step)}: ${one.reason}`).toBe('pass');
    await one[end]?.();
  };
  await Promise.all(
    [
      ['Glob', { pattern: '**/*.{ts,json}' }],
      ['Grep', { pattern: 'PORT', output_mode: 'content', '-n': true }],
      ['Grep', { pattern: 'PORT', glob: '*.json', path: box.work }],
      ['Read', { file_path }],
      ['Read', { file_path, offset: 1, limit: 20 }],
      ['Read', { file_path: at('.env.example') }],
      bash('git status && git log --oneline -5'),
      bash('git status && git log --oneline -5'),
    ].map((step) => use(step)),
  );
  await use(['Agent', { description: 'Look', prompt: 'Find the port', subagent_type: 'Explore' }]);
  await use(['Write', { file_path: join(box.home, '.claude/plans/port.md'), content: '# Plan' }]);
  await use(['TodoWrite', { todos: [{ content: 'Fix it', status: 'pending', activeForm: 'Fixing it' }] }]);
  await use(bash('npm test'), 'fail');
  await use(edit, 'decline');
  await use(edit);
  await use([
    'MultiEdit',
    {
      file_path,
      edits: [
        { old_string: 'a', new_string: '' },
        { old_string: 'b', new_string: 'c' },
      ],
    },
  ]);
  await use(['Write', { file_path: at('test/new folder/é.test.ts'), content: '' }]);
  await use(bash(`cd ${box.work} && npm test -- -t "s3cr3t (port)" 2>&1 | tail -20`), 'fail');
  await use(['Bash', { command: 'npm run test:watch', run_in_background: true, timeout: 600_000 }]);
  await use(bash('npm test'), 'decline');
  await use(bash('npm test'));
  await use(bash('git diff HEAD~1 --stat; git add -A && git commit -m "Fix the port\n\nIt was wrong; now it isn\'t."'));
  await send('Stop');

  const states = (await calls()).map(({ state }) => state);
  expect(new Set(states.slice(1))).toEqual(new Set(['succeeded', 'errored']));
  expect(box.storedBytes().includes('s3cr3t')).toBe(false);
  expect((await box.json('verify')).code).toBe(0);
});

test("init's cards refuse secrets and the guard's own files, and ask about the rest", async () => {
  const { box, init, decide, at } = await guardedProject();
  expect(init.denial).toMatchObject({ decision: 'deny', reason: 'scope_mismatch' });
  const write = (file_path) => ['Write', { file_path, content: 'x' }];
  const read = (file_path) => ['Read', { file_path }];
  const refused = [
    ...['.claude/settings.json', '.claude/settings.local.json', '.mcp.json'].map(at).map(write),
    write(init.files.cards),
    ...[
      'echo a > .env',
      'cat .env',
      `cat ${box.data}/keyring.json`,
      `${process.execPath} ${CLI} freeze`,
      `rm ${CLI}`,
    ].map(bash),
    ...[at('api/.env.local'), at('.git/config'), join(box.home, '.ssh/id_rsa'), join(box.data, 'keyring.json')].map(
      read,
    ),
  ];
  const asked = [
    ...['npm test && curl a.test', 'npm test $(id)'].map(bash),
    ...['.git/hooks/pre-commit', '../a'].map(at).map(write),
    read('/usr/include/stdio.h'),
    ['WebFetch', { url: 'https://a.test', prompt: 'Sum up' }],
    ['mcp__a__b', {}],
  ];
  for (const step of refused) expect(await decide(...step), JSON.stringify(step)).toBe('deny');
  for (const step of asked) expect(await decide(...step), JSON.stringify(step)).toBe('ask');
});

test("the log names the host's prompt as the approver", async () => {
  const { before, calls } = await guardedProject();
  await (await before(...bash('git push'))).succeed();
  expect(await calls('--state', 'succeeded')).toMatchObject([{ review: { by: 'prompt:claude-code' } }]);
});

test('on a server, a yes at the prompt is charged, and a card that has run out names whom to ask', async () => {
  const { box, server, key, api } = await started();
  const [PERMIT_KEY, PERMIT_APPROVER_KEY] = [await box.key('hook', 'executor'), await box.key('prompt', 'approver')];
  Object.assign(box.env, { PERMIT_URL: server.url, PERMIT_KEY: key });
  const env = { PERMIT_KEY };
  const { before, send, init } = await guardedProject(box, env);
  expect(JSON.stringify(init.config)).not.toContain(key);
  await (await before(...bash('make deploy'))).succeed();
  env.PERMIT_APPROVER_KEY = PERMIT_APPROVER_KEY;
  await (await before(...bash('git push'))).succeed();
  expect((await before('Grep', { pattern: 'a' })).input.glob).toBe('!**/{.permit}');
  await send('Stop');
  expect((await api.get('/v1/calls')).items.slice(1)).toMatchObject([
    { state: 'succeeded', charged: { calls: 1 }, review: { by: 'prompt:key:hook' } },
    { state: 'succeeded', review: { by: 'key:prompt' } },
    { state: 'errored' },
  ]);
  await box.ok(...INIT, '--ttl', '1ms');
  await send('UserPromptSubmit');
  expect((await before(...bash('ls'))).reason).toContain(`an admin of the ledger at ${server.url} runs`);
});

test('an ordinary call loads no library but the SQLite addon', async () => {
  const { box, at } = await guardedProject();
  const list = box.file("process.on('exit', () => console.error(Object.keys(require.cache).join('\\n')));", 'list.cjs');
  const read = ['Read', { file_path: list }];
  const inputs = [
    event('PreToolUse', bash('grep -r x . && git push')),
    event('PostToolUse', bash('grep -r x . && git push')),
    ...['PreToolUse', 'PostToolUse'].map((name) => event(name, read).replace('toolu_1', 'toolu_2')),
    event('PreToolUse', ['Write', { file_path: at('é'), content: '' }]).replace('toolu_1', 'toolu_3'),
    event('Stop'),
    event('UserPromptSubmit'),
  ];
  for (const input of inputs) {
    const { stderr } = await box.run(HOOK, { input, env: { NODE_OPTIONS: `--require ${list}` } });
    const libraries = stderr.split('\n').filter((path) => /node_modules|zod/.test(path));
    expect(libraries, input).toEqual([expect.stringMatching(/\.node$/)]);
  }
});

test("the parsers in the hook's bundle take the names that the schemas take", async () => {
  const { box } = await guardedProject();
  const answers = ['Zoë 李', "a'b\\]^", ' a', '..', 'a\u200b', 'a'.repeat(201)].map(async (subject) => {
    const { stdout, stderr } = await box.run([...HOOK.slice(0, 3), subject], { input: event('PreToolUse') });
    return /no_card|must be 1 to 200/.exec(stdout + stderr)?.[0];
  });
  expect(await Promise.all(answers)).toEqual(['no_card', 'no_card', ...Array(4).fill('must be 1 to 200')]);
});

describe('a failure of ours', () => {
  test('blocks with status 2, except where that would keep the agent from stopping', async () => {
    const { box } = await guardedProject();
    const pre = event('PreToolUse');
    const missing = join(box.home, 'missing');
    const cases = [
      ...['', '{', '[]', '{}', '{"hook_event_name":"PreToolUse"}'].map((input) => [HOOK, input]),
      ...[HOOK.slice(0, 2), [...HOOK, '--what'], ['hook', 'other'], ['--data', missing, ...HOOK]].map((args) => [
        args,
        pre,
      ]),
    ];
    for (const [args, input] of cases) {
      expect(await box.run(args, { input }), `${args} ${input}`).toMatchObject({
        code: 2,
        stdout: '',
        stderr: expect.stringMatching(/\w/),
      });
    }
    expect(existsSync(missing)).toBe(false);
    expect((await box.run([...HOOK, '--data', missing], { input: event('Stop') })).code).toBe(0);
    expect(await box.run(HOOK, { input: `\uFEFF${pre}\r\n` })).toEqual({ code: 0, stdout: '', stderr: '' });
  });

  test('blocks when input never ends, the server is silent, or the log is locked', async () => {
    const { box } = await guardedProject();
    const silent = await listen(() => {});
    const log = new Database(join(box.data, 'log.db'));
    log.exec('BEGIN EXCLUSIVE');
    const input = event('PreToolUse');
    const [[endless], unanswered, locked] = await Promise.all([
      once(box.spawn(HOOK), 'exit'),
      box.run([...HOOK, '--url', silent.url], { input, env: { PERMIT_KEY: 'k' } }),
      box.run(HOOK, { input }),
    ]).finally(() => log.close());
    expect([endless, unanswered.code, locked.code]).toEqual([2, 2, 2]);
  });
});

describe('init', () => {
  test('saves a hook beside what is there, which works with no PATH and blocks if its program is gone', async () => {
    const box = new Sandbox();
    const theirs = { matcher: 'Edit', hooks: [{ type: 'command', command: 'format' }] };
    const file = box.file({ model: 'x', hooks: { PreToolUse: [theirs] } }, '.claude/settings.local.json');
    for (const _ of [1, 2]) await box.ok(...INIT, '--save', '--data', join(box.home, "it's $here"));
    const { model, hooks } = JSON.parse(readFileSync(file, 'utf8'));
    expect([model, hooks.PreToolUse.length, hooks.PreToolUse[0]]).toEqual(['x', 2, theirs]);
    const { command } = hooks.PreToolUse[1].hooks[0];
    const run = (line) =>
      spawnSync('/bin/sh', ['-c', line], { env: { HOME: box.home }, input: event('PreToolUse') }).status;
    expect(
      [command, command.replace('cli.js', 'gone.js'), command.replace(/^PATH=\S+/, 'PATH=/gone')].map(run),
    ).toEqual([0, 2, 2]);
  });

  test('changes nothing if the settings cannot be kept whole', async () => {
    const box = new Sandbox();
    for (const [text, cause] of [
      ['{"hooks": []}', 'hooks must be'],
      ['{"a": 1,\n}', 'line 2, after a comma'],
    ]) {
      box.file(text, '.claude/settings.local.json');
      expect(await box.run([...INIT, '--save'])).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
    }
    expect(existsSync(join(box.work, '.permit'))).toBe(false);
  });

  test('renews the cards as they were edited, with the command that a refusal names', async () => {
    const { box, init, before, decide } = await guardedProject();
    const edited = readFileSync(init.files.cards, 'utf8')
      .replace('commands: []', 'commands: [make deploy]')
      .replace('calls: 10000', 'calls: 1');
    writeFileSync(init.files.cards, edited);
    await box.ok(...INIT);
    expect(await decide(...bash('make deploy'))).toBe('pass');
    expect((await before(...bash('make deploy'))).reason).toContain(`permit ${INIT.join(' ')}`);
    await box.ok(...INIT);
    expect(await decide(...bash('make deploy'))).toBe('pass');
    expect((await box.json('cards', '--state', 'live')).lines).toHaveLength(init.cards.length);
  });
});
