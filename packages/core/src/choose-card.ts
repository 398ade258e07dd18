import { GATES, gateOf, REASONS } from '@permit/contracts';
import { type Need, needOf } from './gates/approval.ts';
import { type Attempt, namesTool, type Refused } from './gates/attempt.ts';
import { cardGate, cardsOf, denyCardAgainst } from './gates/card.ts';
import { effectGate } from './gates/effect.ts';
import { limitGate } from './gates/limit.ts';
import { ownerGate, scopeGate } from './gates/object.ts';
import { resultGate } from './gates/result.ts';
import { toolGate } from './gates/tool.ts';
import { type CardRow, chainOf, must } from './state.ts';

/** A card that the call fits, with or without a person. */
export interface Fit {
  card: string;
  ends_ms: number;
  need?: Need;
  observed: boolean;
}

function tryCard(attempt: Attempt, row: CardRow): Fit | Refused {
  const chain = chainOf(attempt.view, row);
  const waivers: CardRow[] = [];
  const refused =
    cardGate(attempt, chain) ??
    toolGate(attempt, chain) ??
    effectGate(attempt, chain) ??
    scopeGate(attempt, chain, waivers) ??
    ownerGate(attempt) ??
    resultGate(attempt) ??
    limitGate(attempt, chain);
  if (refused) return { card: row.card.id, ...refused };
  const { task } = row.card;
  const task_ends_ms = task === undefined ? Infinity : (must(attempt.view, 'tasks', task).due_ms as number);
  return {
    card: row.card.id,
    ends_ms: Math.min(task_ends_ms, ...chain.map(({ due_ms }) => due_ms as number)),
    need: needOf(attempt.facts, chain, waivers),
    observed: waivers.some(({ card }) => card.otherwise === 'observe'),
  };
}

/** How far a card got. Those that fail the card gate tie, so that the newest one speaks. */
const progress = ({ reason }: Refused): number => REASONS.indexOf(gateOf(reason) === 'card' ? GATES.card[0] : reason);

const hindrance = ({ need, observed }: Fit): number => (need ? 2 : observed ? 1 : 0);

/** Oldest first. */
function candidates({ view, facts }: Attempt, subject: string): CardRow[] | Refused {
  if (facts.card !== undefined) {
    const row = view.get('cards', facts.card);
    return row?.card.subject === subject && row.card.decision === 'allow' ? [row] : { reason: 'no_card' };
  }
  const all = cardsOf(view, subject, facts.task, 'ended')
    .concat(cardsOf(view, subject, facts.task, 'live'))
    .filter(({ card }) => card.decision === 'allow');
  // Most subjects hold one card, and even a sort of one is dear.
  if (all.length > 1) all.sort((one, other) => one.seq - other.seq);
  const naming = all.filter(({ card }) => namesTool(card.tools, facts.tool));
  if (naming.length > 0) return naming;
  const forgotTask = facts.task === undefined && view.get('holdings', subject)?.task_tools?.includes(facts.tool);
  return forgotTask ? { reason: 'task_unknown' } : all;
}

/** The card that pays, or the refusal of the one that got furthest. Precondition: the subject is known. */
export function chooseCard(attempt: Attempt): Fit | Refused {
  const subject = attempt.facts.subject as string;
  const rows = denyCardAgainst(attempt, subject) ?? candidates(attempt, subject);
  if (!Array.isArray(rows)) return rows;

  let best: Fit | undefined;
  let furthest: Refused | undefined;
  for (const row of rows) {
    const result = tryCard(attempt, row);
    if ('reason' in result) {
      if (!furthest || progress(result) >= progress(furthest)) furthest = result;
    } else if (!best || (hindrance(result) - hindrance(best) || result.ends_ms - best.ends_ms) < 0) {
      best = result;
    }
  }
  return best ?? furthest ?? { reason: 'no_card' };
}
