import { type Fact, invalid } from '@permit/contracts';
import { type Concealer, isDigest } from '../secrets.ts';
import { readScript } from './shell.ts';

/** What an opaque command shows when not even its program is known. */
const NO_PROGRAM = '(script)';

/** Lower-case words, then perhaps a version and an extension: `git`, `python3.12`, `sha256sum`, `run-tests.sh`. */
const NAME = /^(?=.{0,24}$)[A-Z]?[a-z_.+-]*(\d{1,3}([a-z]{1,3}|\.\d{1,2})?(\.[a-z]{1,4})?)?$/;

/** A token or a URL can end up where a program belongs, so only what reads like a program's name stays readable. */
const readsAsProgram = (word: string): boolean =>
  word === '[' || (word !== '' && word.length <= 200 && word.split('/').every((name) => NAME.test(name)));

/** One fact for each command of a chain or pipe. */
export function commandFacts(text: string, { secrets }: Concealer): Fact[] {
  const digest = (word: string): string => secrets.digest('word', word);
  let whole: string | undefined;
  return readScript(text).map(({ words: [program, ...rest], plain }): Fact => {
    const value = program === undefined ? NO_PROGRAM : readsAsProgram(program) ? program : digest(program);
    if (plain) return { kind: 'command', value, ...(rest.length > 0 && { rest: rest.map(digest).join(' ') }) };
    whole ??= digest(text);
    return { kind: 'command', value, rest: whole, opaque: true };
  });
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
