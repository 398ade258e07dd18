// Judges one command by its entry in the table.

import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { realPath } from '@permit/client';
import { type Doing, own } from '@permit/contracts';
import { isTracked } from '../git.ts';
import { type Arg, type Descent, isCertain, literal, type Place } from './effects.ts';
import { type Invocation, readInvocation } from './options.ts';
import { exists, guess, list, pathsOf, remove, revision, touch } from './paths.ts';
import { GIT } from './rules/git.ts';
import { noteGitReach } from './rules/git-contents.ts';
import type { Refinement } from './rules/rule.ts';
import { RUNNERS } from './rules/runners.ts';
import { SEARCHES } from './rules/searches.ts';
import { TASK_RUNNERS } from './rules/task-runners.ts';
import { OWN_SYNTAX, UTILITIES } from './rules/utilities.ts';
import { PLAIN_VALUES, TASK_NAMES } from './table/values.ts';
import { HANDS_OVER, type Table } from './table.ts';
import { isRoutine, runTask } from './tasks.ts';

const RULES = { ...UTILITIES, ...SEARCHES, ...RUNNERS, ...TASK_RUNNERS, ...GIT };

/** A program in one of these is taken for the one that the table has under its name. */
const SYSTEM_FOLDER = /^(\/usr(\/local(\/go)?)?|\/opt\/homebrew)?\/bin$/;
const PROJECT_FOLDER = /(^|\/)(node_modules\/\.bin|\.?v?env\/bin)$/;
const VERSIONED = /(?<=^(python|pip))[\d.]+$|(?<=^(gcc|g\+\+|clang(\+\+|-format|-tidy)?))-\d+$/;

/** The table's name for a program, if it has one. */
function nameOf(program: Arg, place: Place, table: Table): string | undefined {
  const name = basename(program.text).replace(VERSIONED, '');
  const folder = dirname(program.text);
  if (!table.get(name) || name.includes(' ')) return undefined;
  if (!program.text.includes('/') || SYSTEM_FOLDER.test(folder)) return name;
  if (!PROJECT_FOLDER.test(folder) && name !== 'gradlew' && name !== 'mvnw') return undefined;
  place.effects.note('build', program.text);
  touch({ ...program, text: folder }, 'read', place);
  return name;
}

/** Whether it starts as an ELF or a Mach-O file does. */
function isCompiled(path: string): boolean {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
  const [descriptor, start] = [openSync(path, 'r'), Buffer.alloc(4)];
  readSync(descriptor, start);
  closeSync(descriptor);
  return ['7f454c46', 'cffaedfe'].includes(start.toString('hex'));
}

/** A file of code. One that git tracks, or that a compiler has made, is judged by its name, as a task is. */
function runFile(file: Arg, args: Arg[], place: Place): void {
  const paths = isCertain(file) ? pathsOf(file.text, place) : [];
  const name = basename(file.text)
    .replace(/\.\w+$/, '')
    .replaceAll('.', '-');
  const isOwn = isRoutine(name) && paths.length > 0 && paths.every((path) => isCompiled(path) || isTracked(path));
  place.effects.note(isOwn ? 'build' : 'run', file.text);
  if (paths.some((path) => realPath(path).startsWith(`${import.meta.dirname}/`)))
    place.run([literal('permit'), ...args], place);
  for (const arg of [file, ...args]) guess(arg, place);
}

/** The role of each of `count` operands. One that has none is not understood. */
function rolesOf(declared: string[], count: number): (string | undefined)[] {
  const repeated = declared.findIndex((role) => role.endsWith('*'));
  const extra = Math.max(count - declared.length + 1, 0);
  return declared.flatMap((role, index) => (index === repeated ? Array(extra).fill(role.slice(0, -1)) : [role]));
}

type Judge = (arg: Arg, place: Place, descent: Descent) => void;

const read: Judge = (arg, place) => touch(arg, 'read', place);

/** Further words would shift the rest. */
const text: Judge = (arg, { effects }) => {
  if (arg.kind === 'unknown' || arg.kind === 'names') effects.note('unclear', arg.text);
};

