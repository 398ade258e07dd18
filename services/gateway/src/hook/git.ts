// What only git knows: which files it tracks, and which of them a command would show or take.

import { closeSync, existsSync, openSync, readSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { LIMITS } from '@permit/contracts';
import { foldCase, type Glob, globMatches, segmentsOf } from '@permit/core';
import { entriesOf } from './files.ts';
import type { GitReach } from './shell/effects.ts';
import { globOf, sourceOfName } from './survey.ts';
import { gitFolderOf } from './worktrees.ts';

const TIMEOUT_MS = 2000;
const PIECE_BYTES = 96 * 1024;
const MAX_OUTPUT_BYTES = 64 * 1024 * 1024;

/** Git must start no helper, and print each path from the top of the repository. */
const SETTINGS = [
  'core.fsmonitor=',
  'core.hooksPath=/dev/null',
  'safe.bareRepository=explicit',
  'log.showSignature=false',
  'diff.relative=false',
];
const DRIVERS = ['config', '-z', '--name-only', '--get-regexp', '^filter\\.|^merge\\..*\\.driver$'];

/** The names that git prints. `failed` if it refuses the arguments, and nothing if it gives no answer in time. */
function namesFromGit(args: string[], cwd: string): string[] | 'failed' | undefined {
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  const { status, stdout } = spawnSync('git', [...SETTINGS.flatMap((setting) => ['-c', setting]), ...args], {
    cwd,
    env: { ...process.env, GIT_OPTIONAL_LOCKS: '0', GIT_NO_LAZY_FETCH: '1' },
    stdio: ['ignore', 'pipe', 'ignore'],
    encoding: 'utf8',
    timeout: TIMEOUT_MS,
    maxBuffer: MAX_OUTPUT_BYTES,
  });
  if (status !== 0) return status === null ? undefined : 'failed';
  // `git show` puts a tag's message before the first name.
  return stdout.split(/\0\n?/).flatMap((name) => name.replace(/^tag .*\n/s, '') || []);
}

/**
 * Options that switch off the programs which a repository's settings have git run on its files. Here they would run
 * before the decision, and outside the host's sandbox. Nothing if that cannot be done.
 */
function withoutDrivers(cwd: string): string[] | undefined {
  const names = namesFromGit(DRIVERS, cwd);
  if (names === 'failed') return [];
  return names?.some((name) => name.includes('=')) ? undefined : names?.flatMap((name) => ['-c', `${name}=`]);
}

/** Whether `git ls-files` lists anything for these arguments. Nothing if git gives no answer in time. */
export function gitLists(args: string[], cwd: string): boolean | undefined {
  const names = namesFromGit(['ls-files', '-z', ...args], cwd);
  return names && names !== 'failed' && names.length > 0;
}

export const gitTracks = (path: string): boolean | undefined =>
  existsSync(path) && gitLists([`:(literal)${basename(path)}`], dirname(path));

/** Whether git tracks this file, or any beneath this folder. */
export const isTracked = (path: string): boolean => gitTracks(path) === true;

export const TRACKED_FILES = ['ls-files', '-z', '--full-name'];

/** Finds, in a text of paths that each end in a zero byte, all that these globs could match, and a few more. */
function quickTest(globs: Glob[]): RegExp {
  const sources = globs.map((glob) => {
    const names = glob.slice(glob.includes('**') ? glob.lastIndexOf('**') + 1 : -1);
    return names.map((name) => sourceOfName(name, '[^/\\0]*')).join('/');
  });
  // A name that is not ASCII has several spellings.
  if (sources.some((source) => /[^ -~]/.test(source))) return /^/;
  return new RegExp(`(?:${sources.map((source) => source.replace(/^\[\^\/\\0\]\*/, '')).join('|')})[/\\0]`, 'i');
}

/** Starting git takes longer than a decision, and the usual index has each path whole in it. */
function indexMayHave(top: string, quick: RegExp): boolean {
  const folder = gitFolderOf(top);
  if (entriesOf(folder).some(({ name }) => name.startsWith('sharedindex.'))) return true;
  const file = join(folder, 'index');
  if (!existsSync(file)) return false;
  // A piece at a time, since fresh memory for a large index costs more than the search. The pieces overlap by a path.
  const [descriptor, piece] = [openSync(file, 'r'), Buffer.allocUnsafe(PIECE_BYTES)];
  try {
    for (let at = 0; ; at += PIECE_BYTES - LIMITS.path_length) {
      const text = piece.toString('latin1', 0, readSync(descriptor, piece, 0, PIECE_BYTES, at));
      // From version 4 on, each path leaves out what it shares with the one before.
      if ((at === 0 && text.charCodeAt(7) >= 4) || quick.test(text)) return true;
      if (text.length < PIECE_BYTES) return false;
    }
  } finally {
    closeSync(descriptor);
  }
}

export interface Reached {
  /** From the top of the repository, each with the pattern that excepts it. */
  found: Map<string, string>;
  /** Otherwise these are the tracked ones, and the command may or may not reach them. */
  exact: boolean;
}

/** The excepted files that a git command reaches in the repository at `top`. Nothing if git gives no answer in time. */
export function exceptedInGit(reach: GitReach, cwd: string, top: string, except: string[]): Reached | undefined {
  const spared = except.filter((pattern) => pattern.startsWith('!')).map((pattern) => globOf(pattern.slice(1)));
  const globs = new Map(except.filter((one) => !one.startsWith('!')).map((pattern) => [pattern, globOf(pattern)]));
  const quick = quickTest([...globs.values()]);
  const found = new Map<string, string>();
  if (globs.size === 0 || (reach.isTracked && !indexMayHave(top, quick))) return { found, exact: true };

  const options = withoutDrivers(cwd);
  if (!options) return undefined;
  const lists = reach.lists?.map((args) => namesFromGit([...options, ...args], cwd));
  const exact = lists !== undefined && !lists.includes('failed');
  for (const names of exact ? lists : [indexMayHave(top, quick) ? namesFromGit([...TRACKED_FILES, ':/'], cwd) : []]) {
    if (!Array.isArray(names)) return undefined;
    for (const name of names.filter((one) => quick.test(`${one}\0`))) {
      const segments = segmentsOf(foldCase(`${top}/${name}`));
      const [pattern] = [...globs].find(([, glob]) => globMatches([...glob, '**'], segments)) ?? [];
      if (pattern && !spared.some((glob) => globMatches(glob, segments))) found.set(name, pattern);
    }
  }
  return { found, exact };
}
