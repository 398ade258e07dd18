import { type CardRow, holdingKey, isDue, must, type View } from '../state.ts';
import { type Attempt, type CardGate, firstRefusal, namesTool, type Refused, roleOf } from './attempt.ts';

/** The subject's cards that apply with this task: the live ones, or for each tool the last that ended. */
export function cardsOf(view: View, subject: string, task: string | undefined, which: 'live' | 'ended'): CardRow[] {
  const general = view.get('holdings', subject)?.[which] ?? [];
  if (general.length === 0 && !task) return [];
  const ids = task ? [...general, ...(view.get('holdings', holdingKey(subject, task))?.[which] ?? [])] : general;
  return ids.map((id) => must(view, 'cards', id));
}

/** Why a card no longer holds, leaving its task and its ancestors aside. */
export function endOf(view: View, row: CardRow, now_ms: number): Refused | undefined {
  if (row.state === 'revoked') return { reason: 'card_revoked' };
  if (row.state === 'expired' || isDue(row, now_ms)) return { reason: 'card_expired' };
  const role = roleOf(view, row);
  if (role && (role.revoked || role.generation !== row.card.role_pin?.generation)) {
    return { reason: 'role_revoked', role: role.role.role };
  }
  return undefined;
}

/** A deny card names a tool in every version. */
export function denyCardAgainst({ view, facts, now_ms }: Attempt, subject: string): Refused | undefined {
  const deny = cardsOf(view, subject, facts.task, 'live').find(
    (row) => row.card.decision === 'deny' && namesTool(row.card.tools, facts.tool) && !isDue(row, now_ms),
  );
  return deny && { reason: 'card_not_allowed', refused_by: deny.card.id };
}

/** Precondition: the caller's own deny cards were checked. They count whichever card is used. */
export const cardGate: CardGate = (attempt, chain) =>
  firstRefusal(chain, ({ card }) =>
    card.task !== undefined && card.task !== attempt.facts.task ? { reason: 'task_unknown' } : undefined,
  ) ??
  firstRefusal(chain, ({ card }) =>
    card.subject === attempt.facts.subject ? undefined : denyCardAgainst(attempt, card.subject),
  ) ??
  firstRefusal(chain, (row) => endOf(attempt.view, row, attempt.now_ms));
