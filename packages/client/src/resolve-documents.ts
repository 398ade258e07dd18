import { type FieldPath, isRecord, own, type Tool, under } from '@permit/contracts';
import { mapArgument } from '@permit/core';
import { realPattern } from './real-path.ts';

// These documents are not checked yet. Whatever has another shape than expected is left for the ledger to refuse.

const real = (value: unknown): unknown => (typeof value === 'string' ? realPattern(value) : value);

const resolveAt = (document: unknown, path: string[]): unknown =>
  under(path as FieldPath, () => mapArgument(document, path, real));

/** A card, manifest or role with the literal beginning of each path pattern resolved on this machine. */
export function resolveDocument(document: unknown, tools: Tool[]): unknown {
  const paths = [['scope', 'paths'], ['resource'], ['allowed', 'scope']];
  const scope = isRecord(document) && isRecord(document.scope) ? document.scope : {};
  for (const { name, facts } of tools) {
    const rules = isRecord(scope.args) ? own(scope.args, name) : undefined;
    const args = Object.keys(isRecord(rules) ? rules : {}).filter((arg) =>
      ['path', 'tree'].includes(own(facts, arg) ?? ''),
    );
    paths.push(...args.map((arg) => ['scope', 'args', name, arg]));
  }
  const resolved = paths.reduce(resolveAt, document) as { scope: object };
  if (!Array.isArray(scope.except)) return resolved;
  // What is carved out stays so under both of its names.
  const except = under(['scope', 'except'], () => [
    ...new Set([...(scope.except as unknown[]), ...(scope.except as unknown[]).map(real)]),
  ]);
  return { ...resolved, scope: { ...resolved.scope, except } };
}

export const hasArgumentRules = (document: unknown): boolean =>
  isRecord(document) && isRecord(document.scope) && 'args' in document.scope;
