// Programs that search, and that pass a list of names along a pipe.

import { type Arg, type Descent, isCertain, type Place } from '../effects.ts';
import { has, type Invocation, valuesOf } from '../options.ts';
import { topFolders } from '../paths.ts';
import { each, filesOf, followsWith, type Rule, textsOf } from './rule.ts';

function listingOf(roots: Arg[], descent: Descent, { cwds }: Place): Arg | undefined {
  const listing = {
    cwds,
    roots: roots.length > 0 ? textsOf(roots) : ['.'],
    descent: { ...descent, exclusion: undefined, approximate: true },
  };
  return roots.every(isCertain) ? { kind: 'names', text: 'the files that are listed', listing } : undefined;
}

/** What is left of a list of names when some of its lines are dropped. */
const someOf = ({ input }: Place): Arg | undefined =>
  input?.listing && {
    ...input,
    listing: { ...input.listing, descent: { ...input.listing.descent, approximate: true } },
  };

const passesLines: Rule = (invocation, place) => {
  const isWhole = invocation.operands.length === 0 && !has(invocation, '-c', '--bytes', '--count');
  return { prints: isWhole ? someOf(place) : undefined };
};

const exclusionOf = ({ optionsEnd: at }: Invocation, style: 'grep' | 'rg'): Descent['exclusion'] =>
  at === undefined ? undefined : { at, style };

const grep: Rule = (invocation, place) => {
  const files = filesOf(invocation);
  const [firstFilter] = invocation.options.filter(({ name }) => name === '--include' || name === '--exclude');
  // After an `--exclude`, GNU grep also takes the files that match no `--include`.
  const names = firstFilter?.name === '--include' ? textsOf(valuesOf(invocation, '--include')) : undefined;
  const followsLinks = followsWith(invocation, '-R', '--dereference-recursive');
  const descent = { names, followsLinks, exclusion: exclusionOf(invocation, 'grep') };
  if (has(invocation, '-l', '--files-with-matches')) return { descent, prints: listingOf(files, descent, place) };
  const isFilter = files.length === 0 && invocation.options.every(({ name }) => /^-[viEFew]$/.test(name));
  return { descent, prints: isFilter ? someOf(place) : undefined };
};

/** A glob or a type makes ripgrep take the hidden files that match it. These types match no hidden file of note. */
const SOURCE_TYPE = /^(ts|typescript|js|py|python|go|rust|java|kotlin|c|cpp|h|css|html|md|markdown|sql)$/;

const ripgrep: Rule = (invocation, place) => {
  const globs = textsOf(valuesOf(invocation, '-g', '--glob', '--iglob')).filter((glob) => !glob.startsWith('!'));
  const types = textsOf(valuesOf(invocation, '-t', '--type'));
  const names = globs.map((glob) => glob.replace(/\{.*\}/s, '*').replace(/.*\//s, '') || '*');
  const takesHidden =
    has(invocation, '-.', '--hidden', '-u', '--unrestricted') || !types.every((type) => SOURCE_TYPE.test(type));
  const isItself = invocation.name === 'rg';
  const descent: Descent = {
    names: names.length > 0 ? names : undefined,
    skipsHidden: !takesHidden && globs.length === 0,
    followsLinks: followsWith(invocation, '-L', '--follow'),
    // `rtk grep` runs ripgrep, but takes none of its globs, and does not hand it standard input.
    exclusion: isItself ? exclusionOf(invocation, 'rg') : undefined,
  };
  const lists = has(invocation, '-l', '--files-with-matches', '--files');
  return {
    descent,
    operands: has(invocation, '--files') ? ['list*'] : undefined,
    searchesHere: isItself && place.input && !lists ? false : undefined,
    prints: lists ? listingOf(filesOf(invocation), descent, place) : undefined,
  };
};

const areExtensions = (patterns: string[]): boolean =>
  patterns.length > 0 && patterns.every((text) => /^\*\.\w+$/.test(text));

/** Git's own patterns are followed only where they ask for an extension. */
const gitFiles: Rule = (invocation, place) => {
  const given = textsOf(invocation.operands);
  if (!invocation.options.every(({ name }) => /^-[cmoz]$|^--(cached|modified|others|exclude-standard)$/.test(name)))
    return undefined;
  if (areExtensions(given)) return { prints: listingOf([], { names: given }, place) };
  return given.some((text) => /[*?[:\\]/.test(text))
    ? undefined
    : { prints: listingOf(invocation.operands, {}, place) };
};

/** The changed files with these extensions, named from the top of the repository. */
export function changedFiles(invocation: Invocation, place: Place): Arg | undefined {
  const names = textsOf(invocation.operands.slice(invocation.beforeDashes));
  const isPlain = invocation.options.every(({ name }) => /^--(name-only|cached|staged|diff-filter)$/.test(name));
  if (!isPlain || !has(invocation, '--name-only') || !areExtensions(names)) return undefined;
  return topFolders(place).join() === place.cwds.join() ? listingOf([], { names }, place) : undefined;
}

export const SEARCHES: Record<string, Rule> = {
  ...each('head,tail,sort,uniq', passesLines),
  ...each('grep,egrep,fgrep', grep),
  ...each('rg,rtk grep', ripgrep),
  'git ls-files': gitFiles,
};
