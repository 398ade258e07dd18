// The host's own search tools.

import { basename } from 'node:path';
import { aimsAt, isUnsought, surveyForSearch } from './survey.ts';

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

/** A path as a glob. The host splits globs at spaces, so odd characters turn into `*`. */
const globOf = (path: string): string =>
  (basename(path).startsWith('.') ? basename(path) : path).replace(/[^\w./@+-]+/g, '*');

const inAnyCase = (glob: string): string =>
  glob.replace(/[a-z]/gi, (letter) => `[${letter.toLowerCase()}${letter.toUpperCase()}]`);

/** A glob of ripgrep that leaves these out. */
export const exclusionOf = (found: string[], blankets: string[]): string =>
  `!**/{${[...new Set([...found.map(globOf), ...blankets])].join(',')}}`;

interface Survey {
  /** With `glob`, the search opens nothing that is excepted. */
  clear: boolean;
  glob?: string;
  /** How the agent can make it clear. */
  advice?: string;
}

export function surveyGrep(folders: string[], glob: string | undefined, except: string[]): Survey {
  const surveys = folders.map((folder) => surveyForSearch(folder, except, {}));
  if (!surveys.every(({ complete }) => complete))
    return { clear: false, glob, advice: 'There is too much beneath it to check. Search a smaller folder.' };
  const [found, blankets] = [surveys.flatMap((one) => one.found), surveys.flatMap((one) => one.blankets)];
  const exclusion = exclusionOf(found, blankets.map(inAnyCase));
  const given = glob?.split(/\s+/).filter(Boolean) ?? [];
  // Of ripgrep's globs, the last that matches decides.
  if (found.length + blankets.length === 0 || given.at(-1) === exclusion) return { clear: true, glob };
  const narrowed = [...given, exclusion].join(' ');
  const isAimed = (path: string): boolean => given.some((one) => !one.startsWith('!') && aimsAt(one, path));
  if (found.some(isAimed)) return { clear: false, glob, advice: 'Its glob picks out a file that the card excepts.' };
  if (found.every(isUnsought)) return { clear: true, glob: narrowed };
  return { clear: false, glob, advice: `To search all but what the card excepts, set glob to: ${narrowed}` };
}
