import { type Facts, own, type Refusal, type Verdict } from '@permit/contracts';
import { type CardRow, must, type RoleRow, type View } from '../state.ts';

/** What every gate may look at. */
export interface Attempt {
  view: View;
  facts: Facts;
  by: string;
  now_ms: number;
}

export type Refused = Omit<Verdict, 'decision' | 'reason'> & { reason: Refusal };

/** A gate that judges a card together with its ancestors. */
export type CardGate = (attempt: Attempt, chain: CardRow[]) => Refused | undefined;

export const toolName = (reference: string): string => reference.split('@', 1)[0] as string;

export const namesTool = (references: string[], tool: string): boolean =>
  references.some((reference) => reference === tool || (reference.startsWith(tool) && reference[tool.length] === '@'));

/** A catalog call that states no version means the one that was pinned; whether it still is, is a later check. */
export function referenceFits(reference: string, facts: Facts, pins?: Record<string, string>): boolean {
  if (reference === facts.tool) return true;
  if (facts.version !== undefined) return reference === `${facts.tool}@${facts.version}`;
  return own(pins, facts.tool) !== undefined && toolName(reference) === facts.tool;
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
