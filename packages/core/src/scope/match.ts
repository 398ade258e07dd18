import { type ArgumentRule, effectClass, type Fact, type Facts, isTarget, own, type Scope } from '@permit/contracts';
import { exceeds, toAmount } from '../amount.ts';
import { compileGlob, foldCase, type Glob, globCoversTree, globMatches, globReachesInto, segmentsOf } from './paths.ts';

export type Patterns = readonly (string | null)[];

const compiled = new WeakMap<Patterns, Glob[]>();

function globsOf(patterns: Patterns): Glob[] {
  let globs = compiled.get(patterns);
  if (!globs) {
    globs = patterns.filter((pattern) => pattern !== null).map(compileGlob);
    // One pattern is quick to compile, and a kept glob would be a third of its card's memory.
    if (patterns.length > 1) compiled.set(patterns, globs);
  }
  return globs;
}

const ORIGIN = /^(https?):\/\/(.+?)(?::(\d+))?$/;
/** All ids of a type, or all tools of one MCP server. Any other `*` is part of an id. */
const ANY_ID = /^([^:]*:|tool:.*__)\*$/i;
const DOMAIN = /^(.+?)(?::(\d+))?$/;

export const hostCovers = (pattern: string, host: string): boolean =>
  pattern.startsWith('*.') ? host.endsWith(pattern.slice(1)) && host.length >= pattern.length : host === pattern;

export function domainCovers(pattern: string, origin: string): boolean {
  const [, scheme, host, port] = ORIGIN.exec(origin) ?? [];
  const [, allowedHost = '', allowedPort] = DOMAIN.exec(pattern) ?? [];
  if (host === undefined) return false;
  if (allowedPort !== (port ?? (allowedPort && (scheme === 'https' ? '443' : '80')))) return false;
  return hostCovers(allowedHost, host);
}

export const commandOf = ({ value, rest }: Fact): string => (rest ? `${value} ${rest}` : value);

export const commandCovers = (pattern: string, command: string): boolean =>
  pattern.endsWith(' *') ? `${command} `.startsWith(pattern.slice(0, -1)) : command === pattern;

export function covers(pattern: string, fact: Fact): boolean {
  switch (fact.kind) {
    case 'url':
    case 'link':
      return domainCovers(pattern, fact.value);
    case 'email':
      return pattern === `*@${fact.value}` || pattern === `${fact.rest}@${fact.value}`;
    case 'command':
      return !fact.opaque && !fact.derived && commandCovers(pattern, commandOf(fact));
    case 'id':
    case 'object':
      return pattern === fact.value || (ANY_ID.test(pattern) && fact.value.startsWith(pattern.slice(0, -1)));
    default:
      return pattern === fact.value;
  }
}

function anyCovers(patterns: Patterns | undefined, fact: Fact): boolean {
  if (!patterns) return false;
  if (fact.kind === 'absent') return patterns.includes(null);
  if (fact.kind !== 'path' && fact.kind !== 'tree') return patterns.some((one) => one !== null && covers(one, fact));
  const path = segmentsOf(fact.value);
  const matches = fact.kind === 'tree' ? globCoversTree : globMatches;
  return globsOf(patterns).some((glob) => matches(glob, path));
}

const SCOPE_KEYS = {
  path: 'paths',
  tree: 'paths',
  url: 'domains',
  link: 'domains',
  email: 'emails',
  command: 'commands',
  id: 'resources',
  object: 'resources',
} as const;

/** The patterns that judge this kind of target. */
export const patternsFor = (scope: Scope, fact: Fact): string[] | undefined =>
  isTarget(fact) ? scope[SCOPE_KEYS[fact.kind as keyof typeof SCOPE_KEYS]] : undefined;

/** A scope with `programs` takes the executor's word for what a command is and does. */
export function scopeCovers(scope: Scope, fact: Fact): boolean {
  const { programs, commands } = scope;
  if (!programs || !fact.does) return anyCovers(patternsFor(scope, fact), fact);
  if (fact.does.includes('unclear')) return false;
  return fact.does.every((doing) => programs.includes(doing)) || anyCovers(commands, { ...fact, derived: undefined });
}

export function ruleCovers(rule: ArgumentRule, fact: Fact): boolean {
  if (Array.isArray(rule)) return anyCovers(rule, fact);
  const text =
    fact.kind === 'id' || fact.kind === 'object' ? fact.value.slice(fact.value.indexOf(':') + 1) : fact.value;
  if (!/^-?\d+(\.\d+)?(e[+-]\d{1,3})?$/.test(text)) return false;
  const amount = toAmount(text);
  return (
    !(rule.min !== undefined && exceeds(rule.min, amount)) && !(rule.max !== undefined && exceeds(amount, rule.max))
  );
}

