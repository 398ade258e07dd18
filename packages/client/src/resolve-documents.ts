import { asList, type FieldPath, isRecord, own, type Tool, under } from '@permit/contracts';
import { mapArgument } from '@permit/core';
import { realPattern } from './real-path.ts';

// These documents are not checked yet. Whatever has another shape than expected is left for the ledger to refuse.

const real = (value: unknown): unknown => (typeof value === 'string' ? realPattern(value) : value);

const resolveAt = (document: unknown, path: string[]): unknown =>
  under(path as FieldPath, () => mapArgument(document, path, real));

/** The list that restricts holds under both of its names. All other patterns hold only where they really lead. */
function resolveScope(scope: unknown, tools: Tool[], restricting: 'except' | 'paths'): unknown {
  if (!isRecord(scope)) return scope;
  const places = [['paths'], ['except']];
  for (const { name, facts } of tools) {
    const rules = isRecord(scope.args) ? own(scope.args, name) : undefined;
    const args = Object.keys(isRecord(rules) ? rules : {}).filter((arg) =>
      ['path', 'tree'].includes(own(facts, arg) ?? ''),
    );
    places.push(...args.map((arg) => ['args', name, arg]));
  }
  const resolved = places.reduce(resolveAt, scope) as Record<string, unknown[]>;
  const written = scope[restricting];
  if (!Array.isArray(written)) return resolved;
  return { ...resolved, [restricting]: [...new Set([...written, ...asList(resolved[restricting])])] };
}

/** Where a document may have a scope, and which of that scope's lists restricts. */
const SCOPES = [
  [['scope'], 'except'],
  [['unless'], 'except'],
  [['when', 'targets'], 'paths'],
  [['when', 'after', 'targets'], 'paths'],
] as const;

/** A card, manifest, role or guardrail with the literal beginning of each path pattern resolved on this machine. */
export function resolveDocument(document: unknown, tools: Tool[]): unknown {
  return SCOPES.reduce(
    (resolved, [path, restricting]) =>
      under(path, () => mapArgument(resolved, path, (scope) => resolveScope(scope, tools, restricting))),
    [['resource'], ['allowed', 'scope']].reduce(resolveAt, document),
  );
}

export function hasArgumentRules(document: unknown): boolean {
  let found = false;
  for (const [path] of SCOPES) {
    mapArgument(document, path, (scope) => {
      found ||= isRecord(scope) && 'args' in scope;
      return scope;
    });
  }
  return found;
}
