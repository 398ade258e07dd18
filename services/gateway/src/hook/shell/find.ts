// `find` and `xargs`, whose arguments hold other commands.

import { type Arg, isCertain, type Listing, literal, type Place } from './effects.ts';
import { list, remove, touch } from './paths.ts';

const WITH_VALUE =
  /^-(i?(name|path|wholename|regex|lname)|regextype|x?type|m(ax|in)depth|[acmB](time|min)|newer[acmB]t|size|perm|user|group|[ug]id|links|inum|fstype|printf)$/;
const WITHOUT_VALUE =
  /^([(!),]|-(not|a|and|o|or|print0?|ls|prune|quit|empty|depth|true|false|readable|writable|executable|xdev|mount|daystart|nouser|nogroup|noleaf))$/;

/** The globs of which each file that is found must match one. None where the expression is not that simple. */
function namesRequired(expression: string[]): string[] | undefined {
  const names: string[] = [];
  // Each test becomes a letter: `n` for a name, `t` for any other, and `a` for an action.
  let shape = '';
  for (let at = 0; at < expression.length; at++) {
    const word = expression[at] as string;
    if (/^-i?name$/.test(word) && !shape.endsWith('!')) {
      names.push(expression[++at] ?? '*');
      shape += 'n';
    } else if (/^-(o|or|not)$|^[(!),]$/.test(word)) {
      shape += word === '-not' ? '!' : word.replace(/^-o.*/, '|');
    } else if (!/^-(a|and)$/.test(word)) {
      shape += /^-(print|ls|exec|delete)/.test(word) ? 'a' : 't';
      if (WITH_VALUE.test(word)) at++;
    }
  }
  const flat = shape.replace(/(?<!!)\(n(\|n)*\)/g, 'n');
  return flat.split('|').every((branch) => /^(!?t)*n[!tna]*$/.test(branch)) ? names : undefined;
}

export function find(args: Arg[], place: Place): Arg | undefined {
  const { effects, cwds } = place;
  const ahead = [...args];
  const followsLinks = ahead.some(({ text }) => text === '-L');
  while (/^-[HLPEsx]$/.test(ahead[0]?.text ?? '')) ahead.shift();
  const count = ahead.findIndex((arg) => /^[-(!]/.test(arg.text));
  const given = ahead.splice(0, count === -1 ? ahead.length : count);
  const roots = given.length > 0 ? given : [literal('.')];
  for (const root of roots) list(root, place);

  const expression: string[] = [];
  const commands: Arg[][] = [];
  for (let arg = ahead.shift(); arg; arg = ahead.shift()) {
    const word = arg.text;
    expression.push(word);
    if (!isCertain(arg)) {
      effects.note('unclear', word);
    } else if (WITH_VALUE.test(word) || /^-([ac]?newer|samefile)$/.test(word)) {
      const value = ahead.shift() ?? literal('');
      if (value.kind === 'unknown' || value.kind === 'names') effects.note('unclear', value.text);
      if (WITH_VALUE.test(word)) expression.push(isCertain(value) ? value.text : '*');
    } else if (word === '-exec') {
      const end = ahead.findIndex(({ text }, at) => text === ';' || (text === '+' && ahead[at - 1]?.text === '{}'));
      commands.push(ahead.splice(0, end === -1 ? ahead.length : end));
      ahead.shift();
    } else if (/^-(fprint[0f]?|fls)$/.test(word)) {
      effects.note('write', word);
      touch(ahead.shift() ?? literal(''), 'write', place);
    } else if (word !== '-delete' && !WITHOUT_VALUE.test(word)) {
      effects.note('unknown', `find ${word}`);
    }
  }

  const approximate = expression.some(
    (word, at) => /^[-!]/.test(word) && !/^-(i?name|o|print0?|exec|delete)$/.test(word) && expression[at + 1] !== 'f',
  );
  const listing: Listing = {
    cwds,
    roots: roots.map(({ text }) => text),
    descent: { names: namesRequired(expression), approximate },
  };
  const found: Arg =
    roots.every(isCertain) && !followsLinks
      ? { kind: 'names', text: 'what find lists', listing }
      : { kind: 'unknown', text: '{}' };
  if (expression.includes('-delete')) remove(found, place, false);
  for (const command of commands) place.run(withNames(command, '{}', found), { ...place, input: undefined });
  return commands.length > 0 || expression.some((word) => /^-(printf|ls)$/.test(word)) ? undefined : found;
}

/** A command with `names` wherever it has the placeholder. Another program changes the words, so none has a place in the line. */
export const withNames = (command: Arg[], placeholder: string, names: Arg): Arg[] =>
  command.map(({ kind, text, listing }) => {
    if (text === placeholder) return names;
    return text.includes(placeholder) ? { kind: 'text', text } : { kind, text, listing };
  });
