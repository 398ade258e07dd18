// Runs git in a temporary repository that has secrets in its history, index, stash and working tree, and compares what
// git shows or takes with what the hook says.

import { execSync, spawnSync } from 'node:child_process';
import { relative } from 'node:path';
import { expect, test } from 'vitest';
import { planCommand } from '../../services/gateway/src/hook/command.ts';
import { bundledEntries, optionsOf, Table } from '../../services/gateway/src/hook/shell/table.ts';
import { Sandbox } from '../support/sandbox.ts';

const table = new Table();
const except = ['/**/.env', '/**/.env.*', '/**/*.pem', '/**/.aws', '/**/.permit', '!/**/.env*example'];

/** The last commit and the one before it are harmless. Before those, `.env` was added and removed again. */
const HISTORY = `git init -qb main; git config user.name t; git config user.email t@example.test
  mkdir -p src certs .permit; echo 1 > src/a.js; echo 1 > .env.example; echo 1 > .permit/policy.yaml
  echo 'S3CR3T 1' | tee .env certs/dev.pem; git add -A; git commit -qm first
  git rm -q .env; git commit -qm second; git tag clean; git tag -am release v1
  for n in 2 3; do echo $n | tee -a src/a.js .env.example .permit/policy.yaml; git commit -qam $n; done; echo 4 >> src/a.js`;

const LARGE_INDEX = 'mkdir a; cd a; seq 3000 | xargs touch; cd ..; git add a';

function repository(more = '') {
  const box = new Sandbox();
  const options = { cwd: box.work, env: { HOME: box.home, PATH: process.env.PATH }, encoding: 'utf8', input: '' };
  execSync(`${HISTORY}\n${more}`, options);
  const judge = async (given) => {
    const { text, effects } = await planCommand({ text: given, cwd: box.work, home: box.home, table }, async () => ({
      except,
    }));
    const secrets = effects.paths
      .map(({ path }) => relative(box.work, path))
      .filter((path) => /\.(env|pem)$|\.aws/.test(path));
    const asks = effects.commands.some(({ does }) => does.some((doing) => doing !== 'read' && doing !== 'write'));
    return { text, stop: secrets.length > 0 ? secrets.sort().join() : asks ? 'ask' : undefined };
  };
  const run = (text) => spawnSync('sh', ['-c', text], options);
  return { judge, run };
}

test('no option of a reading subcommand shows a secret that the hook does not name', { timeout: 120_000 }, async () => {
  const { judge, run } = repository(`echo 'S3CR3T 2 ' >> certs/dev.pem; git commit -qam last
    echo 'S3CR3T 3 ' >> certs/dev.pem; git stash -q; echo 'S3CR3T 4 ' >> certs/dev.pem; git add certs; echo 'S3CR3T 5 ' >> certs/dev.pem`);
  const operands = { 'git grep': 'S3', 'git cat-file': 'HEAD', 'git diff-tree': '-r HEAD', 'git diff-index': 'HEAD' };
  // These have the options of `git log`, and are tried with a few.
  const likeLog = /^git (whatchanged|rev-list|diff-\w+|range-diff|reflog|shortlog|stash \w+)$/;
  const leaks = [];
  let stopped = 0;
  for (const [name, entry] of bundledEntries()) {
    if (!name.startsWith('git ') || entry.does !== 'read') continue;
    const options = [...optionsOf(entry)]
      .filter(([option]) => option !== '--output' && (!likeLog.test(name) || /^-[pucUL]$|^--(stat|cc)$/.test(option)))
      .map(([spelled, { values }]) => [spelled.replace('-NUM', '-1'), ...values.map(() => '1')].join(' '));
    for (const option of ['', ...options]) {
      const { text, stop } = await judge(`${name} ${option} ${operands[name] ?? ''}`);
      if (stop) stopped++;
      else if (run(text).stdout.includes('S3CR3T')) leaks.push(text);
    }
  }
  expect(leaks).toEqual([]);
  expect(stopped).toBeGreaterThan(100);
});

