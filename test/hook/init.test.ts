import { execFileSync, spawnSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { hookCommand } from '../../services/cli/src/init/hook/settings.ts';
import { hostOver } from '../support/hook-host.ts';
import { CLI, Sandbox } from '../support/sandbox.ts';

const INIT = ['init', 'claude-code', '--subject', 'coder', '--save'];
const LOCAL = '.claude/settings.local.json';
const textOf = (box, name) => readFileSync(join(box.work, name), 'utf8');
const write = (file_path) => ['Write', { file_path, content: 'x' }];

/** A host that starts the hook as the project's settings say. */
const savedHost = (box, file = LOCAL, env = {}) =>
  hostOver(box.work, (event) => {
    const { command } = JSON.parse(textOf(box, file)).hooks[event.hook_event_name].at(-1).hooks[0];
    const { status, stdout, stderr } = spawnSync('sh', ['-c', command], {
      env: { ...box.env, ...env },
      input: JSON.stringify(event),
      encoding: 'utf8',
    });
    if (status !== 0) throw new Error(stderr);
    return stdout ? JSON.parse(stdout) : undefined;
  });

test("the project is its worktrees, and the host's folders as they were at init, and the policy names none of them", async () => {
  const box = new Sandbox();
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@a.test', ...args], {
      cwd: box.work,
      env: box.env,
      stdio: 'pipe',
    });
  for (const args of ['init -q', 'commit --allow-empty -m a', 'worktree add ../tree']) git(...args.split(' '));
  box.file('', '../docs/a');
  box.file({ permissions: { additionalDirectories: ['../docs', '/missing'] } }, '.claude/settings.json');
  const { files } = await box.ok(...INIT);
  git('worktree', 'add', '../later');
  git('worktree', 'add', '../gone');
  rmSync(join(box.home, 'gone/.git'));
  box.file({ permissions: { additionalDirectories: ['..'] } }, '.claude/settings.json');
  const scratch = `/tmp/claude-${process.getuid()}/${box.work.replace(/[^A-Za-z0-9]/g, '-')}/s/scratchpad`;
  const { decide, at } = savedHost(box);
  const decisions = [];
  for (const path of [
    at('../tree/a'),
    at('../docs/a'),
    `${scratch}/a`,
    `${scratch}/.env`,
    at('../later/a'),
    at('../later/.env'),
    at('../gone/a'),
  ])
    decisions.push(await decide(...write(path)));
  expect(decisions).toEqual(['pass', 'pass', 'pass', 'deny', 'pass', 'deny', 'ask']);
  expect(readFileSync(files.cards, 'utf8')).not.toContain(box.home);
  expect(git('status', '--porcelain', '-uall').toString()).toBe('?? .claude/settings.json\n?? .permit/policy.yaml\n');
  await box.ok('init', 'claude-code', '--remove');
  expect(textOf(box, '.git/info/exclude')).not.toContain('.claude');
});

test('a policy that came with the project stays as it is, warns of its reach, and cannot free the guard', async () => {
  const box = new Sandbox();
  const policy =
    '\uFEFF# ours\r\ntools: [Write]\r\noperations: [write]\r\nscope: { paths: [../**, /srv/**], commands: [curl *] }\r\nlimit: { calls: 9 }\r\nttl: 1h\r\n---\r\nprograms: { ssh: { does: read } }\r\n';
  box.file(policy, '.permit/policy.yaml');
  box.file('{ broken', '../.claude/settings.json');
  expect(await box.run([...INIT, '--ttl', '2h'])).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/\/srv\/\*\*, curl \*\n.*secrets: \.env.*\n.*programs do: ssh/),
  });
  const { decide, at } = savedHost(box);
  expect([await decide(...write(at('a'))), await decide(...write(at(LOCAL)))]).toEqual(['pass', 'deny']);
  await box.ok('init', 'claude-code', '--remove');
  expect(textOf(box, '.permit/policy.yaml')).toBe(policy);
});

test('two hosts share one policy, and --remove undoes what each one added', async () => {
  const box = new Sandbox();
  const theirs = { model: 'x', sandbox: { enabled: true, filesystem: { denyRead: [`${box.home}/.ssh`] } } };
  box.file(theirs, LOCAL);
  for (const _ of [1, 2]) await box.ok(...INIT, '--ttl', '2h');
  await box.ok('init', 'codex', '--subject', 'coder', '--save');
  const { hooks, sandbox } = JSON.parse(textOf(box, LOCAL));
  expect(hooks.PreToolUse).toMatchObject([{ hooks: [{ onFailure: 'block' }] }]);
  expect(sandbox.filesystem.denyRead).toEqual(
    expect.arrayContaining([`${box.work}/**/.env`, `${box.home}/.aws`, box.data]),
  );
  expect(sandbox.filesystem.denyWrite).toContain(`${box.work}/**/.permit`);

  await box.ok('init', 'claude-code', '--remove');
  expect(JSON.parse(textOf(box, LOCAL))).toEqual(theirs);
  const { before } = savedHost(box, '.codex/hooks.json');
  expect((await before('Bash', { command: 'ls' })).decision).toBe('pass');
  const [, call] = /permit approve (\S+)/.exec((await before('Bash', { command: 'git push' })).reason);
  await box.ok('approve', call, '--yes');
  expect((await before('Bash', { command: 'git push' })).decision).toBe('pass');

  await box.ok('init', 'codex', '--remove');
  expect(readdirSync(box.work)).toEqual(['.claude']);
  expect((await box.json('cards', '--state', 'live')).lines).toEqual([]);
});

