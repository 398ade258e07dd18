import { effectCovers, type Fact, type Facts } from '@permit/contracts';
import { isRemembered } from '../remembered.ts';
import { findMiss, forbids, type Miss, patternsFor, ruleFor, scopeCovers } from '../scope/match.ts';
import { asSeenBy } from '../scope/worktrees.ts';
import type { CardRow } from '../state.ts';
import { needsPersonFor } from './approval.ts';
import { type Attempt, firstRefusal, type Refused, roleOf } from './attempt.ts';
import { entriesFor } from './tool.ts';

function missOf({ view, facts, now_ms }: Attempt, { card }: CardRow): Miss | undefined {
  const { binds, scope } = card;
  if (binds && !facts.items.some((fact) => scopeCovers(binds, fact))) {
    const item = facts.items.findIndex((fact) => patternsFor(binds, fact));
    return item === -1 ? {} : { item };
  }
  // A manifest cannot know whom a reply goes to. Unless its scope says, the approver judges that.
  const personJudges = (fact: Fact): boolean =>
    binds !== undefined &&
    (fact.kind === 'email' || fact.kind === 'link') &&
    !patternsFor(scope, fact) &&
    !ruleFor(scope, facts, fact) &&
    needsPersonFor(card, facts);
  return findMiss(scope, facts, (fact) => personJudges(fact) || isRemembered(view, card, facts, fact, now_ms));
}

function withinRole(attempt: Attempt, row: CardRow): Refused | undefined {
  const role = roleOf(attempt.view, row)?.role;
  if (!role) return undefined;
  const { items, effect = '' } = attempt.facts;
  const entries = entriesFor(attempt, role).filter(({ operation }) => effectCovers(operation, effect));
  const item = items.findIndex((fact) => {
    if (entries.some(({ scope }) => !scope)) return false;
    const bounds = entries.flatMap(({ scope }) => (scope && patternsFor(scope, fact) ? [scope] : []));
    return bounds.length > 0 && !bounds.some((scope) => scopeCovers(scope, fact));
  });
  return item === -1 ? undefined : { reason: 'scope_mismatch', role: role.role, item };
}

/** The cards of the chain whose `otherwise` let the call by are added to `waivers`. */
export function scopeGate(attempt: Attempt, chain: CardRow[], waivers: CardRow[]): Refused | undefined {
  const { facts } = attempt;
  if (facts.off_limits) return { reason: 'scope_mismatch' };
  return firstRefusal(chain, (row) => {
    const { scope, otherwise } = row.card;
    const seen = asSeenBy(row.card, facts);
    const isForbidden = (fact: Fact, index: number): boolean =>
      forbids(scope, facts, fact) || (seen !== facts && forbids(scope, facts, seen.items[index] as Fact));
    const item = (scope.except ?? scope.read_only) ? facts.items.findIndex(isForbidden) : -1;
    if (item !== -1) return { reason: 'scope_mismatch', item };
    const miss = missOf(seen === facts ? attempt : { ...attempt, facts: seen }, row);
    if (miss && otherwise === 'deny') return { reason: 'scope_mismatch', ...miss };
    if (miss) waivers.push(row);
    return withinRole(attempt, row);
  });
}

export const lacksOwnerVerdict = (facts: Facts): boolean =>
  facts.owner === undefined && facts.items.some(({ kind }) => kind === 'object');

export function ownerGate({ facts }: Attempt): Refused | undefined {
  if (facts.owner === 'forbidden') return { reason: 'object_forbidden' };
  return facts.owner === 'unverified' || lacksOwnerVerdict(facts) ? { reason: 'owner_unverified' } : undefined;
}
