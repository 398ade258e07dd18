// Turns a word of the shell into the arguments that a program gets.

import type { ParameterExpansionPart, ParsedScript, Word, WordPart } from 'unbash';
import { type Arg, type Effects, isCertain, TooMuch } from './effects.ts';
import { escapeGlob, expandGlob, hasWildcard, unescapeGlob } from './glob.ts';
import { isPublicVariable } from './variables.ts';

const MAX_ALTERNATIVES = 100;

export interface Surroundings {
  effects: Effects;
  cwds: string[];
  home: string;
  variables: Map<string, Arg>;
  /** The word has taken in a variable that holds a glob's match. */
  hasMatch?: boolean;
  /** Reads a nested script, and gives what it prints if that is known. */
  substitute(script: ParsedScript | undefined, source: string): Arg | undefined;
}

/** Globs in which all that was quoted is escaped: one, or one for each choice in braces. Or else what is not certain. */
type Piece = string[] | Arg;

function unclear({ effects }: Surroundings, text: string): Arg {
  effects.note('unclear', text);
  return { kind: 'unknown', text };
}

function variable(name: string, text: string, around: Surroundings): Arg {
  const { variables, cwds, home } = around;
  const assigned = variables.get(name);
  if (assigned?.kind === 'matched') around.hasMatch = true;
  if (assigned) return isCertain(assigned) ? assigned : { ...assigned, text };
  if (name === 'HOME') return { kind: 'expanded', text: home };
  if (name === 'PWD' && cwds.length === 1) return { kind: 'expanded', text: cwds[0] as string };
  if (/^([?$!#]|RANDOM|SECONDS|UID|PIPESTATUS)$/.test(name)) return { kind: 'token', text };
  // Any other may hold a secret, which even `echo` would show.
  return isPublicVariable(name) ? { kind: 'text', text } : unclear(around, text);
}

function parameter(part: ParameterExpansionPart, around: Surroundings): Arg {
  const { parameter: name, prefix, index, operation, text } = part;
  if (prefix || (index && !/^\d+$/.test(index.text))) return unclear(around, text);
  const value = variable(name, text, around);
  if (!operation && (!index || value.kind === 'token')) return value;
  if (index || operation?.type !== 'Remove' || !/^[\w.*/-]+$/.test(operation.operand.text))
    return unclear(around, text);
  const affix = operation.operand.text;
  if (!isCertain(value) || affix.includes('*')) return { kind: 'text', text };
  const [before, after] = operation.operator.startsWith('#') ? [affix, ''] : ['', affix];
  const has = value.text.startsWith(before) && value.text.endsWith(after);
  return has ? { kind: 'expanded', text: value.text.slice(before.length, value.text.length - after.length) } : value;
}

export const isNumber = (arg?: Arg): boolean => arg?.kind === 'token' || /^-?\d+$/.test(arg?.text ?? '');

/** The shell evaluates a variable's text as an expression, which can run a command. So each must hold a number. */
export function arithmetic(expression: string, text: string, around: Surroundings): Arg {
  const names = expression.match(/[A-Za-z_]\w*/g) ?? [];
  const isPlain = /^[\w\s+*/%<>=!&|()-]*$/.test(expression.replace(/\$(?=[A-Za-z_])/g, ''));
  if (!isPlain || !names.every((name) => isNumber(around.variables.get(name)))) return unclear(around, text);
  if (/=|\+\+|--/.test(expression)) for (const name of names) around.variables.set(name, { kind: 'token', text });
  return { kind: 'token', text };
}

function expansion(part: WordPart, around: Surroundings): Arg {
  const { text } = part;
  switch (part.type) {
    case 'SimpleExpansion':
      return variable(text.slice(1), text, around);
    case 'ParameterExpansion':
      return parameter(part, around);
    case 'ArithmeticExpansion':
      return arithmetic(text.replace(/^\$/, ''), text, around);
    case 'CommandExpansion': {
      // `${ a; }` runs in the shell itself, so it could change the folder.
      if (text.startsWith('${')) return unclear(around, text);
      const output = around.substitute(part.script, text) ?? { kind: 'text', text };
      return isCertain(output) ? { kind: 'expanded', text: output.text.replace(/\n+$/, '') } : { ...output, text };
    }
    case 'ProcessSubstitution':
      around.substitute(part.script, text);
      return { kind: 'expanded', text: '/dev/fd/63' };
    default:
      return unclear(around, text);
  }
}

/** The parser is tolerant, so text that it calls plain is checked again. */
const hidesExpansion = (text: string): boolean => /`|\$[\w({[@*?!#~=^]/.test(text.replace(/\\./gs, '_'));

function piecesOf(parts: readonly WordPart[], quoted: boolean, around: Surroundings): Piece[] {
  return parts.flatMap((part, index): Piece[] => {
    const { text } = part;
    switch (part.type) {
      case 'Literal':
        if (hidesExpansion(text)) return [unclear(around, text)];
        return [[quoted ? escapeGlob(part.value) : text.replaceAll('\\\n', '')]];
      case 'SingleQuoted':
        return [[escapeGlob(part.value)]];
      case 'AnsiCQuoted':
        return [/\\[^ntr\\'"]/.test(text) ? { kind: 'text', text } : [escapeGlob(part.value)]];
      case 'DoubleQuoted':
        return piecesOf(part.parts, true, around);
      case 'Glob':
        return [/[$`'"]/.test(text) ? unclear(around, text) : [text]];
      case 'BraceExpansion':
        if (/^\{\d+\.\.\d+\}$/.test(text)) return [{ kind: 'token', text }];
        return [/^\{[\w.*/@+-]*(,[\w.*/@+-]*)+\}$/.test(text) ? text.slice(1, -1).split(',') : unclear(around, text)];
    }
    const value = expansion(part, around);
    // To zsh, `$a:r` and `$a[1]` are parts of `$a`.
    const isModified =
      part.type === 'SimpleExpansion' && /^(:[aAcehlpPqQrsStu&gx]|\[)/.test(parts[index + 1]?.text ?? '');
    if (isModified) return [value.kind === 'token' ? { kind: 'text', text } : unclear(around, text)];
    if (!isCertain(value)) return [value.kind === 'text' && !quoted ? { kind: 'unknown', text } : value];
    return [quoted || !/[\s*?[]/.test(value.text) ? [escapeGlob(value.text)] : { kind: 'unknown', text }];
  });
}

function matchesOf(pattern: string, kind: Arg['kind'], { cwds, effects }: Surroundings): Arg[] {
  if (effects.isOverdue) throw new TooMuch();
  const text = unescapeGlob(pattern);
  if (!hasWildcard(pattern)) return [{ kind, text }];
  const found = cwds.map((cwd) => expandGlob(pattern, cwd));
  if (found.includes(undefined)) return [{ kind: 'unknown', text }];
  const paths = [...new Set(found.flat() as string[])];
  return (paths.length > 0 ? paths : [text]).map((path) => ({ kind: 'matched', text: path }));
}

function uncertain(pieces: Piece[], text: string): Arg {
  const vague = pieces.filter((piece): piece is Arg => !Array.isArray(piece));
  const fixed = pieces.filter((piece) => Array.isArray(piece));
  if (pieces.length === 1) return { ...(vague[0] as Arg), text };
  if (vague.some(({ kind }) => kind === 'unknown' || kind === 'names')) return { kind: 'unknown', text };
  if (fixed.some((choices) => choices.length > 1 || choices.some(hasWildcard))) return { kind: 'unknown', text };
  // `make -j$(nproc)`, for which any number will do.
  if (vague.every(({ kind }) => kind === 'token') && /^(-j|--jobs=|--parallel=)$/.test(fixed.join(''))) {
    return { kind: 'expanded', text: `${fixed.join('')}1` };
  }
  const isToken = vague.every(({ kind }) => kind === 'token') && /^(?!-)[\w.,~^ =-]*$/.test(fixed.join(''));
  return { kind: isToken ? 'token' : 'text', text };
}

/** With `whole`, as in an assignment, the word is neither split nor matched against files. */
export function expandWord(word: Word, around: Surroundings, whole = false): Arg[] {
  const { text, value, pos, end } = word;
  const parts = word.parts ?? [{ type: 'Literal', text, value, pos, end }];
  // Another's home folder, and zsh's `=program`.
  if (/^(~[^/]|=\w)/.test(text)) return [unclear(around, text)];
  const pieces = piecesOf(parts, whole, around);
  if (!pieces.every((piece) => Array.isArray(piece))) return [uncertain(pieces, text)];

  let patterns = [''];
  for (const choices of pieces) {
    if (patterns.length * choices.length > MAX_ALTERNATIVES) return [unclear(around, text)];
    patterns = patterns.flatMap((start) => choices.map((choice) => start + choice));
  }
  if (text.startsWith('~')) patterns = patterns.map((pattern) => escapeGlob(around.home) + pattern.slice(1));
  const isTyped = patterns.length === 1 && unescapeGlob(patterns[0] as string) === value;
  const kind = around.hasMatch ? 'matched' : isTyped ? 'literal' : 'expanded';
  if (whole) return [patterns.length === 1 ? { kind, text: unescapeGlob(patterns.join('')) } : { kind: 'text', text }];
  // An empty word that has no quotes in it is no argument.
  const kept = patterns.filter((pattern) => pattern !== '' || /^['"]|['"]$/.test(text));
  return kept.flatMap((pattern) => matchesOf(pattern, kind, around));
}

/** The text of a here-document whose delimiter is not quoted. */
export function expandText(parts: readonly WordPart[], text: string, around: Surroundings): Arg {
  const pieces = piecesOf(parts, true, around);
  const isKnown = pieces.every((piece) => Array.isArray(piece));
  return isKnown ? { kind: 'expanded', text: unescapeGlob(pieces.join('')) } : { kind: 'text', text };
}
