import { effectClass, effectCovers, type Facts, own, type Role } from '@permit/contracts';
import { type CardRow, toolOf } from '../state.ts';
import { hasUnit } from '../units.ts';
import { upstreamOf } from '../upstreams.ts';
import {
  type Attempt,
  type CardGate,
  firstRefusal,
  listsTool,
  type Refused,
  referenceFits,
  roleOf,
} from './attempt.ts';

/** A role's entries for this tool. */
export function entriesFor(attempt: Attempt, role: Role): Role['allowed'] {
  const { view, facts } = attempt;
  const { effect = '' } = facts;
  if (listsTool(attempt, role.denied) || role.denied.some((denied) => effectCovers(denied, effect))) return [];
  const version = facts.version ?? toolOf(view, facts)?.version;
  return role.allowed.filter(({ tool }) => referenceFits(attempt, tool, version));
}

function isNamed(attempt: Attempt, row: CardRow): Refused | undefined {
  const { tools, pins } = row.card;
  if (!tools.some((tool) => referenceFits(attempt, tool, attempt.facts.version, pins)))
    return { reason: 'tool_not_allowed' };
  const role = roleOf(attempt.view, row);
  // A role that changed is reported as stale, whatever it says now.
  if (!role || role.hash !== row.card.role_pin?.hash || entriesFor(attempt, role.role).length > 0) return undefined;
  return { reason: 'tool_not_allowed', role: role.role.role };
}

function servesPurpose({ view, facts }: Attempt): Refused | undefined {
  const purposes = toolOf(view, facts)?.purposes;
  const purpose = facts.task === undefined ? undefined : view.get('tasks', facts.task)?.task.purpose;
  if (!purposes || (purpose !== undefined && purposes.includes(purpose))) return undefined;
  return { reason: 'tool_not_allowed', field: 'purpose' };
}

function isKnown({ view, facts }: Attempt, row: CardRow): Refused | undefined {
  if (facts.effect === undefined) return { reason: 'tool_unknown' };
  const tool = toolOf(view, facts);
  const otherVersion = tool && facts.version !== undefined && facts.version !== tool.version;
  const pinned = own(row.card.pins, facts.tool) === facts.definition;
  return otherVersion && pinned ? { reason: 'tool_unknown', field: 'version' } : undefined;
}

function isCurrent({ view, facts }: Attempt, row: CardRow): Refused | undefined {
  if (facts.drifted || own(row.card.pins, facts.tool) !== facts.definition) return { reason: 'policy_stale' };
  const { tool, upstream } = facts;
  if (upstream !== undefined && (upstreamOf(row, tool) ?? upstream) !== upstream) return { reason: 'policy_stale' };
  const role = roleOf(view, row);
  return role && role.hash !== row.card.role_pin?.hash ? { reason: 'policy_stale', role: role.role.role } : undefined;
}

/** What a described call does cannot be taken back, so it must say beforehand what it uses. */
function statesUsage(facts: Facts, { card }: CardRow): Refused | undefined {
  if (facts.definition !== undefined || effectClass(facts.effect ?? '') === 'read') return undefined;
  // A call that its card could never allow should hear that, and not be asked for figures.
  if (!card.operations.some((operation) => effectCovers(operation, facts.effect ?? ''))) return undefined;
  const field = Object.keys({ ...card.limit, ...card.requires_human_above }).find(
    (unit) => unit !== 'calls' && !hasUnit(facts.quantities, unit),
  );
  return field === undefined ? undefined : { reason: 'invalid_arguments', field };
}

export const toolGate: CardGate = (attempt, chain) =>
  firstRefusal(chain, (row) => isNamed(attempt, row)) ??
  servesPurpose(attempt) ??
  isKnown(attempt, chain[0] as CardRow) ??
  firstRefusal(chain, (row) => isCurrent(attempt, row)) ??
  (attempt.facts.invalid
    ? { reason: 'invalid_arguments' }
    : firstRefusal(chain, (row) => statesUsage(attempt.facts, row)));
