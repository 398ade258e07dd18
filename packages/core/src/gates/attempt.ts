import { type Facts, own, type Refusal, type Verdict } from '@permit/contracts';
import { namesTool, sameName, toolName } from '../names.ts';
import { type CardRow, must, type RoleRow, type View } from '../state.ts';

/** What every gate may look at. */
export interface Attempt {
  view: View;
  facts: Facts;
  by: string;
  now_ms: number;
  /** Only a replay names the rules. A new call gets this release's. */
  rules?: number;
}

export type Refused = Omit<Verdict, 'decision' | 'reason'> & { reason: Refusal };

/** A gate that judges a card together with its ancestors. */
export type CardGate = (attempt: Attempt, chain: CardRow[]) => Refused | undefined;

/** Rules 1 took two Unicode forms of a name for two names. */
export const isSame = ({ rules }: Attempt, one: string, other: string): boolean =>
  rules === 1 ? one === other : sameName(one, other);

/** Whether a list has the tool that is called, in any version. */
export const listsTool = (attempt: Attempt, references: string[]): boolean =>
  namesTool(references, attempt.facts.tool) &&
  (attempt.rules !== 1 || references.some((reference) => toolName(reference) === attempt.facts.tool));

/** A catalog call that states no version means the one that was pinned; whether it still is, is a later check. */
export function referenceFits(
  attempt: Attempt,
  reference: string,
  version?: string,
  pins?: Record<string, string>,
): boolean {
  const { tool } = attempt.facts;
  if (isSame(attempt, reference, tool)) return true;
  if (version !== undefined) return isSame(attempt, reference, `${tool}@${version}`);
  return own(pins, tool) !== undefined && isSame(attempt, toolName(reference), tool);
}

export const roleOf = (view: View, { card }: CardRow): RoleRow | undefined =>
  card.role === undefined ? undefined : must(view, 'roles', card.role);

/** The first refusal along a chain, naming the ancestor that it came from. */
export function firstRefusal(chain: CardRow[], judge: (row: CardRow) => Refused | undefined): Refused | undefined {
  for (const row of chain) {
    const refused = judge(row);
    if (refused) return row === chain[0] ? refused : { refused_by: row.card.id, ...refused };
  }
  return undefined;
}
