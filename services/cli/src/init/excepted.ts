// What the cards of `init` carve out of the folders that they cover.

import { homedir } from 'node:os';
import { join } from 'node:path';
import { realPath } from '@permit/client';
import { SECRET_NAMES, TEMPLATE_NAMES } from '@permit/gateway';
import { overlap } from './project.ts';

/** At any depth, so that a card of one project never turns the secrets of another into a question. Templates are spared. */
export const SECRETS = [...SECRET_NAMES.map((name) => `**/${name}`), ...TEMPLATE_NAMES.map((name) => `!**/${name}`)];

/** Cards, and the settings with which a client could be made to start something unguarded. */
const SETTINGS = [
  '.permit',
  '.mcp.json',
  '.claude',
  '.claude.json',
  '.codex',
  '.cursor',
  '.vscode',
  '.git/config',
  '.git/hooks',
];

/** An installed program is more than its one file. */
const withDependencies = (file: string): string => /^.*?\/node_modules(?=\/)/.exec(file)?.[0] ?? file;

/** This program and Node, and any others that are named. */
export const programPaths = (programs: string[] = []): string[] =>
  [import.meta.dirname, process.execPath, ...programs].map(withDependencies).flatMap((path) => [path, realPath(path)]);

/** What a card that writes in `folders` must carve out, or the agent could rewrite its own guard. */
export function guardedPaths(folders: string[], programs: string[] = []): string[] {
  const settings = [process.cwd(), homedir(), ...folders].flatMap((folder) =>
    SETTINGS.map((name) => join(folder, name)),
  );
  const overlaps = (path: string): boolean => folders.some((folder) => overlap(path, folder));
  return [...new Set([...settings, ...programPaths(programs)].flatMap((path) => [path, realPath(path)]))].filter(
    overlaps,
  );
}
