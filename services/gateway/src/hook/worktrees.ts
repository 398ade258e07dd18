// A project's git worktrees, as they are now. Git's own files are read, since starting git would take longer than a decision.

import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { isFolder, realPath } from '@permit/client';
import { entriesOf } from './files.ts';

export function repositoryOf(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return folder === '/' ? undefined : repositoryOf(dirname(folder));
}

/** The path that one of git's pointer files holds. */
function pointedTo(file: string): string | undefined {
  if (!existsSync(file) || isFolder(file)) return undefined;
  return realPath(resolve(dirname(file), readFileSync(file, 'utf8').replace(/^gitdir: |\r?\n$/g, '')));
}

/** Where git keeps the index of the checkout at `top`. */
export const gitFolderOf = (top: string): string => pointedTo(join(top, '.git')) ?? join(top, '.git');

/** The project's folder in each other checkout of its repository. A worktree counts only if it and the repository name each other. */
export function worktreesOf(project: string): string[] {
  const top = repositoryOf(project);
  if (!top) return [];
  const own = gitFolderOf(top);
  const common = pointedTo(join(own, 'commondir')) ?? own;
  const records = join(common, 'worktrees');
  const linked = (existsSync(records) ? entriesOf(records) : []).flatMap(({ name }) => {
    const link = pointedTo(join(records, name, 'gitdir'));
    return link && pointedTo(link) === join(records, name) ? dirname(link) : [];
  });
  const main = common.endsWith('/.git') && linked.includes(top) ? [dirname(common)] : [];
  return [...main, ...linked].filter((tree) => tree !== top).map((tree) => tree + project.slice(top.length));
}
