// The one matcher for all that restricts: guardrails, deny cards and `requires_human_*`. In doubt, it matches.

import { effectClass, effectCovers, type Facts, type Match } from '@permit/contracts';
import { namesTool, oneForm } from './names.ts';
import { overlaps } from './scope/overlap.ts';
import { fits } from './scope/paths.ts';
import { hasUnit, unitAbove } from './units.ts';

export const isRead = (facts: Facts): boolean => effectClass(facts.effect ?? '') === 'read';

/** A call that is described only as `send` may well be a `reply.send`. */
export const mayHaveEffect = (effects: string[], { effect = '', definition }: Facts): boolean =>
  effects.some((one) => effectCovers(one, effect) || (definition === undefined && effectCovers(effect, one)));

/** A bounded unit that the call does not state, though its effect cannot be taken back. */
export function unstatedUnit(bounds: object, facts: Facts): string | undefined {
  if (isRead(facts)) return undefined;
  return Object.keys(bounds).find((unit) => unit !== 'calls' && !hasUnit(facts.quantities, unit));
}

const subjectFits = (pattern: string, subject: string): boolean =>
  fits(pattern.includes('*') ? oneForm(pattern).split('*') : oneForm(pattern), subject);

/** `subjects` are the call's own and those that delegated to it. */
export function matches(
  { subjects: patterns, tools, effects, targets, above }: Match,
  facts: Facts,
  subjects: string[],
): boolean {
  if (tools && !namesTool(tools, facts.tool)) return false;
  // A command that writes a file is a write too, though only of that file.
  const hasEffect = !effects || mayHaveEffect(effects, facts);
  const items = hasEffect
    ? facts.items
    : facts.items.filter(({ effect }) => effect && effects.some((one) => effectCovers(one, `file.${effect}`)));
  if (!hasEffect && items.length === 0) return false;
  if (patterns && !patterns.some((pattern) => subjects.some((subject) => subjectFits(pattern, subject)))) return false;
  // With no tools or effects, a threshold concerns only the calls that have its unit.
  if (above && !unitAbove(above, facts.quantities) && !((tools ?? effects) && unstatedUnit(above, facts))) return false;
  return !targets || items.some((fact) => overlaps(targets, facts, fact, true));
}
