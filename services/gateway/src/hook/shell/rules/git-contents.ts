// Git commands that show or take the contents of files which they do not name. Each says how git can list those files.

import { statSync } from 'node:fs';
import { TRACKED_FILES } from '../../git.ts';
import { type Arg, type GitReach, isCertain, type Place } from '../effects.ts';
import { has, type Invocation, valuesOf } from '../options.ts';
import { exists, pathsOf } from '../paths.ts';
import { filesOf, textsOf } from './rule.ts';

type Reach = Omit<GitReach, 'cwds' | 'name'>;
type ReachRule = (invocation: Invocation, place: Place) => Reach | undefined;

const PATCHES = `-p -u -U -c -W --patch --patch-with-stat --unified --cc --diff-merges --binary --check --word-diff
  --word-diff-regex --color-words --function-context`.split(/\s+/);
const SUMMARIES = `-s --no-patch --quiet --stat --numstat --shortstat --dirstat --summary --compact-summary --raw
  --name-only --name-status`.split(/\s+/);

const NAMES_ONLY = '--name-only -z --format= --no-renames --no-ext-diff --no-textconv --ignore-submodules'.split(' ');
/** These would change how the names are printed. */
const PRESENTATION =
  /^-[sMCB]|^--(format|pretty|oneline|graph|output|relative|quiet|exit-code|check|no-patch|name-|find-|renames|show-sig|notes|ignore-subm)/;

const isFile = ({ text }: Arg, place: Place): boolean =>
  pathsOf(text, place).every((path) => statSync(path, { throwIfNoEntry: false })?.isFile());

