// A card refuses a folder if something that it excepts could lie beneath, and `**/.env` could lie beneath any. So the
// hook looks at what does lie there, keeps the search away from it, and tells the ledger that it has done so.

import { type Dirent, readdirSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { compileGlob, foldCase, type Glob, globMatches, globReachesInto, segmentsOf } from '@permit/core';

/** Folder entries to look at: for any pattern, and for those that ripgrep cannot be told as they are. */
const QUICK_ENTRIES = 3000;
const MOST_ENTRIES = 200_000;
const MOST_EXCLUDED = 200;

/** The folder at which a glob starts to look, which may be far from the one that it was given with. */
export function reachOf(pattern: string, folder: string): string {
  const wildcard = pattern.search(/[*?[{(\\]/);
  const end = wildcard === -1 ? pattern.length : pattern.lastIndexOf('/', wildcard) + 1;
  const [fixed, rest] = [pattern.slice(0, end), pattern.slice(end)];
  const steps = rest.replace(/[\\[\]]/g, '');
  // Past a wildcard, a step up or a second root can lead anywhere.
  if (/(^|[/{,(|}])\.\.($|[/{},)|])|[{,(|][/~]|\.[{}]+\.|\{\.,|,\.\}/.test(steps)) return '/';
  return /^[/~]/.test(fixed) ? fixed : `${folder}/${fixed}`;
}

const folded = (path: string): string[] => segmentsOf(foldCase(path));

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    // A file, or a folder that the search cannot read either.
    return [];
  }
}

/** What `except` carves out beneath a folder, or nothing if there is too much to look through. */
function exceptedBeneath(root: string, except: string[], most_entries: number): string[] | undefined {
  let seen = 0;
  const start = folded(root);
  // A card that excepts the folder itself refuses the search, whatever is found here.
  const globs = except
    .map((pattern) => compileGlob(`${foldCase(pattern)}/**`))
    .filter((glob) => !globMatches(glob, start));
  const found: string[] = [];
  const ahead: [string, string[], Glob[]][] = [[root, start, globs]];
  for (let next = ahead.pop(); next; next = ahead.pop()) {
    const [folder, segments, outer] = next;
    const reaching = outer.filter((glob) => globReachesInto(glob, segments));
    for (const entry of reaching.length > 0 ? entriesOf(folder) : []) {
      if (++seen > most_entries || found.length > MOST_EXCLUDED) return undefined;
      const path = [...segments, foldCase(entry.name)];
      if (reaching.some((glob) => globMatches(glob, path))) {
        found.push(relative(root, join(folder, entry.name)));
      } else if (entry.isDirectory()) {
        // These are huge, and hold no files of the user's own. Only a pattern that names them looks inside.
        const name = path.at(-1) as string;
        const isBulk = entry.name === 'node_modules' || entry.name === '.git';
        const names = (glob: Glob): boolean => glob.includes(name);
        const inner = isBulk ? reaching.filter(names) : reaching;
        const isDeep = basename(folder) === '.git' && entry.name === 'objects';
        if (!isDeep) ahead.push([join(folder, entry.name), path, inner]);
      }
    }
  }
  return found.sort();
}

/** Nobody misses these in a search for code. Leaving out anything else unasked would make a result mislead. */
const isUnsought = (path: string): boolean => /(^|\/)\.|\.(pem|key)$/.test(path);

/** Whether a glob picks out this file by name, and does not just happen to take in everything. */
function aimsAt(glob: string, path: string): boolean {
  const name = basename(path);
  if (!isUnsought(name)) return false;
  const [, before = glob, choices = '', after = ''] = /^([^{]*)\{([^}]*)\}(.*)$/s.exec(glob) ?? [];
  return choices
    .split(',')
    .flatMap((choice) => `${before}${choice}${after}`.split(/[/,]/))
    .map((segment) => segment.replace(/\?|\[[^\]]{0,64}\]/g, '*'))
    .some((segment) => /[^*.]/.test(segment) && globMatches(compileGlob(`/${foldCase(segment)}`), [foldCase(name)]));
}

/** A path as a glob. The host splits globs at spaces, so odd characters turn into `*`. */
const globOf = (path: string): string =>
  (basename(path).startsWith('.') ? basename(path) : path).replace(/[^\w./@+-]+/g, '*');

const ANYWHERE = '/**/';

/** A pattern such as the one for `.env` at any depth, which can be left out of a search without looking for it. */
const isBlanket = (pattern: string): boolean =>
  /^\/\*\*\/[\w.*/-]+$/.test(pattern) && !pattern.includes('**', ANYWHERE.length) && isUnsought(pattern);

const blanketOf = (pattern: string): string =>
  pattern.slice(ANYWHERE.length).replace(/[a-z]/gi, (letter) => `[${letter.toLowerCase()}${letter.toUpperCase()}]`);

function look(folders: string[], except: string[], most_entries: number): string[] | undefined {
  const surveys = folders.map((folder) => exceptedBeneath(folder, except, most_entries));
  return surveys.every((paths) => paths !== undefined) ? surveys.flat() : undefined;
}

interface Survey {
  /** With `glob`, the search opens nothing that is excepted. */
  clear: boolean;
  glob?: string;
  /** How the agent can make it clear. */
  advice?: string;
}

export function surveyGrep(folders: string[], glob: string | undefined, except: string[]): Survey {
  const quick = look(folders, except, QUICK_ENTRIES);
  const blankets = quick ? [] : except.filter(isBlanket);
  const others = except.filter((pattern) => !isBlanket(pattern));
  const found = quick ?? look(folders, others, MOST_ENTRIES);
  if (!found) return { clear: false, glob, advice: 'There is too much beneath it to check. Search a smaller folder.' };
  const names = [...new Set([...found.map(globOf), ...blankets.map(blanketOf)])];
  const exclusion = `!**/{${names.join(',')}}`;
  const given = glob?.split(/\s+/).filter(Boolean) ?? [];
  // Of ripgrep's globs, the last that matches decides.
  if (names.length === 0 || given.at(-1) === exclusion) return { clear: true, glob };
  const narrowed = [...given, exclusion].join(' ');
  const isAimed = (path: string): boolean => given.some((one) => !one.startsWith('!') && aimsAt(one, path));
  if (found.some(isAimed)) return { clear: false, glob, advice: 'Its glob picks out a file that the card excepts.' };
  if (found.every(isUnsought)) return { clear: true, glob: narrowed };
  return { clear: false, glob, advice: `To search all but what the card excepts, set glob to: ${narrowed}` };
}
