// Git and GitHub's command line.

import { gitLists } from '../../git.ts';
import { repositoryOf } from '../../worktrees.ts';
import { type Arg, literal } from '../effects.ts';
import { hasWildcard } from '../glob.ts';
import { has, valuesOf } from '../options.ts';
import { exists, revision, topFolders } from '../paths.ts';
import { each, filesOf, type Rule, TOKEN, textsOf } from './rule.ts';
import { changedFiles } from './searches.ts';

/** Naming a file throws its changes away. Naming a branch does not. */
const checkout: Rule = (invocation, place) => {
  const { operands, beforeDashes } = invocation;
  const isPath = ({ text }: Arg): boolean => /[*?[:]|\/$/.test(text) || exists(text, place);
  const namesFiles = operands.length > Math.min(beforeDashes, 1) || operands.some(isPath);
  return namesFiles && !has(invocation, '-b') ? { does: 'destroy' } : undefined;
};

const revParse: Rule = (invocation, place) => {
  const [top, another] = topFolders(place);
  if (has(invocation, '--show-toplevel')) return { prints: top && !another ? literal(top) : undefined };
  const namesPath = invocation.options.some(({ name }) => /^--(show|git|absolute)/.test(name));
  // It prints a file's name, or any word after `--`, as it is.
  const isRevision = ({ text }: Arg): boolean => /^[\w@][^:*?[]*$/.test(text) && !exists(text, place);
  const printsRevisions = !namesPath && invocation.beforeDashes === Infinity && invocation.operands.every(isRevision);
  return { prints: printsRevisions ? TOKEN : undefined };
};

const listsOrWrites: Rule = (invocation) => {
  const lists = invocation.operands.length === 0 || has(invocation, '-l', '--list');
  return { does: lists ? 'read' : 'write', prints: has(invocation, '--show-current') ? TOKEN : undefined };
};

/** Other settings of git can hold a token. */
const gitConfig: Rule = ({ operands }) =>
  operands.length === 1 &&
  /^(user|core|branch|init|pull|push|commit)\.[\w./-]+$|^remote\.[\w-]+\.url$/.test(operands[0]?.text ?? '')
    ? { does: 'read' }
    : undefined;

/** Given `--no-index`, a path outside the repository, or no repository, git compares any two files or folders. */
const gitDiff: Rule = (invocation, place) => {
  const tops = topFolders(place);
  const hasNoRepository = place.cwds.some((cwd) => !repositoryOf(cwd));
  const isOutside = ({ text }: Arg): boolean =>
    (hasNoRepository && exists(text, place)) ||
    /^\.\.(\/|$)/.test(text) ||
    (text.startsWith('/') && !tops.some((top) => text.startsWith(top)));
  const comparesFiles = invocation.operands.length === 2 && invocation.operands.some(isOutside);
  return comparesFiles ? { operands: ['tree*'] } : { prints: changedFiles(invocation, place) };
};

/** With some options, git takes ignored or untracked files too. Its own patterns then match at any depth. */
const takesUntracked: Rule = (invocation, place) => {
  if (!invocation.options.some(({ option }) => option.operands === 'tree')) return undefined;
  const paths = invocation.name === 'git grep' ? filesOf(invocation) : invocation.operands;
  for (const arg of paths.filter(({ text }) => hasWildcard(text) || text.startsWith(':'))) {
    revision(arg, place, true);
    place.effects.note('unclear', arg.text);
  }
  return undefined;
};

/** Stashing untracked files takes away a host's settings that git does not ignore, and the hook with them. */
const stash: Rule = (invocation, place) => {
  if (!has(invocation, '-u', '--include-untracked')) return undefined;
  const args = (file: string): string[] => ['--others', '--exclude-standard', `:/*${file}`];
  for (const file of ['.claude/settings*.json', '.codex/hooks.json']) {
    if (place.cwds.some((cwd) => gitLists(args(file), cwd) !== false))
      place.effects.note('destroy', `stashing ${file}, which git does not ignore,`);
  }
  return undefined;
};

const ghApi: Rule = (invocation) => {
  const [method = has(invocation, '-f', '-F', '--field', '--raw-field', '--input') ? 'POST' : 'GET'] = textsOf(
    valuesOf(invocation, '-X', '--method').slice(-1),
  );
  return method.toUpperCase() === 'GET' && !invocation.operands[0]?.text.includes('://')
    ? { does: 'fetch' }
    : undefined;
};

export const GIT: Record<string, Rule> = {
  ...each('git branch,git tag', listsOrWrites),
  'git merge-base': () => ({ prints: TOKEN }),
  'git checkout': checkout,
  ...each('git add,git stage,git grep', takesUntracked),
  ...each('git stash,git stash push,git stash save', stash),
  'git restore': (invocation) =>
    has(invocation, '-S', '--staged') && !has(invocation, '-W', '--worktree')
      ? { does: 'write', operands: ['list*'] }
      : undefined,
  'git rm': (invocation) => (has(invocation, '--cached') ? { operands: ['list*'] } : undefined),
  'git rev-parse': revParse,
  'git diff': gitDiff,
  'git config': gitConfig,
  'git clean': (invocation) => (has(invocation, '-n', '--dry-run') ? { does: 'read' } : undefined),
  'git apply': (invocation) =>
    has(invocation, '--check', '--stat') && !has(invocation, '--apply') ? { does: 'read' } : undefined,
  'gh api': ghApi,
};
