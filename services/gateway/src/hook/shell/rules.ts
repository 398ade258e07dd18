// What a line of the table cannot say about a program.

import { dirname } from 'node:path';
import type { Doing } from '@permit/contracts';
import { type Arg, type Descent, isCertain, literal, type Place } from './effects.ts';
import { find, withNames } from './find.ts';
import { awkOnlyPrints, jqOnlyFilters, sedOnlyEdits } from './languages.ts';
import { has, type Invocation, valuesOf } from './options.ts';
import { exists, guess, list, pathsOf, topFolders, touch, transfer } from './paths.ts';
import { exportPair } from './variables.ts';

/** What holds for this invocation, in place of what its entry says. */
export interface Refinement {
  does?: Doing;
  operands?: string[];
  descent?: Descent;
  /** With no folder among its operands, it reads standard input and not the folder that it runs in. */
  searchesHere?: false;
  prints?: Arg;
}

type Rule = (invocation: Invocation, place: Place) => Refinement | undefined;

const HANDLED = { operands: ['printed*'] };
const TOKEN: Arg = { kind: 'token', text: '' };

const textsOf = (args: Arg[]): string[] => args.map((arg) => (isCertain(arg) ? arg.text : '*'));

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

const filesOf = (invocation: Invocation): Arg[] =>
  invocation.operands.slice(has(invocation, '-e', '-f', '--regexp', '--file', '--files') ? 0 : 1);

const exclusionOf = ({ optionsEnd: at }: Invocation, style: 'grep' | 'rg'): Descent['exclusion'] =>
  at === undefined ? undefined : { at, style };

const followsWith = (invocation: Invocation, ...options: string[]): Descent['followsLinks'] =>
  has(invocation, ...options) ? 'all' : undefined;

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
  const descent: Descent = {
    names: names.length > 0 ? names : undefined,
    skipsHidden: !takesHidden && globs.length === 0,
    followsLinks: followsWith(invocation, '-L', '--follow'),
    exclusion: exclusionOf(invocation, 'rg'),
  };
  const lists = has(invocation, '-l', '--files-with-matches', '--files');
  return {
    descent,
    operands: has(invocation, '--files') ? ['list*'] : undefined,
    searchesHere: place.input && !lists ? false : undefined,
    prints: lists ? listingOf(filesOf(invocation), descent, place) : undefined,
  };
};

function checkCode(
  pieces: Arg[],
  isHarmless: (code: string) => boolean,
  { name }: Invocation,
  { effects }: Place,
): void {
  const vague = pieces.find((piece) => !isCertain(piece));
  const code = pieces.map(({ text }) => text).join('\n');
  if (vague) effects.note('unclear', vague.text);
  else if (!isHarmless(code)) effects.note('run', `${name} ${code}`);
}

const sed: Rule = (invocation, place) => {
  const { operands } = invocation;
  const inPlace = has(invocation, '-i', '--in-place');
  const suffixes = textsOf(valuesOf(invocation, '-i', '--in-place'));
  // BSD's `-i` takes the suffix of the backup as the next word.
  if (inPlace && /^(\.\w+|)$/.test(operands[0]?.text ?? '-') && !exists(operands[0]?.text || '\0', place)) {
    suffixes.push(...textsOf(operands.splice(0, 1)));
  }
  const given = valuesOf(invocation, '-e', '--expression');
  checkCode(given.length > 0 ? given : operands.slice(0, 1), sedOnlyEdits, invocation, place);
  for (const suffix of suffixes.filter(Boolean)) {
    if (/[*/]/.test(suffix)) place.effects.note('unknown', `sed -i${suffix}`);
    for (const file of filesOf(invocation)) touch({ ...file, text: file.text + suffix }, 'write', place);
  }
  return undefined;
};