/** Files that are named are judged by their names. */
const areFiles = (paths: Arg[], place: Place): boolean =>
  paths.length > 0 && paths.every((path) => isCertain(path) && !/[*?[]/.test(path.text) && isFile(path, place));

/** The paths and the revisions among operands that git tells apart by whether such a file exists. */
function split(operands: Arg[], beforeDashes: number, place: Place): { paths: Arg[]; revisions: Arg[] } {
  const isPath = ({ text }: Arg): boolean => /^:|[*?[]/.test(text) || exists(text, place);
  const first = beforeDashes === Infinity ? operands.findIndex(isPath) : beforeDashes;
  return {
    paths: first === -1 ? [] : operands.slice(first),
    revisions: first === -1 ? operands : operands.slice(0, first),
  };
}

/** The same command, told to print names in place of patches. */
function patches(invocation: Invocation, place: Place, byDefault: boolean): Reach | undefined {
  const { name, args, operands, beforeDashes } = invocation;
  if (!has(invocation, ...PATCHES) && (!byDefault || has(invocation, ...SUMMARIES))) return undefined;
  const { paths, revisions } = split(operands, beforeDashes, place);
  const files =
    name === 'git show' ? operands.filter(({ text }) => /^[^{]*:[^/]|^:\d/.test(text) && !/^:[!^(]/.test(text)) : [];
  if (areFiles(paths, place) || has(invocation, '-L') || (files.length > 0 && files.length === operands.length))
    return undefined;
  // What `git rm --cached` has just taken out shows as a change, which git cannot list yet.
  const removed = place.effects.steps.flatMap(({ words }) =>
    words[0] === 'git' && words[1] === 'rm' ? words.slice(2) : [],
  );
  const removedFiles = [...TRACKED_FILES, '--', ...removed.filter((word) => !word.startsWith('-'))];
  if (!args.every(isCertain) || name === 'git range-diff' || name === 'git format-patch') return {};
  const dropped = [...files, ...valuesOf(invocation, '--output')];
  const given = [...operands, ...invocation.options.flatMap(({ values }) => values)];
  const isKept = (arg: Arg): boolean => !dropped.includes(arg) && (given.includes(arg) || !PRESENTATION.test(arg.text));
  // A hash may be that of a file's contents, and git then refuses this spelling.
  const spelled = (arg: Arg): string =>
    name === 'git show' && revisions.includes(arg) && /^[\da-f]{4,}$/.test(arg.text)
      ? `${arg.text}^{commit}`
      : arg.text;
  return {
    lists: [
      [...name.split(' ').slice(1), ...NAMES_ONLY, ...args.filter(isKept).map(spelled)],
      ...(removed.length > 0 ? [removedFiles] : []),
    ],
    isTracked: name === 'git diff' && revisions.length === 0 && !has(invocation, '--cached', '--staged'),
  };
}

/** Without the paths, where one is not known before the line runs. */
const within = (paths: Arg[]): string[] => ['--', ...(paths.every(isCertain) ? textsOf(paths) : [':/'])];

const endOf = ({ args }: Invocation): number | undefined => args.at(-1)?.end;

function grep(invocation: Invocation, place: Place): Reach | undefined {
  const operands = filesOf(invocation);
  const patterns = invocation.operands.length - operands.length;
  const { paths, revisions } = split(operands, Math.max(invocation.beforeDashes - patterns, 0), place);
  if (areFiles(paths, place)) return undefined;
  const trees = textsOf(revisions).map((revision) => ['ls-tree', '-rz', '--name-only', '--full-tree', revision]);
  return {
    lists: trees.length > 0 ? trees : [[...TRACKED_FILES, ...within(paths)]],
    isTracked: trees.length === 0 && !has(invocation, '--cached'),
    exclusion: { at: endOf(invocation) },
  };
}

function add(invocation: Invocation, place: Place): Reach | undefined {
  const { operands } = invocation;
  const isWhole = operands.length === 0;
  if (areFiles(operands, place) || (isWhole && !has(invocation, '-A', '--all', '-u', '--update'))) return undefined;
  if (place.effects.steps.some(({ words }) => words[0] === 'git' && words[1] === 'init'))
    place.effects.note('unclear', 'what git adds to a repository that is not there yet');
  const isTracked = has(invocation, '-u', '--update');
  // Where `$(…)` gives no path, an exclusion alone would make git add all else.
  const hasPaths = isWhole || operands.some(isCertain);
  const others = isTracked ? [] : ['--others', '--exclude-standard'];
  return {
    lists: [[...TRACKED_FILES, '--modified', ...others, ...(isWhole ? [':/'] : within(operands))]],
    isTracked,
    takes: true,
    // Once it has a path, git looks no further than the folder that it runs in.
    exclusion: hasPaths ? { at: endOf(invocation), beside: isWhole ? ':/' : undefined } : undefined,
  };
}

const CHANGES = ['diff', ...NAMES_ONLY, 'HEAD'];

function commit(invocation: Invocation, place: Place): Reach | undefined {
  const { operands } = invocation;
  if (has(invocation, '--dry-run') && has(invocation, '-v', '--verbose')) return { lists: [CHANGES] };
  if (!has(invocation, '-a', '--all') && (operands.length === 0 || areFiles(operands, place))) return undefined;
  const paths = operands.length === 0 ? [':/'] : within(operands);
  return { lists: [[...TRACKED_FILES, '--modified', ...paths]], isTracked: true, takes: true };
}

/** A hash may be that of a file's contents, and git then refuses this spelling. */
function catFile(invocation: Invocation): Reach | undefined {
  const [object = ':'] = textsOf(invocation.operands.slice(-1));
  if (object.includes(':') || has(invocation, '-t', '-s', '-e')) return undefined;
  return { lists: [['rev-parse', '--verify', `${object}^{tree}`]] };
}

const each = (names: string, rule: ReachRule): [string, ReachRule][] =>
  names.split(',').map((name) => [`git ${name}`, rule]);

const RULES = new Map([
  ...each('diff,show,range-diff,format-patch', (invocation, place) => patches(invocation, place, true)),
  ...each('log,reflog,whatchanged,diff-tree,diff-index,diff-files,stash list,stash show', (invocation, place) =>
    patches(invocation, place, false),
  ),
  ...each('status', (invocation) => (has(invocation, '-v', '--verbose') ? { lists: [CHANGES] } : undefined)),
  ...each('grep', grep),
  ...each('add,stage', add),
  ...each('commit', commit),
  ...each('cat-file', catFile),
]);

/** Notes which files a git command reaches without naming them. One with an option that is not understood asks anyway. */
export function noteGitReach(invocation: Invocation, place: Place): void {
  const reach = invocation.strange.length === 0 ? RULES.get(invocation.name)?.(invocation, place) : undefined;
  if (reach) place.effects.gitReaches.push({ ...reach, name: invocation.name, cwds: place.cwds });
}
