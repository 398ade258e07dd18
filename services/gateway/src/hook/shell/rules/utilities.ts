// The other core utilities.

import { dirname } from 'node:path';
import { type Arg, isCertain, literal, type Place } from '../effects.ts';
import { find } from '../find.ts';
import { awkOnlyPrints, jqOnlyFilters, perlOnlyReplaces, sedOnlyEdits, yqOnlyFilters } from '../languages.ts';
import { has, type Invocation, valuesOf } from '../options.ts';
import { exists, list, pathsOf, touch, transfer } from '../paths.ts';
import { isPublicVariable } from '../variables.ts';
import { each, filesOf, followsWith, HANDLED, type Rule, TOKEN, textsOf } from './rule.ts';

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

/** Only with `-i` does Perl take a file's name for no more than that. A name before `-e` would be a script. */
const perl: Rule = (invocation, place) => {
  const { args, operands } = invocation;
  const code = valuesOf(invocation, '-e');
  const edits = has(invocation, '-p') && has(invocation, '-i') && valuesOf(invocation, '-i').length === 0;
  if (!edits || code.length === 0 || args.at(-operands.length) !== operands[0]) return undefined;
  checkCode(code, perlOnlyReplaces, invocation, place);
  return { does: 'write', operands: ['write*'] };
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
  transfer(sources, target, place, name === 'ln');
  return HANDLED;
};

const chmod: Rule = (invocation) => {
  if (has(invocation, '-w', '-x')) return { operands: ['write-tree*'] };
  const [mode = ''] = textsOf(invocation.operands);
  if (/s|^0*[1-7]\d{3}$/.test(mode)) return { does: 'unknown' };
  // Taking a right from a folder locks away all that lies beneath it.
  return /^([ugoa]*\+[rwxX]+|0?7\d\d)$/.test(mode) ? undefined : { operands: ['text', 'write-tree*'] };
};

/** Unless it checks or writes, it prints each file that it finds, and it expands globs by itself. */
const prettier: Rule = (invocation) => {
  if (has(invocation, '-c', '--check', '-l', '--list-different', '-w', '--write')) return undefined;
  return invocation.operands.some(({ text }) => /[*?[{(]/.test(text)) ? { does: 'unknown' } : { operands: ['tree*'] };
};

/** Rights are the guard's, so a command that changes them is judged as a write to its folder. */
const permit: Rule = (_, place) => {
  touch(literal('.permit'), 'write', place);
  return undefined;
};

export const UTILITIES: Record<string, Rule> = {
  ...each('sed,gsed', sed),
  ...each('cp,mv,ln,git mv', copy),
  ...each('tar,jar,unzip', ({ name, args }) => {
    const [keys = '', archive = ':', extra] = textsOf(args);
    // To tar, a colon names another machine.
    const lists =
      (name === 'unzip' ? /^-l$/ : /^-?[zjJv]*t[zjJv]*f$/).test(keys) &&
      /^[\w.][^:*]*$/.test(archive) &&
      extra === undefined;
    return lists ? { does: 'read', operands: ['guess*'] } : undefined;
  }),
  sysctl: ({ operands: [name] }) =>
    /^hw\.\w*cpu$/.test(name?.text ?? '') ? { does: 'read', prints: TOKEN } : undefined,
  getconf: ({ operands: [name] }) => ({ prints: name?.text === '_NPROCESSORS_ONLN' ? TOKEN : undefined }),
  printenv: ({ operands }) =>
    operands.length > 0 && textsOf(operands).every(isPublicVariable) ? { does: 'read' } : undefined,
  ...each(
    'yq,yq e,yq eval',
    (invocation, place) => void checkCode(invocation.operands.slice(0, 1), yqOnlyFilters, invocation, place),
  ),
  perl,
  nproc: () => ({ prints: TOKEN }),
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
  ps: ({ operands, args }) =>
    operands.every(({ text }) => /^[aufwx]+$|^\d+$/.test(text)) && !args.some(({ text }) => text.includes('env'))
      ? undefined
      : { does: 'unknown' },
  chmod,
  ...each('prettier,oxfmt', prettier),
  ...each('permit,permit-ledger', permit),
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
