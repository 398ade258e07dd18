// Policy as it lies in a repository: in folders, with paths that are relative to their file.

import { readdirSync, realpathSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { isFolder } from '@permit/client';
import { isRecord } from '@permit/contracts';
import { mapArgument } from '@permit/core';
import { type FileDocument, readFiles } from './files.ts';

/** In the order of their names, at any depth. Hidden files and folders are left out. */
function filesIn(folder: string): string[] {
  const names = readdirSync(folder).filter((name) => !name.startsWith('.') && name !== 'node_modules');
  return names
    .sort()
    .map((name) => join(folder, name))
    .flatMap((path) => (isFolder(resolve(path)) ? filesIn(path) : /\.(ya?ml|jsonl?)$/i.test(path) ? [path] : []));
}

const SCOPES = [['scope'], ['unless'], ['when', 'targets'], ['when', 'after', 'targets']];
const PATH_LISTS = ['paths', 'except', 'read_only', 'review_writes'];
/** Here a bare name is a domain, so only `./` and `../` begin a path. */
const MIXED = [['resource'], ['allowed', 'scope']];

/** A pattern that begins with a wildcard may mean "anywhere", so it is left for the ledger to judge. */
export function withPathsFrom(file: string, document: FileDocument): FileDocument {
  const anchor = (relative: RegExp) => (pattern: unknown) => {
    if (typeof pattern !== 'string') return pattern;
    const path = pattern.replace(/^!/, '');
    if (!relative.test(path)) return pattern;
    const folder = realpathSync(dirname(file));
    if (folder.includes('*'))
      throw new Error(`${file}: its folder has a "*" in its name, so its paths must be absolute`);
    return `${path === pattern ? '' : '!'}${folder}/${path}`;
  };
  let { value } = document;
  for (const path of SCOPES.flatMap((scope) => PATH_LISTS.map((list) => [...scope, list])))
    value = mapArgument(value, path, anchor(/^(?![/~*\s\\]|[A-Za-z][\w+.-]*:|\$|!)./));
  for (const path of MIXED) value = mapArgument(value, path, anchor(/^\.\.?(\/|$)/));
  return { ...document, value };
}

/** The documents of these files and folders. A folder may keep its scenarios beside its policy. */
export async function readPolicy(paths: string[]): Promise<FileDocument[]> {
  let all: FileDocument[] = [];
  for (const path of paths) {
    const inFolder = path !== '-' && isFolder(resolve(path));
    // What is piped in has no folder, so the ledger refuses its relative paths.
    const isPiped = /^(-|\/dev\/stdin|\/(dev|proc\/self)\/fd\/\d+)$/.test(path);
    const documents = (await readFiles(inFolder ? filesIn(path) : [path]))
      .filter(({ value }) => !(inFolder && isRecord(value) && 'scenarios' in value))
      .map((document) => (isPiped ? document : withPathsFrom(document.file, document)));
    if (documents.length === 0) throw new Error(`${path}: is a folder with no policy in it`);
    all = all.concat(documents);
  }
  return all;
}
