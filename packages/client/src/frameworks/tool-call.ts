// What the wrappers of all frameworks share. A framework is known by its shape alone, so that none is a dependency.

import { isDeepStrictEqual } from 'node:util';
import { invalid, isRecord, own, type Problem } from '@permit/contracts';
import type { GuardOptions, ToolContext, ToolSpec } from '../guard.ts';
import type { Permit } from '../permit.ts';

type Arguments = Record<string, unknown>;

export interface GuardToolsOptions<Name extends string = string> extends Omit<GuardOptions, 'id' | 'signal'> {
  /** By name, what each tool does that the catalog does not have. */
  describe?: Partial<Record<Name, Omit<ToolSpec<Arguments, unknown>, 'name'>>>;
}

export const runsElsewhere = (name: string): Problem =>
  invalid(`${name} does not run in this process, so it cannot be guarded here. Leave it out of this set.`);

/** Unlike a spread, it keeps what a framework has hidden on the object. */
export const copyWith = <T extends object>(original: T, changes: object): T =>
  Object.create(Object.getPrototypeOf(original), {
    ...Object.getOwnPropertyDescriptors(original),
    ...Object.getOwnPropertyDescriptors(changes),
  });

/** A schema's transform may give a `Date`, a `URL` or any other value. The ledger judges its JSON. */
export function jsonFormOf(value: unknown): unknown {
  const text = JSON.stringify(value, (name, part) => {
    if (typeof part === 'number' && !Number.isFinite(part)) throw invalid('is not a finite number', name);
    if (part instanceof Map || part instanceof Set) return [...part];
    return typeof part === 'bigint' ? String(part) : part;
  });
  return text === undefined ? undefined : JSON.parse(text);
}

export const sameJson = (one: unknown, other: unknown): boolean =>
  isDeepStrictEqual(jsonFormOf(one), jsonFormOf(other));

/** The judged arguments, with each value that the guard left alone in the form that the schema gave it. */
function restore(judged: unknown, given: unknown): unknown {
  if (Array.isArray(judged) && Array.isArray(given)) return judged.map((item, index) => restore(item, given[index]));
  if (isRecord(judged) && isRecord(given) && Object.getPrototypeOf(given) === Object.prototype) {
    const names = Object.keys({ ...given, ...judged });
    return Object.fromEntries(names.map((name) => [name, restore(own(judged, name), own(given, name))]));
  }
  return sameJson(judged, given) ? given : judged;
}

/** Guards one call of a tool. `input` is what the tool's schema made of the model's arguments. */
export async function runGuarded(
  permit: Pick<Permit, 'guard'>,
  { describe, ...options }: GuardToolsOptions,
  { name, input, signal }: { name: string; input: unknown; signal?: AbortSignal },
  run: (judged: unknown, context: ToolContext) => unknown,
): Promise<unknown> {
  const json = jsonFormOf(input);
  const guarded = permit.guard({ ...own(describe, name), name }, (judged: Arguments, context) =>
    run(restore(isRecord(json) ? judged : judged.input, input), context),
  );
  return guarded(isRecord(json) ? json : { input: json }, { ...options, signal });
}
