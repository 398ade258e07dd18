import type { CallDecided, ParsedCall } from '@permit/contracts';
import { admits, asSeenBy, chainOf, must, showTarget, type View } from '@permit/core';

/** What put a call outside its card's scope. The executor's word for a command goes into the answer, and never into the log. */
export function outsideOf(view: View, event: CallDecided, { effects }: ParsedCall): string | undefined {
  const { facts, card, cause } = event;
  if (cause !== 'scope' || card === undefined)
    return event.item === undefined ? undefined : effects?.commands[event.item]?.cause;
  const chain = chainOf(view, must(view, 'cards', card));
  const seen = chain.map((row) => asSeenBy(row.card, facts).items);
  const misses = facts.items.flatMap((fact, index) => {
    if (chain.every((row, link) => admits(row.card.scope, facts, seen[link]?.[index] ?? fact))) return [];
    if (fact.kind === 'command') return effects?.commands[index]?.cause ?? `this ${fact.value} command is not covered`;
    const verb = (fact.effect ?? facts.effect)?.endsWith('write') ? 'a change to ' : '';
    return `${verb}${fact.kind === 'email' || fact.kind === 'value' ? fact.arg : showTarget(fact)} is not covered`;
  });
  return [...new Set(misses)].slice(0, 3).join(', and ') || undefined;
}
