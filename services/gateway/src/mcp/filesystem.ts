// The catalog of @modelcontextprotocol/server-filesystem.

import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { isFolder } from '@permit/client';
import type { Tool } from '@permit/contracts';
import { fingerprintOf } from './definitions.ts';
import { type Fields, fieldsOf } from './messages.ts';

const text = { type: 'string' };
const texts = { type: 'array', items: text };
const lines = { head: { type: 'number' }, tail: { type: 'number' } };

const object = (required: Fields, optional: Fields = {}): Fields => ({
  type: 'object',
  required: Object.keys(required),
  properties: { ...required, ...optional },
});

const onPath = (name: string, effect: string, kind: string, optional?: Fields): Tool => ({
  name,
  effect,
  facts: { path: kind },
  input: object({ path: text }, optional),
});

/** It moves folders too, and what it moves lands beneath the destination. */
export const MOVE_FACTS = { source: 'tree', destination: 'tree' };

/** With no fingerprints: those belong to one release of the server. */
export const FILESYSTEM_TOOLS: Tool[] = [
  onPath('read_file', 'read', 'path', lines),
  onPath('read_text_file', 'read', 'path', lines),
  onPath('read_media_file', 'read', 'path'),
  {
    name: 'read_multiple_files',
    effect: 'read',
    facts: { paths: 'path' },
    input: object({ paths: { ...texts, minItems: 1 } }),
  },
  onPath('get_file_info', 'read', 'path'),
  onPath('list_directory', 'read', 'path'),
  onPath('list_directory_with_sizes', 'read', 'path', { sortBy: { enum: ['name', 'size'] } }),
  onPath('directory_tree', 'read', 'tree', { excludePatterns: texts }),
  {
    name: 'search_files',
    effect: 'read',
    facts: { path: 'tree' },
    input: object({ path: text, pattern: text }, { excludePatterns: texts }),
  },
  { name: 'list_allowed_directories', effect: 'read', facts: {}, input: object({}) },
  {
    name: 'write_file',
    effect: 'write',
    facts: { path: 'path', content: 'quantity:bytes' },
    input: object({ path: text, content: text }),
    repeatable: true,
  },
  {
    name: 'edit_file',
    effect: 'write',
    facts: { path: 'path', 'edits.newText': 'quantity:bytes' },
    input: object(
      { path: text, edits: { type: 'array', items: object({ oldText: text, newText: text }) } },
      { dryRun: { type: 'boolean' } },
    ),
  },
  { ...onPath('create_directory', 'write', 'path'), repeatable: true },
  {
    name: 'move_file',
    effect: 'write',
    facts: MOVE_FACTS,
    input: object({ source: text, destination: text }),
  },
];

export const isFilesystemServer = (serverInfo: unknown): boolean =>
  fieldsOf(serverInfo).name === 'secure-filesystem-server';

/** The bundled tools that this server has, each with the fingerprint that it shows now. */
export const pinnedTo = (definitions: Fields[]): Tool[] =>
  FILESYSTEM_TOOLS.flatMap((tool) => {
    const definition = definitions.find(({ name }) => name === tool.name);
    return definition ? [{ ...tool, upstream: fingerprintOf(definition) }] : [];
  });

/** The arguments of a command that are folders, as the filesystem server reads them. */
export const foldersIn = ([, ...args]: string[]): string[] =>
  args
    .filter(Boolean)
    .map((arg) => resolve(arg.replace(/^~(?=\/|$)/, homedir())))
    .filter(isFolder);
