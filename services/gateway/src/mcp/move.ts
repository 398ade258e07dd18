// A card refuses a folder if something that it excepts could lie beneath, and `**/.env` could lie beneath any. So a
// card that keeps secrets would allow no move at all, unless the proxy looks at what is moved.

import { lstat, readdir } from 'node:fs/promises';
import { isFolder } from '@permit/client';
import { isExcepted } from '@permit/core';

const MOST_ENTRIES = 100_000;

const isAtAnyDepth = (pattern: string): boolean => pattern.startsWith('/**/');

/** Whether `except` stands against this move only by what could lie at any depth, and does not. Paths are real. */
export async function movesNothingExcepted(source: string, destination: string, except: string[]): Promise<boolean> {
  const atEitherEnd = (patterns: string[], kind: 'path' | 'tree', name = ''): boolean =>
    [source, destination].some((end) => isExcepted({ except: patterns }, { kind, value: end + name }));
  const rooted = except.filter((pattern) => !isAtAnyDepth(pattern));
  // Into a folder that is there, a server may move the source under its own name.
  if (rooted.length === except.length || atEitherEnd(rooted, 'tree') || isFolder(destination)) return false;

  const names = [''];
  for (const name of names) {
    if (names.length > MOST_ENTRIES || atEitherEnd(except, 'path', name)) return false;
    const stats = await lstat(source + name).catch(() => undefined);
    if (stats?.isDirectory()) for (const entry of await readdir(source + name)) names.push(`${name}/${entry}`);
  }
  return true;
}
