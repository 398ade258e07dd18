// The way back from a fact to what a person would write in a scope to cover it.

import { type Fact, type Facts, Problem, type ScopeDocument, type Tool } from '@permit/contracts';
import { findMiss, showTarget } from '@permit/core';
import { Concealer, compileScope, isDigest, LIST_OF, type ListKey, type Secrets } from '@permit/policy';

export type Entry = string | number | boolean;

function entryFor(fact: Fact): Entry {
  const { kind, value, arg } = fact;
  if (kind === 'tree') return `${value}/**`;
  if (kind === 'url' || kind === 'link') return value.replace(/^https?:\/\//, '');
  if (kind === 'value') return isDigest(value) ? value : (JSON.parse(value) as Entry);
  if ((kind === 'id' || kind === 'object') && arg !== undefined) return value.slice(value.indexOf(':') + 1);
  return showTarget(fact);
}

/** A scope has no way to say that a star is only a star. */
function readsAsWildcard({ kind, value }: Fact): boolean {
  if (kind === 'id' || kind === 'object') return /^[^:]*:\*$/.test(value);
  return kind !== 'value' && value.includes('*');
}

/**
 * What covers this fact and no other, if anything does. The entry is put through the grant's own compiler and the
 * core's own matching, so that a draft cannot disagree with them.
 */
export function exactEntry(fact: Fact, tool: Tool | undefined, secrets: Secrets): Entry | undefined {
  if (readsAsWildcard(fact)) return undefined;
  const entry = entryFor(fact);
  const isRuled = tool !== undefined && fact.arg !== undefined && fact.kind !== 'email';
  const document: ScopeDocument = isRuled
    ? { args: { [tool.name]: { [fact.arg as string]: [entry] } } }
    : { [LIST_OF[fact.kind] as ListKey]: [entry] };
  try {
    const scope = compileScope(document, new Map(tool && [[tool.name, tool]]), new Concealer(secrets));
    const facts: Facts = { tool: tool?.name ?? '', items: [fact], digest: '' };
    return findMiss(scope, facts, () => false) ? undefined : entry;
  } catch (error) {
    if (error instanceof Problem) return undefined;
    throw error;
  }
}
