// Targets that an approver has added to what a card covers.

import { type Card, type Fact, type Facts, isTarget, own } from '@permit/contracts';
import { isOver } from './clock.ts';
import { keyStands } from './keys.ts';
import { admits } from './scope/match.ts';
import type { RememberedEntry, View } from './state.ts';

const ALIKE: Partial<Record<Fact['kind'], Fact['kind']>> = { link: 'url', object: 'id' };

/** A target as the log has it. */
export function showTarget({ kind, value, rest }: Fact): string {
  if (kind === 'email') return `${rest}@${value}`;
  return kind === 'command' && rest ? `${value} ${rest}` : value;
}

/** The kind and the target. Of a URL, the origin is remembered. */
export const targetName = (fact: Fact): string => `${ALIKE[fact.kind] ?? fact.kind} ${showTarget(fact)}`;

export const rememberedKey = (effect: string | undefined, target: string): string => `${effect} ${target}`;

export const entryHolds = (view: View, entry: RememberedEntry, now_ms: number): boolean =>
  !isOver(view, entry, entry.due_ms, now_ms) && entry.approvals.every((approval) => keyStands(view, approval, now_ms));

export function isRemembered(view: View, card: Card, facts: Facts, fact: Fact, now_ms: number): boolean {
  if (card.remember === undefined || fact.derived) return false;
  const entry = own(view.get('remembered', card.id), rememberedKey(facts.effect, targetName(fact)));
  return entry !== undefined && entryHolds(view, entry, now_ms);
}

/** The call's targets that the card does not cover, and could remember. Of a command line, only plain commands are. */
export const rememberable = (view: View, card: Card, facts: Facts, now_ms: number): Fact[] =>
  card.remember === undefined
    ? []
    : facts.items.filter(
        (fact) =>
          isTarget(fact) &&
          !(fact.opaque ?? fact.derived ?? fact.effect) &&
          !admits(card.scope, facts, fact) &&
          !isRemembered(view, card, facts, fact, now_ms),
      );
