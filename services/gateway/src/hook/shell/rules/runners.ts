// Programs that run another command, or code.

import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { type Arg, isCertain, literal } from '../effects.ts';
import { withNames } from '../find.ts';
import { has, type Invocation, valuesOf } from '../options.ts';
import { guess } from '../paths.ts';
import { exportPair } from '../variables.ts';
import { each, HANDLED, type Rule, textsOf } from './rule.ts';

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

const isInstalled = (program: string, folder: string): boolean =>
  existsSync(`${folder}/node_modules/.bin/${program}`) || (folder !== '/' && isInstalled(program, dirname(folder)));

/** Where the project lacks a program, these fetch whichever package has its name. */
const packageRunner: Rule = (invocation, { cwds, effects }) => {
  const [program] = textsOf(invocation.operands);
  if (program === undefined || cwds.every((cwd) => isInstalled(program, resolve(cwd)))) return undefined;
  if (has(invocation, '-y', '--yes')) return { does: 'install' };
  if (has(invocation, '--no', '--no-install')) return undefined;
  const option = invocation.name.startsWith('npm') ? '--no' : '--no-install';
  effects.noteDownload({ program, option, at: invocation.optionsEnd });
  return undefined;
};

const PYTHON_PROGRAMS =
  /^(pytest|mypy|ruff|black|isort|flake8|pylint|pyflakes|pycodestyle|bandit|pyright|coverage|pip|tox|nox|twine|poetry|hatch|uv)$/;
const PYTHON_MODULES = /^(unittest|doctest|build|venv|py_compile|compileall|json\.tool)$/;

/** The name that the table has for what Python is told to run. */
function nameInTable(invocation: Invocation): string | undefined {
  const [first = '', second = ''] = textsOf(invocation.operands);
  if (has(invocation, '-m'))
    return PYTHON_PROGRAMS.test(first) ? first : PYTHON_MODULES.test(first) ? `python-m-${first}` : undefined;
  if (first === 'setup.py') return 'python-setup';
  return first === 'manage.py' && /^(test|check|makemigrations)$/.test(second) ? 'django-admin' : undefined;
}

const python: Rule = (invocation, place) => {
  const name = nameInTable(invocation);
  if (!name) return has(invocation, '-m') ? { does: 'run', operands: ['guess*'] } : interpreter(invocation, place);
  place.run([literal(name), ...invocation.operands.slice(1)], place);
  return HANDLED;
};

export const RUNNERS: Record<string, Rule> = {
  ...each('sh,bash,zsh,dash', shell),
  ...each('source,.', source),
  ...each('node,tsx,ts-node', interpreter),
  ...each('npx,bunx,bun x,npm exec,npm x', packageRunner),
  ...each('env,cross-env', env),
  'uv run': (invocation, place) => {
    if (!has(invocation, '-m', '--module')) return undefined;
    place.run([literal('python'), literal('-m'), ...invocation.operands], place);
    return HANDLED;
  },
  xargs,
  python,
};
