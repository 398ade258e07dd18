import { GATES, gateOf, REASONS } from '@permit/contracts';
import { type Need, needsOfChain } from './gates/approval.ts';
import { type Attempt, isSame, listsTool, type Refused } from './gates/attempt.ts';
import { cardGate } from './gates/card.ts';
import { effectGate } from './gates/effect.ts';
import { limitGate } from './gates/limit.ts';
import { ownerGate, scopeGate } from './gates/object.ts';
import { resultGate } from './gates/result.ts';
import { toolGate } from './gates/tool.ts';
import { cardsOf, holdingsOf, isInProject, shortlist } from './holdings.ts';
import { type CardRow, chainOf, holdingKey, must } from './state.ts';

/** A card that the call fits, with or without a person. */
export interface Fit {
  card: string;
  /** That card, then its ancestors. */
  chain: CardRow[];
  ends_ms: number;
  needs: Need[];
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
    chain,
    ends_ms: Math.min(task_ends_ms, ...chain.map(({ due_ms }) => due_ms as number)),
    needs: needsOfChain(attempt.facts, chain, waivers),
    observed: waivers.some(({ card }) => card.otherwise === 'observe'),
  };
}

const hindrance = ({ needs, observed }: Fit): number => (needs.length > 0 ? 2 : observed ? 1 : 0);
const seqOf = ({ chain }: Fit): number => chain[0]?.seq as number;

/** One that needs no person, then the one that ends first, then the oldest. */
const isBetter = (one: Fit, other: Fit): boolean =>
  (hindrance(one) - hindrance(other) || one.ends_ms - other.ends_ms || seqOf(one) - seqOf(other)) < 0;

function bestFit(attempt: Attempt, subject: string): Fit | undefined {
  const { view, facts } = attempt;
  let best: Fit | undefined;
  for (const holding of holdingsOf(view, subject, facts.task)) {
    const { ids, ordered } = shortlist(view, holding, facts.items);
    for (const id of ids) {
      const row = must(view, 'cards', id);
      if (!listsTool(attempt, row.card.tools) || !isSame(attempt, row.card.subject, subject)) continue;
      const result = tryCard(attempt, row);
      if ('reason' in result) continue;
      if (!best || isBetter(result, best)) best = result;
      // None of the rest ends sooner.
      if (ordered && row.card.task === undefined && hindrance(result) === 0) break;
    }
  }
  return best;
}

/** How far a card got. Those that fail the card gate tie, so that the newest one speaks. */
const progress = ({ reason }: Refused): number => REASONS.indexOf(gateOf(reason) === 'card' ? GATES.card[0] : reason);

/** Precondition: no card fits. */
function furthestRefusal(attempt: Attempt, subject: string): Refused {
  const { view, facts } = attempt;
  const all = cardsOf(view, subject, facts.task, 'ended')
    .concat(cardsOf(view, subject, facts.task, 'live'))
    .filter((row) => isSame(attempt, row.card.subject, subject) && isInProject(row, facts))
    .sort((one, other) => other.seq - one.seq);
  const naming = all.filter(({ card }) => listsTool(attempt, card.tools));
  if (naming.length === 0 && facts.task === undefined) {
    const granted = view.get('holdings', holdingKey(subject))?.task_tools ?? [];
    if (listsTool(attempt, granted)) return { reason: 'task_unknown' };
  }
  const likely = new Set(holdingsOf(view, subject, facts.task).flatMap((one) => shortlist(view, one, facts.items).ids));
  let furthest: Refused | undefined;
  for (const row of naming.length > 0 ? naming : all) {
    // A card that is not on a shortlist gets no further than its scope.
    if (furthest && progress(furthest) >= progress({ reason: 'scope_mismatch' }) && !likely.has(row.card.id)) continue;
    const refused = tryCard(attempt, row) as Refused;
    if (!furthest || progress(refused) > progress(furthest)) furthest = refused;
  }
  return furthest ?? { reason: 'no_card' };
}

/** The card that pays, or the refusal of the one that got furthest. Precondition: the subject is known. */
export function chooseCard(attempt: Attempt): Fit | Refused {
  const { subject, card } = attempt.facts as { subject: string; card?: string };
  if (card === undefined) return bestFit(attempt, subject) ?? furthestRefusal(attempt, subject);
  const row = attempt.view.get('cards', card);
  const isOwn = row?.card.decision === 'allow' && isSame(attempt, row.card.subject, subject);
  return isOwn ? tryCard(attempt, row) : { reason: 'no_card' };
}
