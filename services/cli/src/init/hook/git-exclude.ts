// A host's settings name paths of this machine. Git's own list of what to ignore here is never committed either.

import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { readText, saveText } from '../project.ts';

const HEADING = '# Added by permit init';

function git(project: string, ...args: string[]): string | undefined {
  const { status, stdout } = spawnSync('git', args, { cwd: project, encoding: 'utf8' });
  return status === 0 ? stdout.replace(/\n$/, '') : undefined;
}

/** The file of exclusions, and the lines for `name` in it. Nothing outside a repository. */
function exclusionOf(project: string, name: string): { file: string; lines: string } | undefined {
  const [file, prefix] = git(project, 'rev-parse', '--git-path', 'info/exclude', '--show-prefix')?.split('\n') ?? [];
  if (file === undefined) return undefined;
  return { file: resolve(project, file), lines: `${HEADING}\n/${`${prefix}${name}`.replace(/[\\*?[]/g, '\\$&')}\n` };
}

export function excludeFromGit(project: string, name: string): void {
  const exclusion = exclusionOf(project, name);
  if (!exclusion || git(project, 'check-ignore', '--no-index', name) !== undefined) return;
  const text = readText(exclusion.file) ?? '';
  if (!text.includes(exclusion.lines)) saveText(exclusion.file, text.replace(/[^\n]$/, '$&\n') + exclusion.lines);
}

export function undoExclusion(project: string, name: string): void {
  const exclusion = exclusionOf(project, name);
  const text = exclusion && readText(exclusion.file);
  if (exclusion && text?.includes(exclusion.lines)) saveText(exclusion.file, text.replace(exclusion.lines, ''));
}