test('the cards of a subject end when no hook names it any more', async () => {
  const box = new Sandbox();
  const holders = async () => [
    ...new Set((await box.json('cards', '--state', 'live')).lines.map(({ subject }) => subject)),
  ];
  await box.ok(...INIT);
  const { stdout } = await box.run(['init', 'claude-code', '--subject', "Ann's agent", '--save']);
  expect(stdout).not.toContain('PreToolUse');
  await box.ok('init', 'codex', '--subject', 'other', '--save');
  await box.ok('init', 'codex', '--subject', 'by-hand');
  expect(await holders()).toEqual(["Ann's agent", 'other', 'by-hand']);
  await box.ok('init', 'codex', '--remove');
  expect(await holders()).toEqual(["Ann's agent"]);
  await box.ok('init', 'claude-code', '--remove');
  expect(await holders()).toEqual([]);
});

test("the host's allow-list is offered, past answers are suggested, and neither is granted unasked", async () => {
  const box = new Sandbox();
  const allow = [
    'Bash(git fetch:*)',
    'Bash',
    'Bash(* --help)',
    `Bash(cat ${box.home}/a)`,
    'WebFetch(domain:a.test)',
    'mcp__wiki',
    'Read(~/notes/**)',
  ];
  box.file({ permissions: { allow } }, LOCAL);
  expect((await box.run(INIT)).stdout).toMatch(/--import-allowed[\s\S]*- git fetch \*/);
  const { before, decide } = savedHost(box);
  expect(await decide('Bash', { command: 'git fetch' })).toBe('ask');
  for (const command of ['git push origin main | tail -1', 'gh pr view 7', 'git reset --hard'])
    await (await before('Bash', { command })).succeed();
  expect((await box.run(['suggest', '--save'])).stdout).toMatch(
    /commands:\n +- git push origin main\n +- gh pr view \*\n.*run: permit init claude-code --subject coder\n$/,
  );
  expect(await decide('Bash', { command: 'gh pr view 8' })).toBe('ask');

  const { cards } = await box.ok(...INIT, '--import-allowed');
  expect(cards.map(({ scope }) => scope)).toMatchObject([
    {
      commands: ['git push origin main', 'gh pr view *', 'git fetch *'],
      paths: expect.arrayContaining([`${box.home}/notes/**`]),
      review_writes: expect.arrayContaining([`${box.home}/notes/**`]),
    },
    { domains: ['a.test'] },
    {},
    { resources: ['tool:mcp__wiki__*'] },
  ]);
  expect(textOf(box, '.permit/policy.yaml')).toContain('# Never changed.');
});

test('the next morning, a prompt renews the cards that the last init granted, and no others', async () => {
  const box = new Sandbox();
  await box.ok(...INIT, '--ttl', '1ms');
  const { cards } = await box.ok(...INIT, '--ttl', '12h');
  const clock = box.file('const { now } = Date; Date.now = () => now() + 13 * 3_600_000;', 'clock.cjs');
  const env = { NODE_OPTIONS: `--require ${clock}` };
  const { before, send } = savedHost(box, LOCAL, env);
  expect((await before('Bash', { command: 'ls' })).reason).toContain('next message renews it');
  expect(await send('UserPromptSubmit')).toBeUndefined();
  expect((await before('Bash', { command: 'ls' })).decision).toBe('pass');
  const { stdout } = await box.run(['cards', '--json'], { env });
  expect(stdout.match(/[\w-]+(?=~1")/g)).toEqual(cards.map(({ id }) => id));
});

test("the hook outlives Node's folder, and this program's with it", () => {
  const box = new Sandbox();
  const [old, current] = ['v1', 'v2'].map((version) => join(box.home, version));
  for (const prefix of [old, current]) {
    mkdirSync(join(prefix, 'bin'), { recursive: true });
    symlinkSync(process.execPath, join(prefix, 'bin/node'));
    symlinkSync(CLI, join(prefix, 'bin/permit'));
  }
  const commands = [CLI, join(old, 'lib/node_modules/permit-ledger/dist/cli.js')].map((script) =>
    hookCommand({ command: join(old, 'bin/node'), args: [script] }, ['claude-code']),
  );
  rmSync(old, { recursive: true });
  const options = { env: { PATH: join(current, 'bin') }, input: '{"hook_event_name":"Notification"}' };
  expect(commands.map((command) => spawnSync('/bin/sh', ['-c', command], options).status)).toEqual([0, 0]);
});

test('the cards file of release 0.1 is granted for as long as it is edited', async () => {
  const box = new Sandbox();
  await box.ok('apply', box.file((await box.run(['catalog', 'claude-code'])).stdout));
  const file = join(box.work, '.permit/coder-claude-code.cards.yaml');
  const id = `init-${hash('sha256', `coder\n${file}`, 'hex').slice(0, 6)}-commands`;
  const card = {
    id,
    subject: 'coder',
    tools: ['Bash'],
    operations: ['execute'],
    scope: { commands: ['mytool'] },
    limit: { calls: 9 },
    ttl: '1h',
  };
  mkdirSync(dirname(file));
  writeFileSync(file, JSON.stringify(card));
  await box.ok('grant', file);
  for (const _ of [1, 2]) expect((await box.ok(...INIT)).files.cards).toBe(file);
  expect(await savedHost(box).decide('Bash', { command: 'mytool' })).toBe('pass');
  rmSync(file);
  const { cards } = await box.ok(...INIT);
  expect((await box.json('cards', '--state', 'live')).lines).toHaveLength(cards.length);
});
