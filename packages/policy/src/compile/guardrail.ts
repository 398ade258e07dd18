// A guardrail with a key that could never match would guard nothing, so each such key is refused.

import {
  effectCovers,
  type Guardrail,
  type GuardrailDocument,
  invalid,
  type Match,
  type MatchDocument,
  type Scope,
  type ScopeDocument,
  under,
} from '@permit/contracts';
import { catalogEntry, toolsOf, type View } from '@permit/core';
import type { Concealer } from '../secrets.ts';
import { ANY_DESCRIBED, type CardTools, compileApprovers, compileLimits, compileThresholds } from './bounds.ts';
import { isKnownName, isKnownTool } from './near-miss.ts';
import { assertTargetType, compileScope, targetTypesOf } from './scope.ts';

/** The tools whose calls could match. */
function toolsMatching(view: View, { tools: names, effects }: MatchDocument): CardTools {
  for (const [index, name] of names?.entries() ?? []) under(['tools', index], () => isKnownTool(view, name));
  const nouns = effects ? toolsOf(view).map(({ effect }) => effect) : [];
  for (const [index, effect] of effects?.entries() ?? []) {
    if (effect.includes('.')) under(['effects', index], () => isKnownName(effect, nouns, 'effect'));
  }
  const all = names
    ? names.map((name) => [name, catalogEntry(view, name).tool] as const)
    : [...toolsOf(view).map((tool) => [tool.name, tool] as const), [ANY_DESCRIBED, undefined] as const];
  const tools = all.filter(
    ([, tool]) => !tool || !effects || effects.some((effect) => effectCovers(effect, tool.effect)),
  );
  if (tools.length === 0) throw invalid('could never match: none of its tools has one of these effects', 'effects');
  return new Map(tools);
}

function compileTargets(document: ScopeDocument, tools: CardTools, concealer: Concealer): Scope {
  const scope = compileScope(document, tools, concealer);
  const { except, args, resources = [], ...lists } = scope;
  const [empty] = Object.entries(scope).find(([, patterns]) => Object.keys(patterns).length === 0) ?? [];
  if (empty) throw invalid('could never match: it is empty', empty);
  const [idle] = Object.entries(args ?? {}).find(([, rules]) => Object.keys(rules).length === 0) ?? [];
  if (idle) throw invalid('could never match: it is empty', 'args', idle);
  if (except && !scope.paths && !args) throw invalid('could never apply without paths', 'except');
  if (Object.keys(scope).length === 0) throw invalid('could never match: it is empty');
  for (const [index, pattern] of resources.entries()) {
    under(['resources', index], () => assertTargetType(pattern.slice(0, pattern.indexOf(':')), tools));
  }
  const types = targetTypesOf(tools);
  const absent = [...tools.values()].includes(undefined)
    ? undefined
    : Object.keys(lists).find((key) => !types.includes(key));
  if (absent) throw invalid('could never match: none of its tools has such a target', absent);
  return scope;
}

/** As in `except`, a path that restricts may start at any depth. */
const atAnyDepth = (targets: ScopeDocument): ScopeDocument => ({
  ...targets,
  paths: targets.paths?.map((pattern) => pattern.replace(/^(?=\*\*\/)/, '/')),
});

/** A call that lacks the target of `each` is acted on, so a slip there would stop every call. */
function assertEach(each: string, tools: CardTools): void {
  if (each === 'subject' || each === 'task') return;
  if (/^(subject|task|session|tenant)s?$/i.test(each) && !targetTypesOf(tools).includes(each))
    throw invalid('must be subject, task or a type of target. Leave it out for one count in the tenant');
  assertTargetType(each, tools);
}

function compileMatch(document: MatchDocument, tools: CardTools, concealer: Concealer): Match {
  const { subjects, effects, targets, above } = document;
  if (above && Object.keys(above).length === 0) throw invalid('could never match: it is empty', 'above');
  return {
    subjects,
    tools: document.tools,
    effects,
    targets: targets && under(['targets'], () => compileTargets(atAnyDepth(targets), tools, concealer)),
    above: above && under(['above'], () => compileThresholds(above, {}, tools)),
  };
}

export function compileGuardrail(view: View, document: GuardrailDocument, concealer: Concealer): Guardrail {
  const { guardrail: name, description, unless, limit, each, then, approvers } = document;
  if (!document.when && !limit) throw invalid('is required. To match every call, write when: {}', 'when');
  if (each !== undefined && !limit) throw invalid('could never apply without limit', 'each');
  if (approvers && then === 'deny') throw invalid('could never apply: then: deny asks nobody', 'approvers');
  const { after, ...when } = document.when ?? {};
  const tools = under(['when'], () => toolsMatching(view, when));
  if (each !== undefined) under(['each'], () => assertEach(each, tools));
  return {
    name,
    description,
    when: under(['when'], () => compileMatch(when, tools, concealer)),
    after: after?.map((clause, index) =>
      under(['when', 'after', index], () => compileMatch(clause, toolsMatching(view, clause), concealer)),
    ),
    unless: unless && under(['unless'], () => compileTargets(unless, tools, concealer)),
    limit: limit && under(['limit'], () => compileLimits(limit, tools)),
    each,
    then,
    approvers: approvers && under(['approvers'], () => compileApprovers(approvers)),
  };
}
