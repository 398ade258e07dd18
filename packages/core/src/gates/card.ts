import type { CardState } from '@permit/contracts';
import { isOver } from '../clock.ts';
import { bindingCards, expiryMs, isInProject } from '../holdings.ts';
import { type CardRow, chainOf, must, type View } from '../state.ts';
import { type Attempt, type CardGate, firstRefusal, isSame, listsTool, type Refused, roleOf } from './attempt.ts';
import { taskStateAt } from './task.ts';

/** Why a card no longer holds, leaving its task and its ancestors aside. */
function endOf(view: View, row: CardRow, now_ms: number): Refused | undefined {
  if (row.state === 'revoked') return { reason: 'card_revoked' };
  if (row.card.decision === 'deny') return now_ms < expiryMs(row.card) ? undefined : { reason: 'card_expired' };
  if (row.state === 'expired' || isOver(view, row.replaced ?? row, row.due_ms as number, now_ms))
    return { reason: 'card_expired' };
  const role = roleOf(view, row);
  if (role && (role.revoked || role.generation !== row.card.role_pin?.generation)) {
    return { reason: 'role_revoked', role: role.role.role };
  }
  return undefined;
}

/** Whether a card holds now, and if not, what ended it other than its own revoke or expiry. */
export function standingOf(view: View, row: CardRow, now_ms: number): { state: CardState; ended_by?: string } {
  for (const link of chainOf(view, row)) {
    const end = endOf(view, link, now_ms);
    if (!end) continue;
    const ended_by = end.role ? `role ${end.role}` : link === row ? undefined : `card ${link.card.id}`;
    return { state: end.reason === 'card_expired' ? 'expired' : 'revoked', ended_by };
  }
  const { task } = row.card;
  const state = task === undefined ? 'open' : taskStateAt(view, must(view, 'tasks', task), now_ms);
  return state === 'open'
    ? { state: 'live' }
    : { state: state === 'closed' ? 'revoked' : 'expired', ended_by: `task ${task}` };
}

/** A deny card names a tool in every version. Of several, the oldest without a task speaks. */
export function denyCardAgainst(attempt: Attempt, subject: string): Refused | undefined {
  const { view, facts, now_ms, rules } = attempt;
  const denying = bindingCards(view, subject, facts.task, now_ms).filter(
    ({ card, state }) =>
      card.decision === 'deny' &&
      isInProject({ card }, facts) &&
      listsTool(attempt, card.tools) &&
      isSame(attempt, card.subject, subject) &&
      // Under rules 1, a deny card's end was recorded for good.
      (rules !== 1 || state === 'live'),
  );
  if (denying.length === 0) return undefined;
  const inTask = ({ card }: CardRow): number => Number(card.task !== undefined);
  const [first] = denying.sort((one, other) => inTask(one) - inTask(other) || one.seq - other.seq);
  return { reason: 'card_not_allowed', refused_by: first?.card.id };
}

/** The deny cards of these subjects count whichever card is used. Under rules 1, only those of the caller did. */
export function denyCardGate(attempt: Attempt, subjects: string[]): Refused | undefined {
  if (attempt.rules === 1) return denyCardAgainst(attempt, attempt.facts.subject as string);
  for (const subject of subjects) {
    const refused = denyCardAgainst(attempt, subject);
    if (refused) return refused;
  }
  return undefined;
}

export const cardGate: CardGate = (attempt, chain) =>
  firstRefusal(chain, (row) => (isInProject(row, attempt.facts) ? undefined : { reason: 'no_card' })) ??
  firstRefusal(chain, ({ card }) =>
    card.task !== undefined && card.task !== attempt.facts.task ? { reason: 'task_unknown' } : undefined,
  ) ??
  firstRefusal(chain, ({ card }) =>
    card.subject === attempt.facts.subject ? undefined : denyCardAgainst(attempt, card.subject),
  ) ??
  firstRefusal(chain, (row) => endOf(attempt.view, row, attempt.now_ms));
