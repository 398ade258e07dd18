// The files that `init` keeps in the current project.

import { hash } from 'node:crypto';
import { chmodSync, existsSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { realPath } from '@permit/client';
import { isRecord, parseJson } from '@permit/contracts';
import { type ParseError, type ParseOptions, parse } from 'jsonc-parser';
import type { Output } from '../output.ts';

export const markOf = (text: string): string => hash('sha256', text, 'hex').slice(0, 12);

/** A name for files and settings. Two texts never share one, even on a file system that ignores case. */
export function slugOf(text: string): string {
  const slug = (text.toLowerCase().match(/\w+/g) ?? ['agent']).join('-').slice(0, 60);
  return slug === text ? slug : `${slug}-${markOf(text).slice(0, 6)}`;
}

export const within = (inner: string, outer: string): boolean => `${inner}/`.startsWith(`${outer}/`);
export const overlap = (one: string, other: string): boolean => within(one, other) || within(other, one);

export const projectFile = (name: string): string => resolve('.permit', name);

export const readText = (file: string): string | undefined =>
  existsSync(file) ? legacyHookDecode(readFileSync(file)) : undefined;

/** All or nothing, through a link, and with the mode that the file had. */
export function saveText(file: string, text: string): void {
  const real = realPath(file);
  const draft = `${real}.${process.pid}.tmp`;
  const mode = statSync(real, { throwIfNoEntry: false })?.mode;
  mkdirSync(dirname(real), { recursive: true });
  writeFileSync(draft, text, { mode, flag: 'wx' });
  if (mode !== undefined) chmodSync(draft, mode);
  renameSync(draft, real);
}

/** Makes room for a file that is to be written anew. */
export function setAside(file: string, out: Output): void {
  const aside = `${file}.${markOf(readText(file) ?? '')}.bak`;
  renameSync(file, aside);
  out.note(`warning: ${file} is written anew. What it held is now in ${aside}.`);
}

export function assertJson(text: string, options: ParseOptions): void {
  const errors: ParseError[] = [];
  parse(text, errors, { ...options, allowEmptyContent: true });
  const before = errors[0] && text.slice(0, errors[0].offset);
  if (before === undefined) return;
  const rest = text.slice(before.length);
  const cause = /^\/[/*]/.test(rest)
    ? ', which has a comment'
    : /,\s*$/.test(before) && /^[\]}]/.test(rest)
      ? ', after a comma that nothing follows'
      : '';
  throw new Error(`is not valid JSON, at line ${before.split('\n').length}${cause}`);
}

/** A client's settings. Read them before anything is granted: a file that could not be saved whole is an error. */
export function readSettings(file: string): Record<string, unknown> {
  try {
    const text = readText(file) ?? '';
    assertJson(text, { disallowComments: true });
    const settings = parseJson(text.trim() || '{}');
    if (isRecord(settings)) return settings;
    throw new Error('must hold a JSON object');
  } catch (error) {
    throw new Error(`${file}: ${(error as Error).message}. Nothing was changed: mend it, or leave out --save.`);
  }
}

export function saveSettings(file: string, settings: object): void {
  const indent = /^[ \t]+(?=")/m.exec(readText(file) ?? '')?.[0] ?? 2;
  saveText(file, `${JSON.stringify(settings, null, indent)}\n`);
}

/** A folder as it was typed, even where no shell expanded its `~`. */
export function folderOf(given: string, flag: string): string {
  const folder = realPath(resolve(given.replace(/^~(?=\/|$)/, homedir())));
  if (given === '' || !statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new Error(`${flag} ${given}: there is no such folder.`);
  if (folder.includes('*')) throw new Error(`${flag} ${given}: a card would read the "*" in this name as a wildcard.`);
  if (folder === '/') throw new Error(`${flag} ${given}: a card cannot cover everything. Name a folder.`);
  return folder;
}
