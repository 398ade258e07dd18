// The table of programs. docs/reference/programs.md describes an entry.

import { DOINGS, type Doing, invalid, isRecord } from '@permit/contracts';
import { BUILD_TOOLS } from './table/build-tools.ts';
import { GIT } from './table/git.ts';
import { GO_AND_RUST } from './table/go-rust.ts';
import { JAVASCRIPT } from './table/javascript.ts';
import { PYTHON } from './table/python.ts';
import { UTILITIES } from './table/utilities.ts';
import { PLAIN_VALUES, TASK_NAMES } from './table/values.ts';

/** From an operand of such a role on, the words are another program's. */
export const HANDS_OVER = [
  'command',
  'package-command',
  'script',
  'task-then-args',
  'task-or-command',
  'python',
  'go-tool',
];

/** What a word can be to a program. */
const ROLES = [
  ...['text', 'printed', 'pattern', 'patterns', 'read', 'write', 'list', 'tree', 'write-tree', 'remove', 'remove-tree'],
  ...[
    'folder',
    'guess',
    'revision',
    'task',
    'package',
    'makefile',
    'report',
    'requirements',
    ...HANDS_OVER,
    ...Object.keys(PLAIN_VALUES),
    ...Object.keys(TASK_NAMES),
  ],
];

export interface Option {
  /** The role of each value that it takes. */
  values: string[];
  /** It may have a value, but only in the same word. */
  attached?: boolean;
  /** The role that it gives to the repeated operand. */
  operands?: string;
  does?: Doing;
}

export interface Entry {
  does: Doing;
  /** A role for each operand. The one that ends in `*` takes any number. */
  operands: string[];
  options: string;
  /** It comes from a package of npm, so `npx` may start it. */
  packaged?: boolean;
}

const wordsOf = (text: string): string[] => text.split(/\s+/).filter(Boolean);

const OPTION = /^(?:-\[(\w+)\]|([^=?:!]+))(=[\w,-]*)?(\?)?(?::([\w-]+))?(?:!(\w+))?$/;

export function optionsOf({ options }: Entry): Map<string, Option> {
  const parsed = wordsOf(options).flatMap((word): [string, Option][] => {
    const [, letters, name = '', values, attached, operands, does] = OPTION.exec(word) ?? [];
    const option: Option = {
      values: values === undefined ? [] : (values.slice(1) || 'text').split(','),
      attached: attached !== undefined,
      operands,
      does: does as Doing | undefined,
    };
    const names = letters ? [...letters].map((letter) => `-${letter}`) : [/^[-*]/.test(name) ? name : `--${name}`];
    return names.map((one) => [one, option]);
  });
  return new Map(parsed);
}

/** `npm,pnpm i,install` is four commands. */
const namesOf = (text: string): string[] =>
  wordsOf(text).reduce(
    (starts, choices) => starts.flatMap((start) => choices.split(',').map((word) => `${start} ${word}`.trim())),
    [''],
  );

export function checkEntry(name: string, entry: Entry): void {
  const options = [...optionsOf(entry).values()];
  const roles = [...entry.operands, ...options.flatMap(({ values, operands }) => [...values, operands ?? 'text'])];
  const role = roles.find((one) => !ROLES.includes(one.replace(/\*$/, '')));
  if (role !== undefined) throw invalid(`has the role ${role}, which is none of: ${ROLES.join(', ')}`, name);
  const doing = [entry.does, ...options.flatMap(({ does }) => does ?? [])].find((one) => !DOINGS.includes(one));
  if (doing !== undefined) throw invalid(`does ${doing}, which is none of: ${DOINGS.join(', ')}`, name);
  const word = wordsOf(entry.options).find((one) => !OPTION.test(one));
  if (word !== undefined) throw invalid(`has the option ${word}, which should read like -v or --output=write`, name);
}

/** The entries of a policy file's `programs`. */
function readEntries(programs: unknown): [string, Entry][] {
  if (!isRecord(programs)) throw invalid('must map each program to {does, operands, options}');
  return Object.entries(programs).flatMap(([names, given]) => {
    const { does, operands = '', options = '', ...rest } = isRecord(given) ? given : {};
    if (!does || typeof operands !== 'string' || typeof options !== 'string' || Object.keys(rest).length > 0) {
      throw invalid('must have does, and may have operands and options, each as one line of text', names);
    }
    const entry = { does: does as Doing, operands: wordsOf(operands), options, packaged: true };
    checkEntry(names, entry);
    return namesOf(names).map((name): [string, Entry] => [name, entry]);
  });
}

/** Each line is `names | does | operands | options`, and an indented line goes on with the options. */
const SOURCES = [UTILITIES, GIT, JAVASCRIPT, PYTHON, GO_AND_RUST, BUILD_TOOLS];

function entriesIn(source: string, program: string): [string, Entry][] {
  const name = program.replace(/[^\w-]/g, '\\$&');
  const lines = source.includes(program) ? source.match(new RegExp(`^(?:\\S+,)?${name}[, ].*(?:\\n .*)*`, 'gm')) : [];
  return (lines ?? []).flatMap((line) => {
    const [names = '', does = '', operands = '', options = ''] = line.split('|');
    const entry = { does: does.trim() as Doing, operands: wordsOf(operands), options, packaged: source === JAVASCRIPT };
    return namesOf(names).map((one): [string, Entry] => [one, entry]);
  });
}

/** The hook starts afresh for each command line, so a program's lines are read only when it is looked up. */
export class Table {
  readonly #added: [string, Entry][];
  readonly #programs = new Map<string, Map<string, Entry>>();

  /** `programs` is a policy file's. */
  constructor(programs: unknown = {}) {
    this.#added = readEntries(programs);
  }

  /** A program, or a program and its subcommands. */
  get(name: string): Entry | undefined {
    const [program = ''] = name.split(' ', 1);
    if (!this.#programs.has(program) && /^[!-~]{1,100}$/.test(program))
      this.#programs.set(program, this.#read(program));
    return this.#programs.get(program)?.get(name);
  }

  #read(program: string): Map<string, Entry> {
    const entries = new Map([...SOURCES.flatMap((source) => entriesIn(source, program)), ...this.#added]);
    // A subcommand implies its parents, which by themselves are not understood.
    for (const [name, { packaged }] of entries) {
      const parent = name.slice(0, Math.max(name.lastIndexOf(' '), 0));
      if (parent && !entries.has(parent)) entries.set(parent, { does: 'unknown', operands: [], options: '', packaged });
    }
    return entries;
  }
}

export const bundledEntries = (): Map<string, Entry> =>
  new Map(
    SOURCES.flatMap((source) =>
      namesOf(source.match(/^\S+/gm)?.join() ?? '').flatMap((program) => entriesIn(source, program)),
    ),
  );
