// Finds the guardrails that concern a call, and the `after` clauses that it matches.

import { effectClass, type Facts, isTarget, type Match, type Scope } from '@permit/contracts';
import type { Attempt } from './gates/attempt.ts';
import { matches } from './match-call.ts';
import { oneForm } from './names.ts';
import { admits, isExcepted, patternsFor, ruleFor } from './scope/match.ts';
import { keysOfScope, keysOfTarget, Postings } from './scope/postings.ts';
import { hasMark } from './sessions.ts';
import { type GuardrailRow, must, type View } from './state.ts';

/** A guardrail's `when` or, with a `mark`, one of its `after` clauses. */
interface Clause {
  row: GuardrailRow;
  match: Match;
  mark?: string;
}

/** A clause is filed under the one of its keys that is likely to leave out most calls. */
function keysOfClause({ match: { targets, subjects, tools, effects } }: Clause): string[] | undefined {
  const exact = subjects?.some((subject) => subject.includes('*')) ? undefined : subjects;
  return (
    (targets && keysOfScope(targets)) ??
    exact?.map((subject) => `subject ${oneForm(subject)}`) ??
    tools?.map((tool) => `tool ${oneForm(tool)}`) ??
    effects?.flatMap((effect) => [`effect ${effect}`, `class ${effectClass(effect)}`])
  );
}

function keysOfCall({ tool, effect = '', definition, items }: Facts, subjects: string[]): string[] {
  const bare = effectClass(effect);
  const keys = [`tool ${oneForm(tool)}`, `effect ${effect}`, `effect ${bare}`];
  if (definition === undefined && effect === bare) keys.push(`class ${bare}`);
  for (const subject of subjects) keys.push(`subject ${subject}`);
  for (const fact of items) if (isTarget(fact)) keys.push(...keysOfTarget(fact));
  for (const one of new Set(items.flatMap((fact) => fact.effect ?? [])))
    keys.push(`effect ${one}`, `effect file.${one}`);
  return keys;
}

/** The list of names is written anew whenever a guardrail changes. */
const indexes = new WeakMap<string[], Postings<Clause>>();

function clausesOf(view: View, names: string[]): Postings<Clause> {
  let index = indexes.get(names);
  if (index) return index;
  const clauses = names.flatMap((name): Clause[] => {
    const row = must(view, 'guardrails', name);
    const { when, after = [] } = row.guardrail;
    return [{ row, match: when }, ...after.map((match, place) => ({ row, match, mark: row.marks[place] }))];
  });
  index = new Postings(clauses, keysOfClause);
  indexes.set(names, index);
  return index;
}

/** An exemption is a grant of sorts, so it must be sure: the call has targets of its kinds, and all of those lie in it. */
function isExempt(unless: Scope, facts: Facts): boolean {
  const judged = facts.items.filter((fact) => ruleFor(unless, facts, fact) ?? patternsFor(unless, fact));
  return judged.length > 0 && judged.every((fact) => admits(unless, facts, fact) && !isExcepted(unless, fact));
}

export interface Matched {
  /** In the order that they were first applied. */
  guardrails: GuardrailRow[];
  marks: string[];
}

/** `subjects` are the call's own, then those that delegated to it. Nothing if the tenant has no guardrails. */
export function matchGuardrails({ view, facts, now_ms }: Attempt, subjects: string[]): Matched | undefined {
  const names = view.get('names', 'guardrails');
  if (!names) return undefined;
  const matched: Matched = { guardrails: [], marks: [] };
  for (const { row, match, mark } of clausesOf(view, names).find(keysOfCall(facts, subjects))) {
    if (!matches(match, facts, subjects)) continue;
    const { unless } = row.guardrail;
    if (mark !== undefined) matched.marks.push(mark);
    else if (
      !(unless && isExempt(unless, facts)) &&
      row.marks.every((one) => hasMark(view, facts, subjects, one, now_ms))
    )
      matched.guardrails.push(row);
  }
  return matched;
}
