// The folders of this machine that belong to a project.

import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { isFolder } from '@permit/client';
import { type Host, loadHook } from '@permit/gateway';
import { folderOf, readSettings } from '../project.ts';

export interface Places {
  project: string;
  /** The project, and the further folders in the hosts' settings. */
  folders: string[];
  /** Those that there are now. The hook finds later ones by itself. */
  worktrees: string[];
  /** Patterns for the hosts' scratch folders, plans and notes. */
  paths: string[];
  review_writes: string[];
}

/** Settings that are only consulted. A host passes over a file that it cannot read, so that file gives nothing here either. */
export function consult(file: string): Record<string, unknown> {
  try {
    return readSettings(file);
  } catch {
    return {};
  }
}

export async function placesOf(project: string, hosts: Host[]): Promise<Places> {
  const further = hosts
    .flatMap((host) => host.furtherFolders?.(project, consult) ?? [])
    .map((folder) => resolve(project, folder.replace(/^~(?=\/|$)/, homedir())));
  const real = (folders: string[]): string[] => [
    ...new Set(folders.filter(isFolder).map((folder) => folderOf(folder, 'The folder'))),
  ];
  const worktrees = real((await loadHook()).worktreesOf(project));
  const own = hosts.flatMap((host) => host.ownPaths?.([project, ...worktrees]) ?? []);
  return {
    project,
    folders: real([project, ...further]),
    worktrees,
    paths: own.flatMap(({ paths }) => paths),
    review_writes: own.flatMap(({ review_writes }) => review_writes),
  };
}