const copy: Rule = (invocation, place) => {
  const { name, operands } = invocation;
  const [folder] = valuesOf(invocation, '-t', '--target-directory');
  const sources = folder || operands.length < 2 ? operands : operands.slice(0, -1);
  const target = folder ?? operands[sources.length] ?? literal('.');
  // A link's target starts from the link's own folder, and can be changed through the link.
  const beside = name === 'ln' ? [target.text, dirname(target.text)].flatMap((path) => pathsOf(path, place)) : [];
  for (const source of sources) {
    const descent = { followsLinks: followsWith(invocation, '-L', '--dereference') };
    touch(source, name === 'cp' ? 'read' : 'write', { ...place, cwds: [...place.cwds, ...beside] }, descent);
  }
  if (name === 'mv' && target.text.startsWith('/dev/')) place.effects.note('destroy', `mv to ${target.text}`);
  transfer(sources, target, place);
  return HANDLED;
};

const xargs: Rule = (invocation, place) => {
  const { operands } = invocation;
  const [placeholder] = textsOf(valuesOf(invocation, '-I'));
  const names: Arg = place.input?.kind === 'names' ? place.input : { kind: 'unknown', text: 'the input of xargs' };
  const command = withNames(operands.length > 0 ? operands : [literal('echo')], placeholder ?? '\0', names);
  place.run(placeholder === undefined ? [...command, names] : command, { ...place, input: undefined });
  return HANDLED;
};

const env: Rule = ({ operands }, place) => {
  const start = operands.findIndex((arg) => !exportPair(arg, place));
  if (start === -1) place.effects.note('unknown', 'env, which shows every variable,');
  return { ...HANDLED, prints: start === -1 ? undefined : place.run(operands.slice(start), place) };
};

const shell: Rule = (invocation, place) => {
  const [script, ...rest] = invocation.operands;
  if (has(invocation, '-n')) return { does: 'read', operands: ['read*'] };
  if (!has(invocation, '-c')) return script ? undefined : { does: 'run' };
  if (script && isCertain(script)) place.runScript(script.text, place);
  else place.effects.note('unclear', script?.text ?? '-c');
  for (const arg of rest) guess(arg, place);
  return HANDLED;
};

/** Activating a virtual environment only changes where programs are looked for. */
const source: Rule = ({ operands: [file, ...rest] }) =>
  file && rest.length === 0 && /(^|\/)\.?v?env\/bin\/activate$/.test(file.text)
    ? { does: 'build', operands: ['folder'] }
    : undefined;

/** With nothing to run, an interpreter runs its standard input. */
const interpreter: Rule = (invocation) => {
  const { operands, options } = invocation;
  if (has(invocation, '--test', '--check', '-c', '--run') && invocation.name !== 'python')
    return { does: 'build', operands: ['guess*'] };
  const asksVersion = options.length === 1 && has(invocation, '-V', invocation.name === 'node' ? '-v' : '');
  return operands.length > 0 || asksVersion ? undefined : { does: 'run' };
};

const PYTHON_MODULES =
  /^(pytest|unittest|mypy|ruff|black|isort|flake8|pylint|pyright|coverage|pip|tox|nox|build|venv|py_compile|compileall|json\.tool)$/;

const python: Rule = (invocation, place) => {
  const [module = literal(''), ...rest] = invocation.operands;
  const isDjangoTest = module.text === 'manage.py' && /^(test|check)$/.test(rest[0]?.text ?? '');
  if (isDjangoTest) return { does: 'build', operands: ['guess*'] };
  if (!has(invocation, '-m')) return interpreter(invocation, place);
  if (!PYTHON_MODULES.test(module.text)) return { does: 'run', operands: ['guess*'] };
  const isProgram = !/^(unittest|build|venv|py_compile|compileall|json\.tool)$/.test(module.text);
  place.run([isProgram ? module : literal(`python-m-${module.text}`), ...rest], place);
  return HANDLED;
};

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

const readsOnly =
  (...options: string[]): Rule =>
  (invocation) =>
    has(invocation, ...options) ? { does: 'read' } : undefined;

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

/** Rights are the guard's, so a command that changes them is judged as a write to its folder. */
const permit: Rule = (_, place) => {
  touch(literal('.permit'), 'write', place);
  return undefined;
};

const each = (names: string, rule: Rule): Record<string, Rule> =>
  Object.fromEntries(names.split(',').map((name) => [name, rule]));

