// The catalog of @modelcontextprotocol/server-filesystem.

import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { isFolder } from '@permit/client';
import type { Tool } from '@permit/contracts';
import { objectOf, TEXT } from './bundled-schemas.ts';
import type { Fields } from './messages.ts';

const texts = { type: 'array', items: TEXT };
const lines = { head: { type: 'number' }, tail: { type: 'number' } };

const onPath = (name: string, effect: string, kind: string, optional?: Fields): Tool => ({
  name,
  effect,
  facts: { path: kind },
  input: objectOf({ path: TEXT }, optional),
});

/** It moves folders too, and what it moves lands beneath the destination. */
export const MOVE_FACTS = { source: 'tree', destination: 'tree' };

export const FILESYSTEM_TOOLS: Tool[] = [
  onPath('read_file', 'read', 'path', lines),
  onPath('read_text_file', 'read', 'path', lines),
  onPath('read_media_file', 'read', 'path'),
  {
    name: 'read_multiple_files',
    effect: 'read',
    facts: { paths: 'path' },
    input: objectOf({ paths: { ...texts, minItems: 1 } }),
  },
  onPath('get_file_info', 'read', 'path'),
  onPath('list_directory', 'read', 'path'),
  onPath('list_directory_with_sizes', 'read', 'path', { sortBy: { enum: ['name', 'size'] } }),
  onPath('directory_tree', 'read', 'tree', { excludePatterns: texts }),
  {
    name: 'search_files',
    effect: 'read',
    facts: { path: 'tree' },
    input: objectOf({ path: TEXT, pattern: TEXT }, { excludePatterns: texts }),
  },
  { name: 'list_allowed_directories', effect: 'read', facts: {}, input: objectOf({}) },
  {
    name: 'write_file',
    effect: 'write',
    facts: { path: 'path', content: 'quantity:bytes' },
    input: objectOf({ path: TEXT, content: TEXT }),
    repeatable: true,
  },
  {
    name: 'edit_file',
    effect: 'write',
    facts: { path: 'path', 'edits.newText': 'quantity:bytes' },
    input: objectOf(
      { path: TEXT, edits: { type: 'array', items: objectOf({ oldText: TEXT, newText: TEXT }) } },
      { dryRun: { type: 'boolean' } },
    ),
  },
  { ...onPath('create_directory', 'write', 'path'), repeatable: true },
  {
    name: 'move_file',
    effect: 'write',
    facts: MOVE_FACTS,
    input: objectOf({ source: TEXT, destination: TEXT }),
  },
];

/** The arguments of a command that are folders, as the filesystem server reads them. */
export const foldersIn = ([, ...args]: string[], cwd = '.'): string[] =>
  args
    .filter(Boolean)
    .map((arg) => resolve(cwd, arg.replace(/^~(?=\/|$)/, homedir())))
    .filter(isFolder);
