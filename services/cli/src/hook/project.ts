// Where a project keeps its policy, and what `init` noted about it on this machine.

import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { realPath } from '@permit/client';

/** It is never committed, so the policy file can change, by a pull for one, and widen nothing until `init` runs again. */
export interface LocalState {
  /** Those of the last `init`. */
  subject?: string;
  host?: string;
  /** Each subject that `init` has given cards here. */
  subjects?: string[];
  /** The policy file's `programs`. */
  programs?: unknown;
  /** The entries that `init` has put into the lists of the host's sandbox. */
  sandbox?: Record<string, string[]>;
}

/** How the id of each card that `init` grants from a project's policy starts. */
export const POLICY_CARD = 'init-policy-';

export const policyFile = (project: string): string => join(project, '.permit/policy.yaml');
export const stateFile = (project: string): string => join(project, '.permit/local/state.json');

export function readState(project: string): LocalState {
  const file = stateFile(project);
  try {
    return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
  } catch (error) {
    throw new Error(`${file}: ${(error as Error).message}. Delete it, and run permit init again.`);
  }
}

function projectAround(folder: string): string | undefined {
  if (existsSync(stateFile(folder))) return folder;
  return folder === '/' ? undefined : projectAround(dirname(folder));
}

/** The nearest project that `init` has set up, at or above the first of these folders that lies in one. */
export function findProject(...folders: unknown[]): string | undefined {
  for (const folder of folders) {
    const project = typeof folder === 'string' && folder.startsWith('/') ? projectAround(realPath(folder)) : undefined;
    if (project) return project;
  }
  return undefined;
}