export const RULES: Record<string, Rule> = {
  ...each('head,tail,sort,uniq', passesLines),
  ...each('grep,egrep,fgrep', grep),
  ...each('rg,rtk grep', ripgrep),
  ...each('sed,gsed', sed),
  ...each('cp,mv,ln,git mv', copy),
  ...each('sh,bash,zsh,dash', shell),
  ...each('source,.', source),
  ...each('node,tsx,ts-node', interpreter),
  ...each('env,cross-env', env),
  ...each('git branch,git tag', listsOrWrites),
  ...each('nproc,git merge-base', () => ({ prints: TOKEN })),
  ...each(
    'awk,gawk,mawk',
    (invocation, place) => void checkCode(invocation.operands.slice(0, 1), awkOnlyPrints, invocation, place),
  ),
  jq: (invocation, place) => void checkCode(invocation.operands.slice(0, 1), jqOnlyFilters, invocation, place),
  cat: ({ operands, options }, { input }) => ({ prints: operands.length + options.length === 0 ? input : undefined }),
  pwd: (_, { cwds: [cwd, another] }) => ({ prints: cwd && !another ? literal(cwd) : undefined }),
  seq: ({ options }) => ({ prints: options.length === 0 ? TOKEN : undefined }),
  wc: ({ operands }) => ({ prints: operands.length === 0 ? TOKEN : undefined }),
  date: ({ operands }) => (operands.every(({ text }) => text.startsWith('+')) ? undefined : { does: 'unknown' }),
  diff: () => ({ descent: { followsLinks: 'all' } }),
  command: (invocation) => (has(invocation, '-v', '-V') ? { operands: ['text*'] } : undefined),
  set: ({ operands, options }) => (operands.length + options.length === 0 ? { does: 'unknown' } : undefined),
  // With `e`, it shows each process's variables.
  ps: ({ operands }) => (operands.every(({ text }) => /^[aufwx]+$|^\d+$/.test(text)) ? undefined : { does: 'unknown' }),
  chmod: ({ operands: [mode] }) => (/s|^0*[1-7]\d{3}$/.test(mode?.text ?? '') ? { does: 'unknown' } : undefined),
  ...each('mise,mise run,mise r', ({ operands }) =>
    operands.some(({ text }) => text === ':::') ? { does: 'unknown' } : undefined,
  ),
  // Maven's `install` puts the build into the local repository.
  ...each('mvn,mvnw', ({ operands }) => ({
    operands: operands.map(({ text }) => (text === 'install' ? 'text' : 'task')),
  })),
  xargs,
  python,
  permit,
  'git checkout': checkout,
  'git restore': (invocation) =>
    has(invocation, '-S', '--staged') && !has(invocation, '-W', '--worktree')
      ? { does: 'write', operands: ['list*'] }
      : undefined,
  'git rm': (invocation) => (has(invocation, '--cached') ? { operands: ['list*'] } : undefined),
  'git rev-parse': revParse,
  'git diff': gitDiff,
  'git config': gitConfig,
  'git clean': readsOnly('-n', '--dry-run'),
  'git apply': (invocation) =>
    has(invocation, '--check', '--stat') && !has(invocation, '--apply') ? { does: 'read' } : undefined,
  'gh api': ghApi,
};

/** With `-v`, `printf` and `test` evaluate a subscript, which can run a command. */
function printing(args: Arg[], { effects }: Place): undefined {
  const [format] = args;
  if (format && (!isCertain(format) || /^-v|%[^a-z%]*n/.test(format.text)))
    effects.note('unclear', `printf ${format.text}`);
}

function test(args: Arg[], place: Place): undefined {
  for (const [index, arg] of args.entries()) {
    if (arg.text === '-v' || arg.kind === 'unknown') place.effects.note('unclear', arg.text);
    if (/^-[a-hkprsuwxGLNOS]$/.test(args[index - 1]?.text ?? '') && /[/.]/.test(arg.text) && isCertain(arg))
      list(arg, place);
  }
}

/** Programs whose arguments are no list of options and operands. */
export const OWN_SYNTAX: Record<string, (args: Arg[], place: Place) => Arg | undefined> = {
  find,
  test,
  '[': test,
  printf: printing,
  echo: () => undefined,
};
