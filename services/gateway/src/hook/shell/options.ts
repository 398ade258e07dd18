// Splits a command's arguments into subcommands, options and operands, by its entry in the table.

import { type Arg, isCertain } from './effects.ts';
import { type Entry, HANDS_OVER, type Option, optionsOf, type Table } from './table.ts';

export interface Given {
  /** As the table spells it. */
  name: string;
  option: Option;
  values: Arg[];
}

export interface Invocation {
  /** The program and its subcommands. */
  name: string;
  entry: Entry;
  /** All that follows the last subcommand. */
  args: Arg[];
  options: Given[];
  operands: Arg[];
  /** How many operands stand before `--`. */
  beforeDashes: number;
  /** Words that look like options, and that the entry does not have. */
  strange: Arg[];
  /** Where one more option could be put into the line. */
  optionsEnd?: number;
}

const FLAG: Option = { values: [] };

/** The options in one word, each with the value that is attached to it. */
function optionsIn(word: string, options: Map<string, Option>): [string, Option, string?][] | undefined {
  const [, name = '', attached] = /^([^=]*)(?:=(.*))?$/s.exec(word) ?? [];
  const isLong = name.startsWith('--');
  const long = isLong ? options.get(name) : undefined;
  if (long) return [[name, long, attached]];
  // Go's programs, for one, take `-name` and `--name` alike, and never join letters.
  const joinsLetters = ![...options.keys()].some((key) => /^-[^-][^*]/.test(key) && key !== '-NUM');
  const spelled = options.has(name) || joinsLetters ? name : name.replace(/^--/, '-');
  const exact = options.get(spelled);
  if (exact && (isLong || !joinsLetters || attached === undefined)) return [[spelled, exact, attached]];
  if (options.has('-NUM') && /^-\d+$/.test(word)) return [['-NUM', FLAG]];

  const negated = options.get(name.replace(/^--no-/, '--'));
  if (name === '--help' || (negated && !negated.does && !negated.operands)) return [[name, FLAG]];
  const whole = spelled + word.slice(name.length);
  const [prefix] = [...options.keys()]
    .filter((key) => key.length > 1 && key.endsWith('*') && whole.startsWith(key.slice(0, -1)))
    .sort((one, other) => other.length - one.length);
  if (prefix) {
    const [option, rest] = [options.get(prefix) as Option, whole.slice(prefix.length - 1)];
    if (option.values.length > 0) return [[prefix, option, rest || undefined]];
    // What follows `=` may be a file, as in `-fsanitize-ignorelist=FILE`.
    return rest.includes('/') ? undefined : [[prefix, option, attached]];
  }
  if (isLong || !joinsLetters) return undefined;

  const found: [string, Option, string?][] = [];
  for (let at = 1; at < word.length; at++) {
    const [letter, rest] = [`-${word[at]}`, word.slice(at + 1)];
    const option = options.get(letter);
    if (!option) return undefined;
    if (option.values.length > 0 || option.attached) return [...found, [letter, option, rest || undefined]];
    found.push([letter, option]);
  }
  return found;
}

/** Precondition: the table has the program. */
export function readInvocation(program: Arg, args: Arg[], table: Table): Invocation {
  const entry = table.get(program.text) as Entry;
  const invocation: Invocation = {
    name: program.text,
    entry,
    args,
    options: [],
    operands: [],
    beforeDashes: Infinity,
    strange: [],
    optionsEnd: program.end,
  };
  const { operands } = invocation;
  let options = optionsOf(entry);
  let ended = false;
  const ahead = [...args];
  for (let arg = ahead.shift(); arg; arg = ahead.shift()) {
    const word = isCertain(arg) ? arg.text : '';
    if (!ended && word === '--') {
      ended = true;
      invocation.beforeDashes = operands.length;
    } else if (invocation.name === 'cargo' && /^\+(stable|beta|nightly[\d-]*|1\.[\d.]+)$/.test(word)) {
      // It picks the toolchain.
    } else if (!ended && /^-./s.test(word)) {
      const found = optionsIn(word, options);
      if (!found) invocation.strange.push(arg);
      invocation.optionsEnd = arg.end;
      for (const [name, option, attached] of found ?? []) {
        const values: Arg[] = attached === undefined ? [] : [{ ...arg, text: attached }];
        const further = ahead.splice(0, Math.max(option.values.length - values.length, 0));
        if (values.length + further.length < option.values.length) invocation.strange.push(arg);
        invocation.options.push({ name, option, values: [...values, ...further] });
        invocation.optionsEnd = (further.at(-1) ?? arg).end;
      }
    } else {
      const subcommand = operands.length === 0 && !ended ? table.get(`${invocation.name} ${word}`) : undefined;
      if (subcommand) {
        // Git's own options stand before the subcommand only, and their letters mean other things after it.
        options = new Map([...(invocation.name === 'git' ? [] : options), ...optionsOf(subcommand)]);
        const name = `${invocation.name} ${word}`;
        Object.assign(invocation, { name, entry: subcommand, args: [...ahead], optionsEnd: arg.end });
      } else {
        ended ||= HANDS_OVER.includes(invocation.entry.operands[operands.length] ?? '');
        operands.push(arg);
      }
    }
  }
  return invocation;
}

export const valuesOf = ({ options }: Invocation, ...names: string[]): Arg[] =>
  options.filter(({ name }) => names.includes(name)).flatMap(({ values }) => values);

export const has = ({ options }: Invocation, ...names: string[]): boolean =>
  options.some(({ name }) => names.includes(name));