const carvings = new WeakMap<string[], { carved: Glob[]; spared: Glob[] }>();

/** What is carved out takes all beneath it along. A pattern with `!` spares a file, unless its folder is carved out. */
function isCarvedOut(patterns: string[] | undefined, { kind, value }: Fact): boolean {
  if (!patterns || (kind !== 'path' && kind !== 'tree')) return false;
  let globs = carvings.get(patterns);
  if (!globs) {
    globs = { carved: [], spared: [] };
    for (const pattern of patterns.map(foldCase)) {
      if (pattern.startsWith('!')) globs.spared.push(compileGlob(pattern.slice(1)));
      else globs.carved.push(compileGlob(`${pattern === '/' ? '' : pattern}/**`));
    }
    carvings.set(patterns, globs);
  }
  const whole = segmentsOf(foldCase(value));
  const path = kind === 'path' && globs.spared.some((glob) => globMatches(glob, whole)) ? whole.slice(0, -1) : whole;
  return globs.carved.some((glob) => globMatches(glob, path) || (kind === 'tree' && globReachesInto(glob, path)));
}

export const isExcepted = ({ except }: Scope, fact: Fact): boolean => isCarvedOut(except, fact);

const changes = (facts: Facts, fact: Fact): boolean => (fact.effect ?? effectClass(facts.effect ?? '')) !== 'read';

/** Where the executor has looked beneath a folder, only the folder itself is left to judge. */
const exposed = ({ surveyed }: Facts, fact: Fact): Fact =>
  surveyed && fact.kind === 'tree' ? { ...fact, kind: 'path' } : fact;

/** Whether the scope refuses this target, whatever its card's `otherwise` says. */
export const forbids = ({ except, read_only }: Scope, facts: Facts, fact: Fact): boolean =>
  isCarvedOut(except, exposed(facts, fact)) || (changes(facts, fact) && isCarvedOut(read_only, exposed(facts, fact)));

/** The rule of `args` that judges this fact in place of the scope's lists. */
export const ruleFor = ({ args }: Scope, { tool }: Facts, { arg }: Fact): ArgumentRule | undefined =>
  args && arg !== undefined ? own(own(args, tool), arg) : undefined;

/** What `requested` and `each` call this target: the scope's list for it, or an id's type. */
export function typeOf(fact: Fact): string | undefined {
  const list = SCOPE_KEYS[fact.kind as keyof typeof SCOPE_KEYS] as string | undefined;
  return list === 'resources' ? fact.value.slice(0, fact.value.indexOf(':')) : list;
}

export const isRequested = ({ requested }: Scope, fact: Fact): boolean =>
  fact.requested === true && requested !== undefined && requested.includes(typeOf(fact) as string);

/** Whether the scope lets this fact by. Only a target, or an argument with a rule, can be outside it. */
export function admits(scope: Scope, facts: Facts, fact: Fact): boolean {
  if (scope.review_writes && changes(facts, fact) && isCarvedOut(scope.review_writes, exposed(facts, fact)))
    return false;
  // A card with only `commands` says nothing of the paths that they touch.
  if (fact.effect && !scope.paths) return true;
  const rule = ruleFor(scope, facts, fact);
  return rule ? ruleCovers(rule, fact) : !isTarget(fact) || scopeCovers(scope, fact) || isRequested(scope, fact);
}

/** Where a call leaves a scope: a target, an argument, or neither if it names no resource at all. */
export interface Miss {
  item?: number;
  field?: string;
}

export function findMiss(scope: Scope, facts: Facts, waived: (fact: Fact) => boolean): Miss | undefined {
  const rules = own(scope.args, facts.tool);
  const item = facts.items.findIndex((fact) => !admits(scope, facts, fact) && !waived(fact));
  if (item !== -1) return { item };
  for (const [field, rule] of rules ? Object.entries(rules) : []) {
    const mayBeAbsent = Array.isArray(rule) && rule.includes(null);
    if (!mayBeAbsent && !facts.items.some(({ arg }) => arg === field)) return { field };
  }
  // An executor that forgot to name the resource must not slip past a scope.
  const unnamed = facts.definition === undefined && facts.items.length === 0;
  return unnamed && Object.keys(scope).length > 0 ? {} : undefined;
}
