// Git and GitHub's command line.

import { type Arg, literal } from '../effects.ts';
import { has, valuesOf } from '../options.ts';
import { exists, topFolders } from '../paths.ts';
import { each, type Rule, TOKEN, textsOf } from './rule.ts';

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
  return { prints: namesPath || invocation.operands.some(({ text }) => text.includes(':')) ? undefined : TOKEN };
};

const listsOrWrites: Rule = (invocation) => {
  const lists = invocation.operands.length === 0 || has(invocation, '-l', '--list');
  return { does: lists ? 'read' : 'write', prints: has(invocation, '--show-current') ? TOKEN : undefined };
};

/** Other settings of git can hold a token. */
const gitConfig: Rule = ({ operands }) =>
  operands.length === 1 && /^(user|core|branch|init|pull|push|commit)\.[\w./-]+$/.test(operands[0]?.text ?? '')
    ? { does: 'read' }
    : undefined;

/** Given `--no-index`, or a path outside the repository, git compares any two files or folders. */
const gitDiff: Rule = (invocation, place) => {
  const tops = topFolders(place);
  const isOutside = ({ text }: Arg): boolean =>
    /^\.\.(\/|$)/.test(text) || (text.startsWith('/') && !tops.some((top) => text.startsWith(top)));
  const comparesFiles = invocation.operands.length === 2 && invocation.operands.some(isOutside);
  return comparesFiles ? { operands: ['tree*'] } : undefined;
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
