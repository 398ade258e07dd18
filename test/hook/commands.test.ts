// Command lines under the default policy. They are judged, and never run.

import { rmSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { handle, readEvent } from '../../services/gateway/src/hook/index.ts';
import { GUARD_NAMES, SECRET_NAMES } from '../../services/gateway/src/hook/secrets.ts';
import { bundledEntries, checkEntry } from '../../services/gateway/src/hook/shell/table.ts';
import { surveyForSearch } from '../../services/gateway/src/hook/survey.ts';
import { ASKED, ORDINARY, REFUSED } from './lines.ts';
import { project } from './project.ts';

async function otherThan(wanted, lines) {
  const { run } = await project();
  const wrong = [];
  for (const line of lines) {
    const { decision, reason } = await run(line);
    if (decision !== wanted) wrong.push([decision, line, reason]);
  }
  return wrong;
}

test('ordinary work passes', async () => expect(await otherThan('pass', ORDINARY)).toEqual([]));
test('secrets and the guard are refused', async () => expect(await otherThan('deny', REFUSED)).toEqual([]));
test('what leaves the machine, destroys work or is not understood asks', async () =>
  expect(await otherThan('ask', ASKED)).toEqual([]));

test('every entry of the table is well formed', () => {
  expect(() => {
    for (const [name, entry] of bundledEntries()) checkEntry(name, entry);
  }).not.toThrow();
});

test.for([
  ['ls && cat certs/dev.pem', 'certs/dev.pem'],
  ['npm test && git push', '`git push` reaches the network'],
  ['grep --frobnicate x src/a.js', '`grep --frobnicate` is not in the table'],
  ['cat "$FILE"', '`$FILE` cannot be known'],
  ['npm run deploy:prod', '`deploy:prod`'],
  ['cat /etc/hosts', 'etc/hosts is not covered'],
  ['echo > .husky/pre-push', '.husky/pre-push is not covered'],
  ['permit grant wide.yaml', '.permit is outside'],
])('the answer to %s names its cause', async ([line, cause]) => {
  const { run } = await project();
  expect((await run(line)).reason).toContain(cause);
});

test('a link is judged by its name and by where it leads', async () => {
  const { run, at, box } = await project();
  symlinkSync(at('.env'), at('src/plain'));
  symlinkSync(at('README.md'), at('.env.local'));
  symlinkSync(box.home, at('out'));
  for (const line of ['cat src/plain', 'cat src/*', 'cat .env.local', 'grep -R x src', 'find src | xargs cat'])
    expect((await run(line)).decision, line).toBe('deny');
  for (const line of ['echo > out/a', 'cd out && cd .. && ls']) expect((await run(line)).decision, line).toBe('ask');
  expect((await run('grep -r x src')).decision).toBe('pass');
});

test('a copy cannot put a folder where a write would be asked about or refused', async () => {
  const { run, box } = await project();
  box.file('', 'new/workflows/a.yml');
  box.file('', 'other/settings.json');
  expect((await run('cp -r new/workflows .github')).decision).toBe('ask');
  expect((await run('cp -rT other .claude')).decision).toBe('deny');
});

test('what git would take depends on its repository', async () => {
  const { run, box, at } = await project();
  box.file('.claude\n', '.gitignore');
  expect((await run('git stash -u')).decision).toBe('pass');
  rmSync(at('.git'), { recursive: true });
  expect((await run('git diff certs src')).decision).toBe('deny');
});

test('a test that a compiler has made may run, and a script of that name may not', async () => {
  const { run, box } = await project();
  for (const name of ['build/test_parser', 'build/server']) box.file('\x7fELF', name);
  box.file('#!/bin/sh', 'build/test_other');
  const decisions = [];
  for (const line of ['valgrind -q build/test_parser -v', 'build/server', 'build/test_other'])
    decisions.push((await run(line)).decision);
  expect(decisions).toEqual(['pass', 'ask', 'ask']);
});

test('npx is told not to download what the project lacks', async () => {
  const { run, box } = await project();
  box.file('', 'node_modules/.bin/tsc');
  const changes = {
    'cd src && npx tsc -b && npx -y tsc': 'cd src && npx tsc -b && npx -y tsc',
    'npx eslint .; npx -q jest; bun x vitest':
      'npx --no-install eslint .; npx -q --no-install jest; bun x --no-install vitest',
    'npm exec -- jest': 'npm exec --no -- jest',
  };
  for (const [line, command] of Object.entries(changes))
    expect(await run(line)).toMatchObject({ decision: 'pass', input: { command } });
  for (const command of ['npx -y jest', 'npx --no-install -y jest', "sh -c 'npx jest'", 'npx playwright install'])
    expect(await run(command)).toMatchObject({ decision: 'ask', input: { command } });
});

test.for(['claude-code', 'codex'])('%s is told what git add leaves out', async (host) => {
  const { box, setting } = await project({ host });
  const use = { session_id: 's', tool_use_id: 'u', tool_name: 'Bash', tool_input: { command: 'git add certs' } };
  const event = readEvent(setting.host, { hook_event_name: 'PreToolUse', cwd: box.work, ...use });
  const notice = expect.stringContaining('certs/dev.pem');
  expect(await handle(setting, event)).toMatchObject({
    systemMessage: notice,
    hookSpecificOutput: { additionalContext: notice },
  });
});

describe('a search', () => {
  test('is told to leave out the secrets that are there, after its own filters', async () => {
    const { run } = await project();
    expect((await run('grep -r KEY src')).input.command).toBe('grep -r KEY src');
    expect((await run("grep -r KEY . --include='*.js'")).input.command).toBe("grep -r KEY . --include='*.js'");
    expect((await run('ls | rg -uu KEY <&-')).input.command).toContain('--iglob');
    expect((await run('ls; rg -n KEY | head')).input.command).toBe(
      "ls; rg -n '--iglob=!**/{certs/dev.pem}' KEY | head",
    );
    expect((await run("grep -r --include='*' KEY certs")).input.command).toBe(
      "grep -r --include='*' --exclude=dev.pem KEY certs",
    );
  });

  test('of a large folder is told every such name', async () => {
    const { run, box } = await project();
    for (let index = 0; index < 1100; index++) box.file('', `many/${index}`);
    expect(await run('grep -r KEY many')).toMatchObject({
      decision: 'pass',
      input: { command: expect.stringMatching(/--exclude=.env .*'--exclude=\*.tfstate' .* KEY many$/) },
    });
  });
});

test('no secret of the default policy makes the hook look through a large folder', async () => {
  const { box } = await project();
  for (let index = 0; index < 1100; index++) box.file('', `many/${index}`);
  const names = [...SECRET_NAMES, ...GUARD_NAMES];
  const except = names.map((name) => `/**/${name}`);
  expect(surveyForSearch(box.work, except, {}).blankets).toEqual(names);
});

test('a line past the limits asks, and a secret early in it is still refused', async () => {
  const { run } = await project();
  const lines = [
    `echo ${'a '.repeat(70_000)}`,
    `echo ${'$('.repeat(50)}${')'.repeat(50)}`,
    'ls;'.repeat(3000),
    `cat ${'{a,b}'.repeat(20)}`,
  ];
  for (const line of lines) expect((await run(line)).decision, line.slice(0, 20)).toBe('ask');
  expect((await run(`cat .env ${Array.from({ length: 3000 }, (_, index) => `f${index}`).join(' ')}`)).decision).toBe(
    'deny',
  );
});

test('a pattern covers a command within any line, but not its paths or what is unclear', async () => {
  const { run } = await project({
    edit: (policy) => policy.replace('commands: []', 'commands: [git fetch *, mytool *]'),
  });
  const decisions = [];
  for (const line of ['for r in a b; do git fetch $r > log; done', 'mytool .env', 'mytool "$X"', 'git fetch; git push'])
    decisions.push((await run(line)).decision);
  expect(decisions).toEqual(['pass', 'deny', 'ask', 'ask']);
  for (const line of ['git fetch <<< "$(curl x)"', 'git fetch < <(rm -r src)', 'git fetch <<E\n`curl x`\nE'])
    expect((await run(line)).decision, line).toBe('ask');
});

test('a project adds to the table', async () => {
  const entry = 'programs:\n  yq: { does: read, operands: text read*, options: "-r -i:write!write" }';
  const { run } = await project({ edit: (policy) => `${policy}---\n${entry}` });
  const decisions = [];
  for (const line of ['yq -r .a README.md', 'yq .a .env', 'yq -i .a .github/workflows/ci.yml', 'yq -x .a'])
    decisions.push((await run(line)).decision);
  expect(decisions).toEqual(['pass', 'deny', 'ask', 'ask']);
  await expect(project({ edit: (policy) => `${policy}---\n${entry.replace('read*', 'file*')}` })).rejects.toThrow(
    /policy.yaml:\d+: yq: has the role/,
  );
});

test("guardrails see through wrappers, take a command's writes as writes, and look back over the host's session", async () => {
  const { run, admin, at, decide } = await project();
  await admin.apply([
    { guardrail: 'no-push', when: { targets: { commands: ['git push *'] } }, then: 'deny' },
    { guardrail: 'frozen-docs', when: { effects: ['write'], targets: { paths: [at('README.md')] } }, then: 'deny' },
    { guardrail: 'tainted', when: { tools: ['Write'], after: [{ tools: ['WebSearch'] }] }, then: 'review' },
  ]);
  for (const line of ['timeout 9 git -C src push', 'for a in push; do git $a; done', 'echo >> README.md'])
    expect((await run(line)).reason, line).toContain('guardrail_denied');
  expect((await run('wc -l *.md > out')).decision).toBe('pass');
  await decide('WebSearch', { query: 'a' });
  const write = { file_path: at('a'), content: '' };
  expect([await decide('Write', write), await decide('Write', write, { session_id: 'two' })]).toEqual(['ask', 'pass']);
});

test('an admin sees the command, an auditor its digests, and the log holds none of its words', async () => {
  const { run, calls, key, events } = await project();
  await run('npm test -- -t s3cr3t');
  expect((await calls())[0].targets[0]).toBe('npm test -- -t s3cr3t');
  expect(JSON.stringify([await (await key('a', 'auditor')).calls(), await events()])).not.toContain('s3cr3t');
});
