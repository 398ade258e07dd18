// The folders of this machine that belong to a project.

import { spawnSync } from 'node:child_process';
import { homedir } from 'node:os';
import { join, relative, resolve } from 'node:path';
import { isFolder, realPath } from '@permit/client';
import type { Host } from '@permit/gateway';
import { folderOf, readSettings } from '../project.ts';

export interface Places {
  project: string;
  /** The project, the same folder in each git worktree, and the further folders in the hosts' settings. */
  folders: string[];
  /** Patterns for the hosts' scratch folders, plans and notes. */
  paths: string[];
  review_writes: string[];
}

function worktreesOf(project: string): string[] {
  const git = (...args: string[]): string => spawnSync('git', args, { cwd: project, encoding: 'utf8' }).stdout ?? '';
  const inner = relative(realPath(git('rev-parse', '--show-toplevel').replace(/\n$/, '') || project), project);
  return git('worktree', 'list', '--porcelain')
    .split('\n\n')
    .filter((entry) => !/^bare$/m.test(entry))
    .flatMap((entry) => /^worktree (.*)$/m.exec(entry)?.[1] ?? [])
    .map((top) => join(top, inner));
}

export function placesOf(project: string, hosts: Host[]): Places {
  const further = hosts
    .flatMap((host) => host.furtherFolders?.(project, readSettings) ?? [])
    .map((folder) => resolve(project, folder.replace(/^~(?=\/|$)/, homedir())));
  const real = (folders: string[]): string[] => [
    ...new Set(folders.filter(isFolder).map((folder) => folderOf(folder, 'The folder'))),
  ];
  const trees = real([project, ...worktreesOf(project)]);
  const own = hosts.flatMap((host) => host.ownPaths?.(trees) ?? []);
  return {
    project,
    folders: real([...trees, ...further]),
    paths: own.flatMap(({ paths }) => paths),
    review_writes: own.flatMap(({ review_writes }) => review_writes),
  };
}