const JUDGES: Record<string, Judge> = {
  printed: () => {},
  text,
  pattern: text,
  read,
  patterns: read,
  folder: read,
  list,
  task: (arg, place) => runTask(arg, place),
  write: (arg, place) => touch(arg, 'write', place),
  tree: (arg, place, descent) => touch(arg, 'read', place, descent),
  'write-tree': (arg, place, descent) => touch(arg, 'write', place, descent),
  remove: (arg, place) => remove(arg, place, false),
  'remove-tree': (arg, place) => remove(arg, place, true),
  // As the value of an option, such as git's `-L1,5:FILE`.
  revision: (arg, place) => touch({ ...arg, text: arg.text.replace(/.*:/s, '') }, 'read', place),
  makefile(arg, place) {
    if (!pathsOf(arg.text, place).every(isTracked)) place.effects.note('run', arg.text);
    touch(arg, 'read', place);
  },
  // `KIND` or `KIND:FILE`.
  report(arg, place) {
    if (!isCertain(arg) || arg.text.includes(':'))
      touch({ ...arg, text: arg.text.replace(/^[^:]*:/, '') }, 'write', place);
  },
  requirements(arg, place) {
    // What comes through a pipe is nothing that the project declares.
    if (/^-$|^\/dev\//.test(arg.text)) place.effects.note('install', arg.text);
    touch(arg, 'read', place);
  },
  package(arg, place) {
    // The project itself, perhaps with extras, is what it declares.
    if (!/^\.\/?(\[[\w,-]+\])?$/.test(arg.text)) place.effects.note('install', arg.text);
    guess(arg, place);
  },
};

function judgeWord(role: string, arg: Arg, place: Place, descent: Descent = {}): void {
  const plain = own(PLAIN_VALUES, role);
  if (Object.hasOwn(TASK_NAMES, role)) runTask(arg, place, role);
  else if (!plain) (own(JUDGES, role) ?? guess)(arg, place, descent);
  else if (!isCertain(arg) || !plain().test(arg.text)) place.effects.note('run', arg.text);
}

/** Judges the words that go to another program. */
function handOver(role: string, [first, ...rest]: [Arg, ...Arg[]], place: Place, table: Table): Arg | undefined {
  // A name such as `cat` is not the system's program here, but whatever package has that name.
  const isTool = table.get(first.text)?.packaged || /^permit(-ledger)?$/.test(first.text);
  if (role === 'python')
    return place.run([literal('python'), ...(exists(first.text, place) ? [] : [literal('-m')]), first, ...rest], place);
  // Go runs only a tool that `go.mod` declares.
  const isGoTool = role === 'go-tool' && table.get(first.text) !== undefined;
  if (role === 'command' || isGoTool || (isTool && (role === 'package-command' || role === 'task-then-args'))) {
    return place.run([first, ...rest], place);
  }
  if (role === 'task-or-command') {
    // Hatch takes `ENVIRONMENT:COMMAND`.
    const name = first.text.replace(/^[\w.-]+:/, '');
    if (name !== 'test' && (table.get(name) || !isRoutine(name)))
      return place.run([{ ...first, text: name }, ...rest], place);
  }
  if (role === 'script' || (role === 'task-then-args' && /\.\w+$/.test(first.text)))
    return void runFile(first, rest, place);
  if (role.startsWith('task-')) runTask(first, place);
  else place.effects.note('run', first.text);
  for (const arg of rest) guess(arg, place);
  return undefined;
}

function judgeOptions({ name, options, strange, entry }: Invocation, outer: Place): Place {
  let place = outer;
  for (const { name: spelled, option, values } of options) {
    if (option.does) place.effects.note(option.does, `${name} ${spelled}`);
    for (const folder of option.values[0] === 'folder' ? values : []) {
      touch(folder, 'read', place);
      place = { ...place, cwds: pathsOf(folder.text, place) };
    }
  }
  for (const { option, values } of options) {
    for (const [index, value] of values.entries()) {
      // A value that the table does not speak of may be a path.
      const role = option.values[index] ?? (option.attached ? 'text' : 'guess');
      if (role !== 'folder') judgeWord(role, value, place);
    }
  }
  for (const arg of strange) {
    if (!/(^|\s)\*(\s|$)/.test(entry.options)) place.effects.note('unknown', `${name} ${arg.text}`);
    guess(arg, place);
  }
  return place;
}

function declaredRoles({ entry, options }: Invocation, { operands }: Refinement): string[] {
  const changed = options.findLast(({ option }) => option.operands)?.option.operands;
  const hasPattern = options.some(({ option }) => option.values[0]?.startsWith('pattern'));
  return (operands ?? entry.operands)
    .filter((role) => role !== 'pattern' || !hasPattern)
    .map((role) => (changed && !operands && role.endsWith('*') ? `${changed}*` : role));
}

/** These act on the folder that they run in, whatever their operands. */
const actsOnFolder = (name: string, doing: Doing): boolean =>
  /^(git|gh)\b/.test(name) || (doing !== 'read' && doing !== 'write');

function judgeInvocation(invocation: Invocation, outer: Place, table: Table): Arg | undefined {
  const { name, entry, operands, beforeDashes } = invocation;
  const place = judgeOptions(invocation, outer);
  const { effects } = place;
  effects.noteRun([...name.split(' ').map(literal), ...invocation.args]);
  const refinement = own(RULES, name)?.(invocation, place) ?? {};
  const doing = refinement.does ?? entry.does;
  const declared = declaredRoles(invocation, refinement);
  const roles = rolesOf(declared, operands.length);
  const sub = doing === 'unknown' && declared.length === 0 ? operands[0] : undefined;
  effects.note(doing, sub ? `${name} ${sub.text}` : name);
  if (actsOnFolder(name, doing)) touch(literal('.'), 'read', place);
  if (name.startsWith('git ') && !declared.includes('tree*')) noteGitReach(invocation, place);

  const repeated = declared.find((role) => role.endsWith('*'))?.slice(0, -1);
  const isFromHere = repeated === 'list' || (repeated === 'tree' && refinement.searchesHere !== false);
  if (isFromHere && !roles.slice(0, operands.length).includes(repeated))
    judgeWord(repeated, literal('.'), place, refinement.descent);
  for (const [index, arg] of operands.entries()) {
    const role = roles[index];
    if (role !== undefined && HANDS_OVER.includes(role))
      return handOver(role, [arg, ...operands.slice(index + 1)], place, table);
    if (role === undefined) effects.note('unknown', `${name} ${arg.text}`);
    // It could turn out to be an option. To a compiler, `@FILE` is a file of options.
    const hidesOptions = arg.kind === 'text' || (role === 'guess' && /^@[^/]+$|^@\.*\//.test(arg.text));
    if (hidesOptions && index < beforeDashes && role !== 'printed') effects.note('unclear', arg.text);
    if (role === 'revision') revision(arg, place, index >= beforeDashes);
    else judgeWord(role ?? 'guess', arg, place, refinement.descent);
  }
  return refinement.prints;
}

/** Notes what a command does and touches. Gives what it prints, if that is known. */
export function judgeProgram([program, ...args]: Arg[], place: Place, table: Table): Arg | undefined {
  const { effects } = place;
  if (!program) return undefined;
  const name = isCertain(program) ? nameOf(program, place, table) : undefined;
  if (name === undefined) {
    effects.noteRun([program, ...args]);
    if (isCertain(program) && program.text.includes('/') && exists(program.text, place))
      return void runFile(program, args, place);
    effects.note(isCertain(program) ? 'unknown' : 'unclear', program.text);
    // A file of variables goes to the program, and is not shown. The person who is asked may allow that.
    const isShown = (arg: Arg, index: number): boolean =>
      ![arg, args[index - 1]].some((one) => one?.text.startsWith('--env-file'));
    for (const arg of args.filter(isShown)) guess(arg, place);
    return undefined;
  }
  const flag = /^(npm|cargo|pip|uv)$/.test(name) ? /^(-[vV]|--version|--help)$/ : /^--(version|help)$/;
  const asksAboutItself = args.length === 1 && flag.test(args[0]?.text ?? '');
  if (asksAboutItself && table.get(name)?.does !== 'destroy') return void effects.note('read', name);
  const syntax = own(OWN_SYNTAX, name);
  if (syntax) effects.note('read', name);
  return syntax
    ? syntax(args, place)
    : judgeInvocation(readInvocation({ ...program, text: name }, args, table), place, table);
}
