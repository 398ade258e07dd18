import { type Fact, type Scope, under } from '@permit/contracts';
import type { Filter } from '@permit/history';
import { Concealer, originOf, parseUrl, type Secrets, scopeOfBounds } from '@permit/policy';

type Query = Omit<Filter, 'scope' | 'target'> & { resource?: string };

function targetIn(scope: Scope): Fact | undefined {
  const [pattern = ''] = Object.values(scope).flat() as string[];
  if (pattern.includes('*')) return undefined;
  const [digest, domain = ''] = pattern.split('@');
  if (scope.emails) return { kind: 'email', value: domain, rest: digest };
  if (scope.domains) return { kind: 'url', value: originOf(parseUrl(pattern)) };
  return { kind: scope.paths ? 'path' : 'id', value: pattern };
}

/** A query as history takes it. Its `resource` is a target, or a pattern as in a scope. */
export function filterOf({ subject, tool, task, since, until, resource }: Query, secrets: Secrets): Filter {
  const filter = { subject, tool, task, since, until };
  if (resource === undefined) return filter;
  const scope = under(['resource'], () => {
    const bound = /^https?:/i.test(resource) ? parseUrl(resource).host : resource;
    return scopeOfBounds(bound, new Concealer(secrets));
  });
  return { ...filter, scope, target: targetIn(scope) };
}
