import { canonical } from '@permit/audit';
import {
  type ArgumentRule,
  asList,
  Decimal,
  invalid,
  own,
  parse,
  type RuleDocument,
  type Scope,
  type ScopeDocument,
  type Tool,
  under,
} from '@permit/contracts';
import { exceeds, sameName, toAmount } from '@permit/core';
import { currencyCode, isPublicValue } from '../facts/catalog-facts.ts';
import { commandPattern } from '../facts/commands.ts';
import { asText, identifier } from '../facts/targets.ts';
import { type Concealer, isDigest } from '../secrets.ts';
import type { CardTools } from './bounds.ts';
import { isKnownName } from './near-miss.ts';
import { domainPattern, emailPattern, exceptPattern, pathPattern, resourcePattern } from './patterns.ts';

export type ListKey = Exclude<keyof Scope, 'args' | 'requested' | 'programs'>;

const PATTERNS: Record<ListKey, (text: string, concealer: Concealer) => string> = {
  paths: pathPattern,
  except: exceptPattern,
  read_only: exceptPattern,
  review_writes: exceptPattern,
  domains: domainPattern,
  emails: emailPattern,
  resources: resourcePattern,
  commands: commandPattern,
};

/** The list that covers a target, by the kind of a fact, or of a catalog tool's argument. */
export const LIST_OF: Record<string, ListKey | undefined> = {
  path: 'paths',
  tree: 'paths',
  url: 'domains',
  link: 'domains',
  links: 'domains',
  email: 'emails',
  command: 'commands',
  id: 'resources',
  object: 'resources',
};

/** A listed value, in the form that the argument's facts have. */
function ruleValue(tool: Tool, arg: string, value: string | number | boolean, concealer: Concealer): string {
  const [kind = '', type = ''] = (tool.facts[arg] as string).split(':');
  const key = LIST_OF[kind];
  if (key === 'resources') return identifier(type, value);
  if (key) return PATTERNS[key](asText(value), concealer);
  if (kind === 'unit') return canonical(currencyCode(value));
  if (kind === 'quantity') return toAmount(parse(Decimal, value));
  if (typeof value === 'string' && isDigest(value)) return value;
  return isPublicValue(tool, arg, value) ? canonical(value) : concealer.keep('value', canonical(value));
}

function compileRule(tool: Tool, arg: string, rule: RuleDocument, concealer: Concealer): ArgumentRule {
  const declared = own(tool.facts, arg);
  if (declared === undefined) {
    throw invalid(`is not a fact of ${tool.name}, whose facts are: ${Object.keys(tool.facts).join(', ') || 'none'}`);
  }
  if (Array.isArray(rule)) {
    const values = rule.map((value, index) =>
      value === null ? null : under([index], () => ruleValue(tool, arg, value, concealer)),
    );
    // Text with no link in it has no facts, and is within any list of hosts.
    return [...new Set(declared === 'links' ? [...values, null] : values)];
  }
  if (LIST_OF[declared]) throw invalid(`must be a list, since a ${declared} is not a number`);
  const [min, max] = [rule.min, rule.max].map((bound) => (bound === undefined ? undefined : toAmount(bound)));
  if (min === undefined && max === undefined) throw invalid('must have min, max or both');
  if (min !== undefined && max !== undefined && exceeds(min, max)) throw invalid('has a min above its max');
  return { min, max };
}

/** What `requested` and `each` call the targets of these tools: a list of the scope, or a type of id. */
export const targetTypesOf = (tools: CardTools): string[] =>
  [...tools.values()].flatMap((tool) =>
    Object.values(tool?.facts ?? {}).flatMap((declared) => {
      const [kind = '', type] = declared.split(':');
      return (LIST_OF[kind] === 'resources' ? type : LIST_OF[kind]) ?? [];
    }),
  );

export function assertTargetType(type: string, tools: CardTools): void {
  if (['resources', 'commands', 'except', 'args'].includes(type))
    throw invalid('must be emails, domains, paths, or a type of id such as ticket');
  const known = [
    ...new Set([
      ...targetTypesOf(tools),
      ...([...tools.values()].includes(undefined) ? ['emails', 'domains', 'paths'] : []),
    ]),
  ];
  // A described call may name any type of id.
  if (isKnownName(type, known, 'type of target') || [...tools.values()].includes(undefined)) return;
  throw invalid(`could never apply: the targets of its tools are ${known.join(', ') || 'none'}`);
}

export function compileScope(document: ScopeDocument, tools: CardTools, concealer: Concealer): Scope {
  const scope: Scope = {};
  for (const [key, compile] of Object.entries(PATTERNS) as [ListKey, (typeof PATTERNS)[ListKey]][]) {
    const patterns = document[key]?.map((text, index) => under([key, index], () => compile(text, concealer)));
    if (patterns) scope[key] = [...new Set(patterns)];
  }
  for (const [name, rules] of Object.entries(document.args ?? {})) {
    const [known, tool] = [...tools].find(([other]) => sameName(other, name)) ?? [];
    if (known === undefined) throw invalid('is not one of its tools', 'args', name);
    if (!tool) throw invalid('is not in the catalog, so it has no facts to rule on', 'args', name);
    const compiled = Object.entries(rules).map(([arg, rule]) => [
      arg,
      under(['args', name, arg], () => compileRule(tool, arg, rule, concealer)),
    ]);
    scope.args = { ...scope.args, [tool.name]: Object.fromEntries(compiled) };
  }
  for (const [index, type] of document.requested?.entries() ?? [])
    under(['requested', index], () => assertTargetType(type, tools));
  if (document.programs) scope.programs = [...new Set(document.programs)];
  if (document.requested) scope.requested = [...new Set(document.requested)];
  return scope;
}

function keyOfBound(text: string): ListKey {
  if (/^[/~]|^\.\.?\//.test(text)) return 'paths';
  if (/^(?!localhost:|https?:|hmac:)[\w*-]+:/i.test(text)) return 'resources';
  return text.includes('@') ? 'emails' : 'domains';
}

/** A scope from bare patterns of mixed kinds, as a role's entry and a manifest's `resource` give them. */
export function scopeOfBounds(bounds: string | string[], concealer: Concealer): Scope {
  const scope: Scope = {};
  for (const [index, text] of asList(bounds).entries()) {
    const key = keyOfBound(text);
    const pattern = under(Array.isArray(bounds) ? [index] : [], () => PATTERNS[key](text, concealer));
    scope[key] = [...(scope[key] ?? []), pattern];
  }
  return scope;
}
