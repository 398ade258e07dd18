import type { Card, Fact, Facts } from '@permit/contracts';

export const liesIn = (folder: string, { kind, value }: Fact): boolean =>
  (kind === 'path' || kind === 'tree') && `${value}/`.startsWith(`${folder}/`);

/** The facts as a card of the project sees them: a path in a worktree is the same path in the project. */
export function asSeenBy({ project }: Card, facts: Facts): Facts {
  const { worktrees } = facts;
  if (!worktrees || project === undefined) return facts;
  const moved = (fact: Fact): Fact => {
    const tree = worktrees.find((one) => liesIn(one, fact));
    return tree === undefined ? fact : { ...fact, value: project + fact.value.slice(tree.length) };
  };
  return { ...facts, items: facts.items.map(moved) };
}
