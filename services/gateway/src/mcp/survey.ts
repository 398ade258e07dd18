// A card refuses a folder if something that it excepts could lie beneath, and `**/.env` could lie beneath any. So a
// card that keeps secrets would let no folder be moved or staged, unless the proxy looks at what is in it.

import { lstat, readdir } from 'node:fs/promises';
import { isFolder } from '@permit/client';
import { isExcepted } from '@permit/core';
import type { Fields } from './messages.ts';

const MAX_ENTRIES = 100_000;

export const isAbsolute = (path: unknown): path is string => typeof path === 'string' && path.startsWith('/');

/** Whether an exception that names a place could match beneath one of these. No survey waives such a one. */
export function exceptsBeneath(folders: string[], except: string[]): boolean {
  const rooted = except.filter((pattern) => !pattern.startsWith('/**/'));
  return folders.some((value) => isExcepted({ except: rooted }, { kind: 'tree', value }));
}

/** Whether nothing that a move takes is excepted, where it lies or where it lands. Paths are real. */
export async function movesNothingExcepted({ source, destination }: Fields, except: string[]): Promise<boolean> {
  if (!isAbsolute(source) || !isAbsolute(destination) || exceptsBeneath([source, destination], except)) return false;
  // Into a folder that is there, a server may move the source under its own name.
  if (isFolder(destination)) return false;
  const isOut = (name: string): boolean =>
    [source, destination].some((end) => isExcepted({ except }, { kind: 'path', value: end + name }));
  const names = [''];
  for (const name of names) {
    if (names.length > MAX_ENTRIES || isOut(name)) return false;
    const stats = await lstat(source + name).catch(() => undefined);
    if (stats?.isDirectory()) for (const entry of await readdir(source + name)) names.push(`${name}/${entry}`);
  }
  return true;
}
