import { type Approvers, type Card, type Facts, isTarget, LIMITS, type Verdict } from '@permit/contracts';
import { actionsOf } from '../flights.ts';
import { bindingCards, isInProject, stillBinds } from '../holdings.ts';
import { matches, mayHaveEffect, unstatedUnit } from '../match-call.ts';
import { namesTool } from '../names.ts';
import { isRemembered } from '../remembered.ts';
import { isApproved, isExecutorsPrompt, isPrompt } from '../reviews.ts';
import { isRequested } from '../scope/match.ts';
import { overlaps } from '../scope/overlap.ts';
import { asSeenBy } from '../scope/worktrees.ts';
import type { CallRow, CardRow } from '../state.ts';
import { unitAbove } from '../units.ts';
import type { Attempt } from './attempt.ts';

/** One rule's reason to ask a person. */
export interface Need extends Pick<Verdict, 'cause' | 'field' | 'guardrail' | 'refused_by'> {
  approvers?: Approvers;
  prompt?: true;
}

const whoAnswers = ({ approvers, prompt }: Card): Need => ({
  approvers,
  prompt: prompt?.includes('approve') || undefined,
});

export const needsPersonFor = ({ requires_human_for: entries }: Card, facts: Facts): boolean =>
  entries !== undefined && (namesTool(entries, facts.tool) || mayHaveEffect(entries, facts));

function ownNeed(card: Card, facts: Facts): Need | undefined {
  const { requires_human_above: thresholds } = card;
  if (needsPersonFor(card, facts)) return { cause: 'effect', ...whoAnswers(card) };
  if (!thresholds) return undefined;
  const unstated = facts.definition === undefined ? unstatedUnit(thresholds, facts) : undefined;
  const field = unitAbove(thresholds, facts.quantities) ?? unstated;
  return field === undefined ? undefined : { cause: 'threshold', field, ...whoAnswers(card) };
}

/** What the cards that pay for the call ask for. `waivers` are those whose `otherwise` let it by. */
export function needsOfChain(facts: Facts, chain: CardRow[], waivers: CardRow[]): Need[] {
  const needs: Need[] = [];
  for (const { card } of waivers) if (card.otherwise === 'review') needs.push({ cause: 'scope', ...whoAnswers(card) });
  for (const { card } of chain) {
    const need = ownNeed(card, facts);
    if (need) needs.push(need);
  }
  return needs;
}

function concerns({ view, facts: given, now_ms }: Attempt, { card }: CardRow): boolean {
  const facts = asSeenBy(card, given);
  if (!matches({ tools: card.tools, effects: card.operations }, facts, [])) return false;
  const targets = facts.items.filter(isTarget);
  return (
    targets.length === 0 ||
    targets.some(
      (fact) =>
        overlaps(card.scope, facts, fact) ||
        isRequested(card.scope, fact) ||
        isRemembered(view, card, facts, fact, now_ms),
    )
  );
}

/** What any other card of these subjects asks for, whether or not it could pay. Under rules 1, the loosest card decided alone. */
export function needsOfOthers(attempt: Attempt, subjects: string[], chain: CardRow[]): Need[] {
  const { view, facts, now_ms, rules } = attempt;
  const needs: Need[] = [];
  for (const subject of rules === 1 ? [] : subjects) {
    for (const row of bindingCards(view, subject, facts.task, now_ms)) {
      const need = ownNeed(row.card, facts);
      if (!need || !isInProject(row, facts) || chain.some(({ card }) => card.id === row.card.id)) continue;
      if (concerns(attempt, row) && stillBinds(view, row, now_ms)) needs.push({ ...need, refused_by: row.card.id });
    }
  }
  return needs;
}

/** A rejection holds for the action, whichever card would allow it now, and along a line of delegates. */
function isRejected({ view, facts, now_ms, rules }: Attempt, needs: Need[], asked?: CallRow): boolean {
  // Under rules 1 it held only for the same digest, and only while the chosen card asked for a person.
  if (rules === 1) return needs.length > 0 && asked?.state === 'rejected';
  return actionsOf(facts)
    .concat(facts.actions_above ?? [])
    .some((action) => now_ms < (view.get('rejections', action)?.until_ms ?? -Infinity));
}

/** `asked` is the review of this action that still stands, if any. No verdict means that no more people are needed. */
export function approvalGate(attempt: Attempt, needs: Need[], asked?: CallRow): Verdict | undefined {
  const { view, facts, now_ms, rules } = attempt;
  if (isRejected(attempt, needs, asked)) return { decision: 'deny', reason: 'approval_rejected' };
  if (needs.length === 0) return undefined;
  const distinct = new Map(needs.map(({ approvers = {} }) => [JSON.stringify(approvers), approvers]));
  const approvers = needs.some((need) => need.approvers) ? [...distinct.values()] : undefined;
  const prompt = (!approvers && needs.every((need) => need.prompt)) || undefined;
  // A rule that came after a yes at a prompt may be one that the prompt cannot answer.
  const isOutranked = (by = ''): boolean => (approvers ? isPrompt(by) : !prompt && isExecutorsPrompt(by));
  // Under rules 1, an approval outlived the key that gave it.
  if (
    asked &&
    (rules === 1
      ? asked.state === 'approved'
      : isApproved(view, asked, approvers, now_ms) && !isOutranked(asked.review?.by))
  )
    return undefined;

  const queue = asked ? [] : (view.get('queues', facts.subject ?? '') ?? []);
  if (queue.filter(([, until_ms]) => now_ms < until_ms).length >= LIMITS.open_reviews) {
    return { decision: 'deny', reason: 'limit_exceeded', field: 'open_reviews', remaining: { open_reviews: '0' } };
  }
  return { decision: 'review', reason: 'approval_required', ...needs[0], approvers, prompt };
}
