import { type CommandEffects, type Fact, invalid } from '@permit/contracts';
import { showTarget } from '@permit/core';
import { type Concealer, isDigest, type Secrets, type VaultText } from '../secrets.ts';
import { readScript } from './shell.ts';
import { absolutePath } from './targets.ts';

/** What an opaque command shows when not even its program is known. */
const NO_PROGRAM = '(script)';

/** Lower-case words, then perhaps a version and an extension: `git`, `python3.12`, `sha256sum`, `run-tests.sh`. */
const NAME = /^(?=.{0,24}$)[A-Z]?[a-z_.+-]*(\d{1,3}([a-z]{1,3}|\.\d{1,2})?(\.[a-z]{1,4})?)?$/;

/** A token or a URL can end up where a program belongs, so only what reads like a program's name stays readable. */
const readsAsProgram = (word: string): boolean =>
  word === '[' || (word !== '' && word.length <= 200 && word.split('/').every((name) => NAME.test(name)));

function spell([program, ...rest]: string[], { secrets }: Concealer): string[] {
  const digest = (word: string): string => secrets.digest('word', word);
  return [
    program === undefined ? NO_PROGRAM : readsAsProgram(program) ? program : digest(program),
    ...rest.map(digest),
  ];
}

/** One fact for each command of a chain or pipe. */
export function commandFacts(text: string, concealer: Concealer): Fact[] {
  let whole: string | undefined;
  return readScript(text).map(({ words, plain }): Fact => {
    const [value = '', ...rest] = spell(words, concealer);
    if (plain) return { kind: 'command', value, ...(rest.length > 0 && { rest: rest.join(' ') }) };
    whole ??= concealer.secrets.digest('word', text);
    return { kind: 'command', value, rest: whole, opaque: true };
  });
}

/** Each word of a command line under its digest, quoted unless it plainly is one word. */
export const commandWords = (text: string, secrets: Secrets): VaultText[] =>
  readScript(text)
    .flatMap(({ words }) => words)
    .map((word) => [secrets.digest('word', word), /^[^\s'"\\]+$/.test(word) ? word : JSON.stringify(word)]);

/**
 * The facts of a call whose executor has read its command line. They begin with one for each of its commands. Unless
 * the ledger's own reading found the same plain words, those are `derived`, and a card without `programs` covers none.
 */
export function withEffects(items: Fact[], { commands, paths }: CommandEffects, concealer: Concealer): Fact[] {
  const own = items.filter(({ kind }) => kind === 'command');
  const arg = own[0]?.arg;
  if (arg === undefined || own.some((fact) => fact.arg !== arg))
    throw invalid('is only for a call with one command line');
  const found = commands.map(({ words, more, does, runs }): Fact => {
    const [value = '', ...rest] = [...spell(words, concealer), ...(more ? ['?'] : [])];
    return {
      arg,
      does,
      kind: 'command',
      opaque: does.includes('unclear') || undefined,
      rest: rest.join(' ') || undefined,
      runs: runs?.map((run) => spell(run, concealer).join(' ')),
      value,
    };
  });
  const wordsOf = (facts: Fact[]): string => [...new Set(facts.map(showTarget))].join('\n');
  const isPlain = !own.some(({ opaque }) => opaque) && wordsOf(own) === wordsOf(found);
  return [
    // The ledger knows the words of a plain line, whatever the executor could not tell of their meaning.
    ...found.map((fact): Fact => (isPlain ? { ...fact, opaque: undefined } : { ...fact, derived: true })),
    ...paths.map(
      ({ path, effect, tree }): Fact => ({ effect, kind: tree ? 'tree' : 'path', value: absolutePath(path) }),
    ),
    ...items.filter(({ kind }) => kind !== 'command'),
  ];
}

/** A pattern is read by the same parser as a command, so quoting means the same in both. */
export function commandPattern(text: string, concealer: Concealer): string {
  const trimmed = text.trim();
  if (/^[*\s]+$/.test(trimmed)) throw invalid('covers everything. Name what is needed, as in "npm test *"');
  const open = /\s\*$/.test(trimmed);
  const fixed = open ? trimmed.slice(0, -1) : trimmed;
  const [command, another] = readScript(fixed);
  if (another) throw invalid('must be one command. List each command of a chain or pipe by itself');
  if (!command?.plain) {
    throw invalid(
      'must be plain words, as in "git status". Only the last word may be "*", for any further words. Quote any other special character',
    );
  }
  const words = command.words.map((word, index) =>
    isDigest(word) || (index === 0 && readsAsProgram(word)) ? word : concealer.keep('word', word),
  );
  return [...words, ...(open ? ['*'] : [])].join(' ');
}
