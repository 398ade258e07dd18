// A project's policy file: read into cards for this machine, and added to.

import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';
import { isRecord, kindOf } from '@permit/contracts';
import { compileGlob, foldCase, globMatches, segmentsOf } from '@permit/core';
import { GUARD_NAMES, loadHook } from '@permit/gateway';
import { isMap, isSeq, parseAllDocuments } from 'yaml';
import { type FileDocument, located, readFiles } from '../../files.ts';
import { programPaths } from '../excepted.ts';
import { readText, saveText, within } from '../project.ts';
import { anywhere } from './default-policy.ts';
import type { Places } from './places.ts';

export interface Policy {
  cards: FileDocument[];
  /** Entries for the table of programs. */
  programs: Record<string, unknown>;
}

export async function readPolicy(file: string): Promise<Policy> {
  const { Table } = await loadHook();
  const policy: Policy = { cards: [], programs: {} };
  for (const document of await readFiles([file])) {
    const { value, lineOf } = document;
    if (isRecord(value) && Object.keys(value).join() === 'programs') {
      try {
        new Table(value.programs);
      } catch (error) {
        throw located(error, { ...document, lineOf: (path) => lineOf(['programs', ...path]) });
      }
      Object.assign(policy.programs, value.programs);
    } else if (isRecord(value) && kindOf(value) === 'card') {
      policy.cards.push(document);
    } else {
      throw new Error(`${file}:${lineOf([])}: must be a card, or programs`);
    }
  }
  return policy;
}

/** A pattern as it reads in each of the project's folders. */
function placed(pattern: unknown, file: string, { project, folders }: Places): unknown[] {
  const [, mark = '', text] = (typeof pattern === 'string' && /^(!?)((?:\.\.?|~)?\/.*|\.\.)$/s.exec(pattern)) || [];
  if (text === undefined) return [pattern];
  const path = text.startsWith('/') ? text : resolve(dirname(file), text.replace(/^~/, homedir()));
  return (within(path, project) ? folders.map((folder) => folder + path.slice(project.length)) : [path]).map(
    (one) => mark + one,
  );
}

/** A pattern with "!" outweighs the others of its list, so one that matches a file of the guard would free it. */
function sparesGuard(pattern: unknown, { project }: Places): boolean {
  if (typeof pattern !== 'string' || !pattern.startsWith('!')) return false;
  const glob = compileGlob(foldCase(pattern.slice(1).replace(/^\*\*/, '/**')));
  const names = GUARD_NAMES.flatMap((name) => ['', '.local'].map((kind) => name.replace('*', kind)));
  const files = [project, homedir()].flatMap((folder) => names.map((name) => `${folder}/${name}`));
  return files.some((path) => globMatches(glob, segmentsOf(foldCase(path))));
}

function scopeHere(scope: Record<string, unknown>, file: string, places: Places): Record<string, unknown> {
  if (!Array.isArray(scope.paths)) return scope;
  const here = { ...scope };
  const widen = (key: string, added: string[]): void => {
    const given = here[key] ?? [];
    if (Array.isArray(given))
      here[key] = [...new Set([...given.flatMap((pattern) => placed(pattern, file, places)), ...added])];
  };
  const coversProject = scope.paths.some((pattern) => placed(pattern, file, places).includes(`${places.project}/**`));
  widen('paths', coversProject ? places.paths : []);
  widen('review_writes', coversProject ? places.review_writes : []);
  // Whatever the file says, the agent does not get at its own guard.
  widen('except', anywhere(GUARD_NAMES));
  widen('read_only', [...anywhere(GUARD_NAMES), ...programPaths()]);
  const freeing = [here.read_only].flat().find((pattern) => sparesGuard(pattern, places));
  if (freeing) throw new Error(`${file}: read_only: ${freeing} would let the agent change its own guard. Spare less.`);
  return here;
}

interface Holder {
  subject: string;
  places: Places;
  /** In place of each card's own. */
  ttl?: string;
}

/** A card of the file, for this subject and for this project alone. */
export function cardHere(document: FileDocument, { subject, places, ttl }: Holder): FileDocument {
  const { file, lineOf } = document;
  const card = document.value as Record<string, unknown>;
  if ((card.subject ?? subject) !== subject) {
    throw new Error(
      `${file}:${lineOf(['subject'])}: subject: must be ${subject}, or be left out. Grant another's card with permit grant`,
    );
  }
  const scope = isRecord(card.scope) && {
    scope: card.decision === 'deny' ? card.scope : scopeHere(card.scope, file, places),
  };
  // If the next prompt renewed the rights and not what restricts them, each morning would widen the policy.
  const restricts = card.decision === 'deny' || card.requires_human_for || card.requires_human_above;
  const renewed = restricts && card.ttl ? { prompt: [...new Set([card.prompt ?? [], 'renew'].flat())] } : {};
  const life = ttl && card.ttl ? { ttl } : {};
  return { ...document, value: { ...card, subject, project: places.project, ...scope, ...renewed, ...life } };
}

export type Additions = Partial<Record<'commands' | 'paths' | 'review_writes' | 'domains' | 'resources', string[]>>;

/** Each list goes to the first card whose scope has that key. Gives what was not there yet, and saves only if told to. */
export function addToPolicy(file: string, additions: Additions, save: boolean): Additions {
  const documents = parseAllDocuments(readText(file) ?? '');
  const added: Additions = {};
  for (const [key, wanted] of Object.entries(additions) as [keyof Additions, string[]][]) {
    const scope = documents.map((document) => document.get('scope')).find((one) => isMap(one) && one.has(key));
    const list = isMap(scope) ? scope.get(key) : undefined;
    if (!isSeq(list)) continue;
    const fresh = [...new Set(wanted)].filter((entry) => !list.toJSON().includes(entry));
    if (fresh.length === 0) continue;
    added[key] = fresh;
    list.flow = false;
    list.items.push(...fresh);
  }
  if (save && Object.keys(added).length > 0)
    saveText(file, documents.map((document) => document.toString({ lineWidth: 0 })).join(''));
  return added;
}

export const showAdditions = (additions: Additions): string[] =>
  Object.entries(additions).flatMap(([key, entries]) => [`  ${key}:`, ...entries.map((entry) => `    - ${entry}`)]);