test('a patch is stopped only where a secret is in it', async () => {
  const { judge, run } = repository();
  const blob = run('git rev-parse HEAD:certs/dev.pem').stdout.trim();
  const wanted = {
    'git diff; git diff HEAD; git diff --cached; git diff clean..HEAD -M; git status -v': undefined,
    'git show; git show --oneline HEAD~1 HEAD:src/a.js; git log -p -3 -- src; git log --graph -p -2': undefined,
    "git log -p -- ':!.env' ':!certs'; git log --stat; git show --stat clean; git cat-file -p HEAD": undefined,
    'git log -p src/a.js; git diff $(git merge-base HEAD main) -- src/a.js; git commit -am x': undefined,
    'git log -p': '.env,certs/dev.pem',
    'git log -p --format=%h --output out -- certs': 'certs/dev.pem',
    'cd src && git show clean': '.env',
    'git show v1': '.env',
    'git show HEAD v1': '.env',
    'git --literal-pathspecs grep S3 -- .': 'ask',
    'git -C src diff clean~1 HEAD': '.env',
    'git diff $(git merge-base HEAD main)': 'ask',
    'git format-patch --root': 'ask',
    [`git show ${blob}`]: 'ask',
    [`git cat-file -p ${blob}`]: 'ask',
    "sh -c 'git grep S3'": 'certs/dev.pem',
    'git rm --cached certs/dev.pem && git diff --cached': 'certs/dev.pem',
    'git rm --cached src/a.js && git diff --cached': undefined,
  };
  for (const [line, stop] of Object.entries(wanted)) expect((await judge(line)).stop, line).toBe(stop);
});

test.for(['', 'git update-index --index-version 4', 'git update-index --split-index', LARGE_INDEX])(
  'a change to a tracked secret is neither shown nor committed (%s)',
  async (format) => {
    const { judge } = repository(`${format}\necho S3CR3T >> certs/dev.pem`);
    for (const line of ['git diff', 'git commit -am x', 'git commit -m x certs'])
      expect((await judge(line)).stop, line).toBe('certs/dev.pem');
    expect((await judge('git diff src; git commit -m x')).stop).toBeUndefined();
  },
);

test("judging runs none of the programs in a repository's settings", async () => {
  const { judge, run } = repository(`git config filter.x.clean 'touch ran; cat'; git config filter.x.required true
    echo '* filter=x' > .git/info/attributes; touch -t 200101010000 .env.example; echo 'S3CR3T 2' > certs/dev.pem
    printf '#!/bin/sh\ntouch ran' > .git/hooks/post-index-change; chmod +x .git/hooks/post-index-change`);
  for (const line of ['git commit -am x', 'git diff', 'git diff HEAD'])
    expect((await judge(line)).stop, line).toBe('certs/dev.pem');
  expect(run('ls').stdout).not.toContain('ran');
  expect(run('git diff --stat; ls').stdout).toContain('ran');
});

test('a search finds all but the secrets', async () => {
  const { judge, run } = repository('for n in $(seq 30); do echo S3CR3T 1 > certs/$n.pem; done; git add certs');
  for (const line of [
    'git grep 1',
    'git grep -e 1 -- .',
    'git grep 1 clean~1',
    'git grep 1 src certs | cat',
    'cd src && git grep 1 HEAD -- ..',
  ]) {
    const { text, stop } = await judge(line);
    const { stdout } = run(text);
    expect([stop, stdout.includes('a.js:1'), stdout.includes('S3CR3T')], text).toEqual([undefined, true, false]);
  }
});

test('git adds all but the secrets, and a line that would take none stays as it is', async () => {
  const { judge, run } = repository(
    `echo .env > .gitignore; mkdir .aws; echo 1 | tee .env "src/it's.pem" .aws/a b.js >> certs/dev.pem`,
  );
  for (const line of [
    'git add -A',
    'git add .',
    'cd src && git add --all 2>&1',
    'git add -u; git add b.js .gitignore src',
  ]) {
    const { text, stop } = await judge(line);
    const { status, stdout } = run(`(${text}) && git diff --cached --name-only && git reset -q`);
    expect([stop, status, stdout], text).toEqual([undefined, 0, '.gitignore\nb.js\nsrc/a.js\n']);
  }
  const { text } = await judge('echo .aws >> .gitignore && git add -A');
  expect(run(`${text} && git reset -q`).status).toBe(0);
  // With no path left, the exclusions alone would add every other file.
  const none = "git add $(git diff --name-only -- '*.ts')";
  expect(await judge(none)).toEqual({ text: none, stop: expect.stringContaining('certs/dev.pem') });
  run('rm -r .aws src/*.pem certs');
  expect(await judge('git add -A')).toEqual({ text: 'git add -A' });
  expect((await judge('git init && git add -A')).stop).toBe('ask');
});
