// The reference git server, which is written in Python. test/mcp/requirements.txt names it.

import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { reasonOf, Stage } from './support.ts';

const PYTHON = process.env.PERMIT_TEST_PYTHON ?? 'python3';
const FIND = 'import importlib.util as u; exit(not u.find_spec("mcp_server_git"))';
const missing = !process.env.CI && spawnSync(PYTHON, ['-c', FIND]).status !== 0;

test.skipIf(missing)(
  'every tool of mcp-server-git works from the bundled catalog, and none stages a secret',
  async () => {
    const stage = await Stage.open();
    const git = (...args) => execFileSync('git', args, { cwd: stage.work, env: stage.env, encoding: 'utf8' });
    for (const [name, text] of Object.entries({
      '.gitignore': '/.env\n.permit\n.mcp.json',
      '.npmrc': 'a=b',
      'a.js': '1',
    }))
      stage.file(text, name);
    git('init', '-qb', 'main');
    for (const [key, value] of Object.entries({ name: 'Test', email: 'test@example.com' }))
      git('config', `user.${key}`, value);
    git('add', '.');
    git('commit', '-qm', 'First');
    git('init', '-q', 'api/inner');
    for (const name of ['.env', 'api/.env', 'src/b.js', '.env.example', 'app/[id]/page.js', 'app/i/page.js'])
      stage.file('s3cr3t', name);
    stage.file({ mcpServers: { git: { command: PYTHON, args: ['-m', 'mcp_server_git'] } } }, '.mcp.json');
    const { config } = await stage.ok('init', 'mcp', '--write', '.', '--save');
    const client = await stage.configured(config.mcpServers.git);
    const use = async (name, args) => reasonOf(await client.use(`git_${name}`, { repo_path: '.', ...args }));
    const staged = () => git('diff', '--cached', '--name-only').split('\n').filter(Boolean);
    expect((await client.listTools()).tools).toHaveLength(12);

    for (const files of [['api/.env'], ['api'], ['.'], ['a.js', 'src/../api/.env'], ['../outside']])
      expect(await use('add', { files }), String(files)).toBe('scope_mismatch');
    for (const pattern of ['*env', 'api/.en[v]', ':(glob)**/.en?'])
      expect(await use('add', { files: [pattern] }), pattern).toContain('did not match');
    expect(await use('show', { revision: 'HEAD:.npmrc' })).toBe('scope_mismatch');
    expect(await use('status', { repo_path: join(stage.work, 'api/inner') })).toBe('scope_mismatch');
    expect(staged()).toEqual([]);
    expect(await use('add', { files: ['src', 'app/[id]'] })).toBe('ran');
    expect(staged()).toEqual(['app/[id]/page.js', 'src/b.js']);

    // An ignored secret is not staged, and nor is a committed one until it changes.
    git('clean', '-qffd', 'api');
    const work = [
      ['reset'],
      ['add', { files: ['.'] }],
      ['status'],
      ['diff_staged', { context_lines: 1 }],
      ['diff_unstaged'],
      ['commit', { message: 'Second' }],
      ['diff', { target: 'HEAD~1' }],
      ['log', { max_count: 2, start_timestamp: null }],
      ['show', { revision: 'HEAD' }],
      ['show', { revision: 'HEAD:a.js' }],
      ['create_branch', { branch_name: 'next' }],
      ['branch', { branch_type: 'local' }],
    ];
    for (const step of work) expect(await use(...step), JSON.stringify(step)).toBe('ran');
    expect(await use('checkout', { branch_name: 'next' })).toBe('approval_required');
    stage.file('token=s3cr3t', '.npmrc');
    expect(await use('add', { files: ['.'] })).toBe('scope_mismatch');
    expect(git('ls-files', '*.env*')).toBe('.env.example\n');
  },
);
