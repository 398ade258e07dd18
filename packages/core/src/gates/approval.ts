import { type Amounts, type Card, effectCovers, type Facts, LIMITS, own, type Verdict } from '@permit/contracts';
import { exceeds } from '../amount.ts';
import type { CallRow, CardRow } from '../state.ts';
import { type Attempt, namesTool } from './attempt.ts';

export function needsPersonFor({ requires_human_for: entries = [] }: Card, facts: Facts): boolean {
  const { effect = '', definition } = facts;
  // A call described only as `send` may well be the `reply.send` that needs a person.
  const mayBe = (entry: string): boolean => definition === undefined && effectCovers(effect, entry);
  return namesTool(entries, facts.tool) || entries.some((entry) => effectCovers(entry, effect) || mayBe(entry));
}

export const unitAboveThreshold = ({ requires_human_above }: Card, quantities?: Amounts): string | undefined =>
  requires_human_above &&
  Object.entries(requires_human_above).find(([unit, most]) => exceeds(own(quantities, unit) ?? '0', most))?.[0];

export type Need = Pick<Verdict, 'cause' | 'field'>;

/** Why some card of the chain wants a person to look, if one does. */
export function needOf(facts: Facts, chain: CardRow[], waivers: CardRow[]): Need | undefined {
  if (waivers.some(({ card }) => card.otherwise === 'review')) return { cause: 'scope' };
  for (const { card } of chain) {
    if (card.requires_human_for && needsPersonFor(card, facts)) return { cause: 'effect' };
    const field = unitAboveThreshold(card, facts.quantities);
    if (field) return { cause: 'threshold', field };
  }
  return undefined;
}

export const isWaiting = ({ state }: CallRow): boolean => state === 'review' || state === 'approved';

/** `asked` is the review of this action that still stands, if any. No verdict means that it was approved. */
export function approvalGate({ view, facts, now_ms }: Attempt, need: Need, asked?: CallRow): Verdict | undefined {
  if (asked?.state === 'rejected') return { decision: 'deny', reason: 'approval_rejected' };
  if (asked?.state === 'approved') return undefined;
  const queue = asked ? [] : (view.get('queues', facts.subject ?? '') ?? []);
  if (queue.filter(([, until_ms]) => now_ms < until_ms).length >= LIMITS.open_reviews) {
    return { decision: 'deny', reason: 'limit_exceeded', field: 'open_reviews', remaining: { open_reviews: '0' } };
  }
  return { decision: 'review', reason: 'approval_required', ...need };
}
