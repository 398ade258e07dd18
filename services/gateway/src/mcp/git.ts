// The catalog of mcp-server-git, the reference git server.

import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { promisify } from 'node:util';
import { isFolder, realPath } from '@permit/client';
import type { Call, Tool } from '@permit/contracts';
import { isExcepted } from '@permit/core';
import { objectOf, TEXT } from './bundled-schemas.ts';
import type { Fields } from './messages.ts';
import { exceptsBeneath, isAbsolute } from './survey.ts';

const maybeText = { type: ['string', 'null'] };
const context = { context_lines: { type: 'integer' } };

const inRepository = (name: string, effect: string, required: Fields = {}, optional?: Fields): Tool => ({
  name,
  effect,
  facts: { repo_path: 'path' },
  input: objectOf({ repo_path: TEXT, ...required }, optional),
});

/** To add a folder is to add all beneath it. */
export const ADD_FACTS = { repo_path: 'path', files: 'tree' };

export const GIT_TOOLS: Tool[] = [
  inRepository('git_status', 'read'),
  inRepository('git_diff_unstaged', 'read', {}, context),
  inRepository('git_diff_staged', 'read', {}, context),
  inRepository('git_diff', 'read', { target: TEXT }, context),
  inRepository(
    'git_log',
    'read',
    {},
    { max_count: { type: 'integer' }, start_timestamp: maybeText, end_timestamp: maybeText },
  ),
  inRepository('git_branch', 'read', { branch_type: TEXT }, { contains: maybeText, not_contains: maybeText }),
  {
    ...inRepository(
      'git_show',
      'read',
      { revision: TEXT },
      { file: { ...TEXT, description: 'Set by the proxy: the file that a revision such as HEAD:README.md names' } },
    ),
    facts: { repo_path: 'path', file: 'path' },
  },
  {
    ...inRepository('git_add', 'write', { files: { type: 'array', items: TEXT, minItems: 1 } }),
    facts: ADD_FACTS,
    repeatable: true,
  },
  { ...inRepository('git_reset', 'write'), repeatable: true },
  inRepository('git_commit', 'write', { message: TEXT }),
  inRepository('git_create_branch', 'write', { branch_name: TEXT }, { base_branch: maybeText }),
  // It can replace any file of the work tree, which no `except` would see.
  inRepository('git_checkout', 'update', { branch_name: TEXT }),
];

/** The work tree that the server was started on, as it finds it: the one around `--repository`, or around `cwd`. */
export function repositoryOf(command: string[], cwd: string): string | undefined {
  const words = command.flatMap((word) => (word.startsWith('--repository=') ? ['-r', word.slice(13)] : [word]));
  const flag = words.findLastIndex((word) => word === '-r' || word === '--repository');
  let folder = realPath(resolve(cwd, flag === -1 ? '.' : (words[flag + 1] ?? '.')));
  for (; !existsSync(join(folder, '.git')); folder = dirname(folder)) if (folder === '/') return undefined;
  return folder;
}

/** The arguments to judge, and how to turn the judged ones back into what the server takes. */
export interface Translation extends Pick<Call, 'cwd'> {
  args: Fields;
  restore(judged: Fields): Fields;
}

/** Git reads each name as a pattern, and `*` would stage what nobody judged. */
function literal(repository: string, file: unknown): unknown {
  if (!isAbsolute(file)) return file;
  const name = relative(repository, file) || '.';
  const escaped = name.replace(/[*?[\\]/g, '\\$&').replace(/^:/, './:');
  return escaped !== name && isFolder(file) ? `${escaped}/*` : escaped;
}

/** This server names files relative to `repo_path`, and one of them within a revision. */
export function translateGit(name: unknown, args: Fields, tool?: Tool, cwd?: string): Translation | undefined {
  if ((name !== 'git_add' && name !== 'git_show') || typeof args.repo_path !== 'string') return undefined;
  const repo_path = realPath(args.repo_path, cwd);
  if (!isAbsolute(repo_path)) return undefined;
  if (name === 'git_add' && Array.isArray(args.files)) {
    const restore = (judged: Fields): Fields => ({
      ...judged,
      files: (judged.files as unknown[]).map((file) => literal(repo_path, file)),
    });
    return { args: { ...args, repo_path }, cwd: repo_path, restore };
  }
  if (name !== 'git_show' || tool?.facts.file !== 'path') return undefined;
  const named = /^(?::[0-3](?=:)|(?:\{[^}]*\}|[^:{])*):(.*)$/s.exec(String(args.revision))?.[1] ?? '';
  return { args: { ...args, repo_path, file: join(repo_path, named) }, restore: ({ file: _, ...judged }) => judged };
}

/** Neither command that is run here applies a filter or a hook, so a repository's settings run nothing. */
async function git(repository: string, ...args: string[]): Promise<string> {
  const flags = ['--literal-pathspecs', '-c', 'core.fsmonitor=false', '-C', repository];
  return (await promisify(execFile)('git', [...flags, ...args], { maxBuffer: 64 * 1024 * 1024, timeout: 20_000 }))
    .stdout;
}

/** Whether nothing that git would stage is excepted. A file that it ignores, or that has not changed, is not staged. */
export async function addsNothingExcepted({ repo_path, files }: Fields, except: string[]): Promise<boolean> {
  if (!isAbsolute(repo_path) || !Array.isArray(files) || !files.every(isAbsolute)) return false;
  if (exceptsBeneath(files, except)) return false;
  const isOut = (name: string): boolean => isExcepted({ except }, { kind: 'path', value: join(repo_path, name) });
  const listed = async (...flags: string[]): Promise<string[]> =>
    (await git(repo_path, 'ls-files', '-z', ...flags, '--', ...files)).split('\0').filter(Boolean);
  try {
    if ((await listed('--others', '--exclude-standard')).some(isOut)) return false;
    const tracked = (await listed('--stage'))
      .map((line) => ({ blob: line.split(' ', 2)[1], name: line.slice(line.indexOf('\t') + 1) }))
      .filter(({ name }) => isOut(name));
    if (tracked.length === 0) return true;
    const now = await git(repo_path, 'hash-object', '--no-filters', '--', ...tracked.map(({ name }) => name));
    return now.trim() === tracked.map(({ blob }) => blob).join('\n');
  } catch {
    return false;
  }
}
