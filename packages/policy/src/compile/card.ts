import {
  type Card,
  type CardDocument,
  durationMs,
  effectCovers,
  invalid,
  isPlainToolName,
  LIMITS,
  PERIODS,
  Problem,
  timeOf,
  under,
} from '@permit/contracts';
import { cardsOf, catalogEntry, chainOf, sameName, standingOf, toolName, type View } from '@permit/core';
import type { Concealer } from '../secrets.ts';
import { assertReviewable, type CardTools, compileApprovers, compileLimits, compileThresholds } from './bounds.ts';
import { isKnownTool } from './near-miss.ts';
import { compileScope } from './scope.ts';

export interface Granting {
  view: View;
  now_ms: number;
  concealer: Concealer;
  id: string;
  /** The digest of the document as it was given. */
  document: string;
  warnings: string[];
}

const END_OF_TIME_MS = Date.parse('9999-12-31T23:59:59.999Z');

export function expiryOf({ expires_at, ttl }: Pick<CardDocument, 'expires_at' | 'ttl'>, now_ms: number): string {
  if (expires_at !== undefined && ttl !== undefined)
    throw invalid('stands for expires_at, so give only one of them', 'ttl');
  if (ttl !== undefined) return timeOf(Math.min(now_ms + durationMs(ttl), END_OF_TIME_MS));
  if (expires_at === undefined) throw invalid('is required, or ttl in its place', 'expires_at');
  return expires_at;
}

function pinTools({ view, warnings }: Granting, document: CardDocument): [CardTools, Card['pins']] {
  const { tools: references, operations = [], decision } = document;
  const tools: CardTools = new Map();
  const pins: Card['pins'] = {};
  for (const [index, reference] of references.entries()) {
    const name = toolName(reference);
    const { tool, definition } = catalogEntry(view, name);
    if (!tool && !isPlainToolName(name))
      throw invalid('has spaces or punctuation, so it must be an exact tool name from the catalog', 'tools', index);
    tools.set(name, tool);
    if (decision === 'deny' && !under(['tools', index], () => isKnownTool(view, name)))
      warnings.push(`No tool named ${name} is known yet. It is forbidden in advance.`);
    if (!tool || decision === 'deny') continue;
    pins[tool.name] = definition as string;
    if (reference !== name && reference !== `${name}@${tool.version}`) {
      const version = tool.version ? `version ${tool.version}` : 'no version';
      throw invalid(`the catalog has ${version} of ${name}`, 'tools', index);
    }
    if (!operations.some((operation) => effectCovers(operation, tool.effect))) {
      warnings.push(
        `${name} has the effect ${tool.effect}, which operations does not cover, so its calls will be refused.`,
      );
    }
  }
  return [tools, pins];
}

/** The card's task, which a child takes from its parent. */
function placeInChain({ view }: Granting, document: CardDocument): string | undefined {
  const { parent: parentId, task, subject, decision } = document;
  const parent = parentId === undefined ? undefined : view.get('cards', parentId);
  if (parentId !== undefined) {
    if (!parent) throw invalid(`there is no card ${parentId}`, 'parent');
    if (parent.card.decision === 'deny') throw invalid('a deny card has no rights to pass on', 'parent');
    if (chainOf(view, parent).length > LIMITS.delegation_depth) {
      throw invalid(`a card may have ${LIMITS.delegation_depth} ancestors at most`, 'parent');
    }
  }
  const inherited = parent?.card.task;
  if (task === undefined || task === inherited) return inherited;
  if (inherited !== undefined) throw invalid(`must be ${inherited}, the task of its parent`, 'task');
  const owner = view.get('tasks', task)?.task.subject;
  if (owner === undefined) throw invalid(`there is no task ${task}. A manifest opens one`, 'task');
  const holders = [subject, ...(parent ? chainOf(view, parent) : []).map(({ card }) => card.subject)];
  if (decision === 'allow' && !holders.some((holder) => sameName(holder, owner))) {
    throw invalid(`belongs to ${owner}. To delegate it, name that subject's card as parent`, 'task');
  }
  return task;
}

