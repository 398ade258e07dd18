// Reads a shell script as far as its words are certain. The parser is tolerant, so it is believed only where every
// character of the script is accounted for: as a plain word, a harmless redirection, or what may stand between them.

import { createRequire } from 'node:module';
import type { Command, Redirection, Statement, Word } from 'unbash';

const SHELL_LIMITS = { characters: 32 * 1024, commands: 200, words: 2000 } as const;

interface ShellCommand {
  /** The program first. If the command is not `plain`, the program at most. */
  words: string[];
  /** The shell will run exactly these words. */
  plain: boolean;
}

let parser: typeof import('unbash') | undefined;

const QUOTED = /\\[^\n]|'[^']*'|"(?:[^"\\$`]|\\[^\n]|\$(?="))*"/g;
/** Syntax, a glob, a home folder, or zsh's `=program`. */
const ACTIVE = /[ \t\n'"\\$`*?[()<>|&;]|(^|[=:])~|^#|^=\w/;
const BETWEEN_WORDS = /^([ \t](\\\n)*)*$/;
const BETWEEN_COMMANDS = /^([ \t](\\\n)*|[\n;&|])*$/;
const HARMLESS = /^(2>&1|([12]?>>?|0?<|&>>?)[ \t]*\/dev\/null)$/;
/** With `-v`, these assign to a variable or evaluate its subscript, even a quoted one. */
const EVALUATING = ['printf', 'test', '['];

function isPlain({ text }: Word): boolean {
  const bare = text.replace(QUOTED, '_');
  const hasBraceList = bare.includes('{') && /,|\.\./.test(bare);
  return bare === '[' || (bare !== '' && !ACTIVE.test(bare) && !hasBraceList);
}

function readCommand(script: string, { name, prefix, suffix, pos, end }: Command): ShellCommand {
  if (!name || !isPlain(name) || name.text.includes('=')) return { words: [], plain: false };
  const words = [name.value];
  const unknown = { words: [name.value], plain: false };
  if (prefix.length > 0 || name.pos !== pos) return unknown;

  let last: Word | Redirection = name;
  let ended = false;
  for (const part of suffix) {
    if (!BETWEEN_WORDS.test(script.slice(last.end, part.pos))) return unknown;
    const text = script.slice(part.pos, part.end);
    // A POSIX shell ends the command at `&>`, and would run a later word as a program.
    if (part.type === 'Word' && isPlain(part) && !ended) words.push(part.value);
    else if (part.type === 'Redirect' && HARMLESS.test(text)) ended ||= text.startsWith('&');
    else return unknown;
    last = part;
  }
  const evaluates = EVALUATING.includes(name.value) && words.some((word) => word.startsWith('-v'));
  return last.end === end && !evaluates ? { words, plain: true } : unknown;
}

/** The simple commands of chains and pipes. Whatever else there is shows as text between them. */
const simpleCommands = (node: Statement['command']): Command[] =>
  node.type === 'Command'
    ? [node]
    : node.type === 'AndOr' || node.type === 'Pipeline'
      ? node.commands.flatMap(simpleCommands)
      : [];

/** Each command that a script runs, in order. There is always one, and what is not understood is never plain. */
export function readScript(script: string): ShellCommand[] {
  const unknown: ShellCommand = { words: [], plain: false };
  if (script.length > SHELL_LIMITS.characters || /[^\t\n -~\xa0-\uffff]/.test(script)) return [unknown];
  parser ??= createRequire(import.meta.url)('unbash') as typeof import('unbash');
  const { commands: statements, errors = [] } = parser.parse(script);
  const nodes = statements.flatMap(({ command }) => simpleCommands(command));
  if (errors.length > 0 || nodes.length === 0 || nodes.length > SHELL_LIMITS.commands) return [unknown];

  const commands = nodes.map((node) => readCommand(script, node));
  if (commands.reduce((sum, { words }) => sum + words.length, 0) > SHELL_LIMITS.words) return [unknown];
  const gaps = [...nodes, undefined].map((node, index) => script.slice(nodes[index - 1]?.end ?? 0, node?.pos));
  const accounted = gaps.every((gap) => BETWEEN_COMMANDS.test(gap));
  return accounted || commands.some(({ plain }) => !plain) ? commands : [...commands, unknown];
}
