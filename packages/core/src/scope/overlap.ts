// A grant must be sure that it covers a target. A restriction applies wherever it might: in any letter case, on any port,
// and to a folder above what it names. A guardrail's path also takes all beneath it along, as `except` does.

import type { Fact, Facts, Scope } from '@permit/contracts';
import {
  commandCovers,
  commandOf,
  covers,
  hostCovers,
  isExcepted,
  type Patterns,
  patternsFor,
  ruleCovers,
  ruleFor,
} from './match.ts';
import { compileGlob, foldCase, type Glob, globMatches, globReachesInto, segmentsOf } from './paths.ts';

/** Of an origin or a pattern. A closing dot names the same host. */
export const hostOf = (text: string): string => text.replace(/^[^/]*:\/\/|\.?(:\d+)?$/g, '').toLowerCase();

const compiled = new WeakMap<Patterns, Glob[]>();

function pathOverlaps(patterns: Patterns, { kind, value }: Fact): boolean {
  let globs = compiled.get(patterns);
  if (!globs) {
    globs = patterns.flatMap((pattern) => (pattern === null ? [] : [compileGlob(foldCase(pattern))]));
    compiled.set(patterns, globs);
  }
  const path = segmentsOf(foldCase(value));
  return globs.some((glob) => globMatches(glob, path) || (kind === 'tree' && globReachesInto(glob, path)));
}

const widened = new WeakMap<Patterns, Patterns>();

function withAllBeneath(patterns: Patterns): Patterns {
  let wide = widened.get(patterns);
  if (!wide) {
    wide = patterns.map((pattern) => pattern && `${pattern === '/' ? '' : pattern}/**`);
    widened.set(patterns, wide);
  }
  return wide;
}

const programOf = (command: string): string => command.replace(/^\S*\//, '');

function commandOverlaps(pattern: string, fact: Fact): boolean {
  const command = programOf(commandOf(fact));
  // The words that are not known could be the rest of the pattern.
  if (fact.opaque || (command.endsWith(' ?') && `${pattern} `.startsWith(command.slice(0, -1)))) return true;
  return [command, ...(fact.runs ?? []).map(programOf)].some((one) => commandCovers(pattern, one));
}

function overlapsOne(pattern: string, fact: Fact): boolean {
  const { kind, value } = fact;
  if (kind === 'url' || kind === 'link') return hostCovers(hostOf(pattern), hostOf(value));
  if (kind === 'id' || kind === 'object') return covers(foldCase(pattern), { kind, value: foldCase(value) });
  if (kind === 'command') return commandOverlaps(programOf(pattern), fact);
  return covers(pattern, fact);
}

export function overlaps(scope: Scope, facts: Facts, fact: Fact, beneath = false): boolean {
  if (fact.does?.some((doing) => scope.programs?.includes(doing))) return true;
  const rule = ruleFor(scope, facts, fact);
  if (rule && (!Array.isArray(rule) || fact.kind === 'absent')) return ruleCovers(rule, fact);
  const patterns = rule ?? patternsFor(scope, fact);
  if (!patterns) return false;
  // A folder is more than what is carved out of it.
  if (fact.kind === 'path' || fact.kind === 'tree')
    return (
      pathOverlaps(beneath ? withAllBeneath(patterns) : patterns, fact) && !isExcepted(scope, { ...fact, kind: 'path' })
    );
  return patterns.some((pattern) => pattern !== null && overlapsOne(pattern, fact));
}