function pinRole({ view }: Granting, name: string | undefined): Card['role_pin'] {
  if (name === undefined) return undefined;
  const row = view.get('roles', name);
  if (!row) throw invalid(`there is no role ${name}. Apply it first`, 'role');
  return { hash: row.hash, generation: row.generation };
}

/** A deny card refuses its tools outright. A field that seems to soften that would mislead. */
function assertPlainDeny(document: CardDocument): void {
  const { role, parent, requires_human_for, requires_human_above, approvers, remember } = document;
  const otherwise = document.otherwise === 'deny' ? undefined : document.otherwise;
  const softening = Object.entries({
    role,
    parent,
    requires_human_for,
    requires_human_above,
    approvers,
    remember,
    otherwise,
  });
  for (const [field, value] of softening) if (value) throw invalid('could never apply to a deny card', field);
  if (document.subject.includes('*'))
    throw invalid('is one exact name. To forbid a tool to many subjects, apply a guardrail', 'subject');
}

function assertWholeGrant(document: CardDocument): void {
  for (const field of ['operations', 'scope', 'limit'] as const)
    if (!document[field]) throw invalid('is required', field);
  const { otherwise, remember, approvers, requires_human_for, requires_human_above } = document;
  if (remember !== undefined && otherwise !== 'review')
    throw invalid('could never apply without otherwise: review', 'remember');
  if (remember !== undefined && durationMs(remember) === 0) throw invalid('must be above zero', 'remember');
  if (approvers && otherwise !== 'review' && !requires_human_for?.length && !requires_human_above)
    throw invalid('could never apply: nothing in this card asks for a person', 'approvers');
}

function assertRoom({ view, now_ms, id }: Granting, subject: string, task: string | undefined): void {
  const held = cardsOf(view, subject, task, 'live');
  if (held.length < LIMITS.live_cards) return;
  const live = held.filter((row) => row.card.id !== id && standingOf(view, row, now_ms).state === 'live');
  if (live.length < LIMITS.live_cards) return;
  throw new Problem(
    'conflict',
    `${subject} holds ${LIMITS.live_cards} live cards, the most there may be. Revoke some.`,
  );
}

export function compileCard(granting: Granting, document: CardDocument): Card {
  const { now_ms, concealer, id } = granting;
  const { ttl: _, requires_human_above: thresholds, ...given } = document;
  const { subject, operations = [], decision, otherwise, approvers } = document;
  if (document.prompt?.includes('renew') && (document.ttl === undefined || document.project === undefined))
    throw invalid('renews only a card that has ttl and project', 'prompt');
  if (decision === 'deny') assertPlainDeny(document);
  else assertWholeGrant(document);
  const expires_at = expiryOf(document, now_ms);
  if (otherwise === 'observe' && Date.parse(expires_at) - now_ms > PERIODS.longest_observe_ms) {
    throw invalid('observe is for cards that last a day at most', 'otherwise');
  }
  const [tools, pins] = pinTools(granting, document);
  const scope = under(['scope'], () => compileScope(document.scope ?? {}, tools, concealer));
  const limit = decision === 'deny' ? {} : under(['limit'], () => compileLimits(document.limit ?? {}, tools));
  for (const [index, entry] of document.requires_human_for?.entries() ?? []) {
    under(['requires_human_for', index], () => assertReviewable(entry, operations, tools));
  }
  const task = placeInChain(granting, document);
  if (decision === 'allow') assertRoom(granting, subject, task);
  return {
    ...given,
    id,
    tools: [...new Set(document.tools)],
    operations,
    scope,
    limit,
    approvers: approvers && under(['approvers'], () => compileApprovers(approvers)),
    expires_at,
    task,
    pins,
    role_pin: pinRole(granting, document.role),
    document: granting.document,
    requires_human_above:
      thresholds && under(['requires_human_above'], () => compileThresholds(thresholds, limit, tools)),
  };
}
