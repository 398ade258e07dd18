// What the cards of `init` carve out of the folders that they cover.

import { homedir } from 'node:os';
import { join } from 'node:path';
import { realPath } from '@permit/client';

/** At any depth, so that a card of one project never turns the secrets of another into a question. */
export const SECRETS = [
  ...['.env', '.env.*', '.envrc', '*.pem', '*.key', '.ssh', '.aws', '.gnupg', '.kube'],
  ...['.netrc', '.npmrc', '.pypirc', '.git-credentials', '.credentials.json', '.git/config'],
].map((name) => `**/${name}`);

/** `SECRETS` takes these in too, though they hold none. Nothing waives `except`, so they need a card of their own. */
export const examplesIn = (folder: string): string[] =>
  ['example', 'sample', 'template'].map((kind) => `${folder}/**/.env.${kind}`);

/** Cards, and the settings with which a client could be made to start something unguarded. */
const SETTINGS = ['.permit', '.mcp.json', '.claude', '.claude.json', '.cursor', '.vscode', '.git/config', '.git/hooks'];

/** An installed program is more than its one file. */
const withDependencies = (file: string): string => /^.*?\/node_modules(?=\/)/.exec(file)?.[0] ?? file;

/** What a card that writes in `folders` must carve out, or the agent could rewrite its own guard. */
export function guardedPaths(folders: string[], programs: string[] = []): string[] {
  const settings = [process.cwd(), homedir(), ...folders].flatMap((folder) =>
    SETTINGS.map((name) => join(folder, name)),
  );
  const code = [import.meta.dirname, process.execPath, ...programs].map(withDependencies);
  const within = (inner: string, outer: string): boolean => `${inner}/`.startsWith(`${outer}/`);
  const overlaps = (path: string): boolean => folders.some((folder) => within(path, folder) || within(folder, path));
  return [...new Set([...settings, ...code].flatMap((path) => [path, realPath(path)]))].filter(overlaps);
}
