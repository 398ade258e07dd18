// A card refuses a folder if something that it excepts could lie beneath, and `**/.env` could lie beneath any. So the
// hook looks at what does lie there, keeps the tool away from it or names it, and tells the ledger that it has done so.

import { basename } from 'node:path';
import { compileGlob, foldCase, type Glob, globMatches, globReachesInto, segmentsOf } from '@permit/core';
import { entriesOf } from './files.ts';
import { SECRET_NAMES } from './secrets.ts';
import type { Descent } from './shell/effects.ts';
import { nameMatcher } from './shell/glob.ts';

/** Folder entries to look at: before a search is told the patterns themselves, and in all. */
const QUICK_ENTRIES = 500;
const MAX_ENTRIES = 200_000;
const MAX_FOUND = 200;

/** These are huge, and hold no files of the user's own. Only a pattern that names them looks inside. */
const BULK = ['node_modules', 'site-packages', '.git'];

export interface Findings {
  /** Relative to the folder. */
  found: string[];
  /** The links that the program would follow. */
  links: string[];
  complete: boolean;
}

export const globOf = (pattern: string): Glob => compileGlob(foldCase(pattern).replace(/(\/\*\*)+$/, '') || '/');

/** An expression for one name of a glob. Two wildcards at most keep it quick, and it may match more than the glob. */
export const sourceOfName = (name: Glob[number], wildcard: string): string =>
  [name]
    .flat()
    .map((piece) => piece.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'))
    .filter((_, index, all) => index < 2 || index === all.length - 1)
    .join(wildcard);

/** One expression for all that these globs could end in, since trying each on each name would be slow. */
const lastNames = (globs: Glob[]): RegExp =>
  new RegExp(`^(?:${globs.map((glob) => sourceOfName(glob.at(-1) ?? '', '.*')).join('|')})$`, 's');

/** What the patterns match beneath a folder, nearest first, among what a program with this descent would open. */
export function survey(root: string, patterns: string[], descent: Descent, max_entries = MAX_ENTRIES): Findings {
  const start = segmentsOf(foldCase(root));
  const spared = patterns.filter((pattern) => pattern.startsWith('!')).map((pattern) => globOf(pattern.slice(1)));
  // A card that excepts the folder itself refuses the call, whatever is found here.
  const globs = patterns
    .filter((pattern) => !pattern.startsWith('!'))
    .map(globOf)
    .filter((glob) => !globMatches([...glob, '**'], start));
  const mayMatch = lastNames(globs);
  const wanted = descent.names?.map(nameMatcher);
  const [found, links] = [new Set<string>(), [] as string[]];
  // Within a folder that matched, the walk goes on only to see whether the program would open anything there.
  const ahead: { folder: string; segments: string[]; globs: Glob[]; within?: string }[] = [
    { folder: '', segments: start, globs },
  ];
  let seen = 0;
  for (const { folder, segments, globs: outer, within } of ahead) {
    const reaching = outer.filter((glob) => globReachesInto(glob, segments));
    if (within ? found.has(within) : reaching.length === 0 && !descent.followsLinks) continue;
    for (const entry of entriesOf(`${descent.from ?? root}/${folder}`)) {
      const { name } = entry;
      if (++seen > max_entries || found.size + links.length > MAX_FOUND)
        return { found: [...found], links, complete: false };
      if ((descent.skipsHidden && name.startsWith('.')) || (descent.removes && name === '.git')) continue;
      const folded = foldCase(name);
      // Most entries end here.
      if (within === undefined && entry.isFile() && !mayMatch.test(folded)) continue;
      const isFolder = entry.isDirectory();
      const path = isFolder || mayMatch.test(folded) ? [...segments, folded] : undefined;
      const matches = (glob: Glob): boolean => path !== undefined && globMatches(glob, path);
      const hit =
        within ??
        (mayMatch.test(folded) && reaching.some(matches) && !spared.some(matches) ? folder + name : undefined);
      const isWanted = (): boolean => !wanted || (!isFolder && wanted.some((fits) => fits(name)));
      if (hit !== undefined && isWanted()) found.add(hit);
      else if (descent.followsLinks && entry.isSymbolicLink() && (descent.followsLinks === 'all' || isWanted()))
        links.push(folder + name);
      else if (path && isFolder && !(folder.endsWith('.git/') && name === 'objects')) {
        const inner = BULK.includes(name) ? reaching.filter((glob) => glob.includes(folded)) : reaching;
        if (hit !== undefined || !BULK.includes(name) || inner.length > 0)
          ahead.push({ folder: `${folder}${name}/`, segments: path, globs: inner, within: hit });
      }
    }
  }
  return { found: [...found].sort(), links, complete: true };
}

let secretName: RegExp | undefined;

/** Nobody misses these in a search for code. Leaving out anything else unasked would make a result mislead. */
export function isUnsought(path: string): boolean {
  secretName ??= lastNames(SECRET_NAMES.filter((name) => !name.startsWith('.')).map((name) => globOf(`/${name}`)));
  return /(^|\/)\./.test(path) || secretName.test(foldCase(basename(path)));
}

/** Whether a glob picks out this file by name, and does not just happen to take in everything. */
export function aimsAt(glob: string, path: string): boolean {
  const name = basename(path);
  if (!isUnsought(name)) return false;
  const [, before = glob, choices = '', after = ''] = /^([^{]*)\{([^}]*)\}(.*)$/s.exec(glob) ?? [];
  return choices
    .split(',')
    .flatMap((choice) => `${before}${choice}${after}`.split(/[/,]/))
    .map((segment) => segment.replace(/\?|\[[^\]]{0,64}\]/g, '*'))
    .some((segment) => /[^*.]/.test(segment) && globMatches(compileGlob(`/${foldCase(segment)}`), [foldCase(name)]));
}

const ANYWHERE = '/**/';

/**
 * For a search, which can be told to leave names out. In a large folder, a pattern such as the one for `.env` at any
 * depth is not looked for: it is among the `blankets`, without its start, for the search to be told as it is.
 */
export function surveyForSearch(root: string, except: string[], descent: Descent): Findings & { blankets: string[] } {
  const quick = survey(root, except, descent, descent.followsLinks ? MAX_ENTRIES : QUICK_ENTRIES);
  if (quick.complete || descent.followsLinks) return { ...quick, blankets: [] };
  const isBlanket = (pattern: string): boolean =>
    /^\/\*\*\/[\w.*~/-]+$/.test(pattern) &&
    !pattern.includes('**', ANYWHERE.length) &&
    isUnsought(pattern) &&
    !segmentsOf(foldCase(root)).includes(foldCase(pattern.split('/')[2] as string));
  const blankets = except.filter(isBlanket).map((pattern) => pattern.slice(ANYWHERE.length));
  const rest = survey(
    root,
    except.filter((pattern) => !isBlanket(pattern)),
    descent,
  );
  // What was seen so far still shows whether the search aims at a secret.
  const found = [...new Set([...quick.found, ...rest.found])];
  return { ...rest, found, blankets: blankets.filter((name) => !(descent.skipsHidden && name.startsWith('.'))) };
}
