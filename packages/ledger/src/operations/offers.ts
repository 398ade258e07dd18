import type { Offer, OfferQuery, Offers } from '@permit/contracts';
import {
  bindingCards,
  type CardRow,
  cardsOf,
  catalogEntry,
  chainOf,
  namesTool,
  standingOf,
  subjectsBehind,
  toolName,
  upstreamOf,
  type View,
} from '@permit/core';
import type { Context } from '../context.ts';
import { isFrozen } from '../views/tenant.ts';

/** Whether an ancestor, a role or a deny card keeps the tool from a card that names it. */
function isBarred(view: View, row: CardRow, tool: string, task: string | undefined, now_ms: number): boolean {
  const binding = subjectsBehind(view, row.card.subject, task, now_ms).flatMap((one) =>
    bindingCards(view, one, task, now_ms),
  );
  if (binding.some(({ card }) => card.decision === 'deny' && namesTool(card.tools, tool))) return true;
  return chainOf(view, row).some(({ card }) => {
    const role = card.role === undefined ? undefined : view.get('roles', card.role)?.role;
    const allowed = role?.allowed.map((entry) => entry.tool) ?? [];
    const outsideRole = role && (namesTool(role.denied, tool) || !namesTool(allowed, tool));
    return !namesTool(card.tools, tool) || outsideRole;
  });
}

function offerOf(view: View, tool: string, live: CardRow[]): Offer {
  const inCatalog = catalogEntry(view, tool).tool?.upstream;
  const pinned = live.map((row) => chainOf(view, row).flatMap((link) => upstreamOf(link, tool) ?? []));
  const takesAny = live.length === 0 || pinned.some((pins) => pins.length === 0);
  const all = (key: keyof Offer['scope']): string[] => [...new Set(live.flatMap(({ card }) => card.scope[key] ?? []))];
  return {
    tool,
    cards: live.map(({ card }) => card.id),
    upstreams: inCatalog ? [inCatalog] : takesAny ? undefined : [...new Set(pinned.flat())],
    pinned: pinned.some((pins) => pins.length > 0) ? [...new Set(pinned.flat())] : undefined,
    scope: { paths: all('paths'), domains: all('domains'), resources: all('resources') },
  };
}

export const offers = (context: Context, { subject, task }: OfferQuery): Promise<Offers> =>
  context.transact(({ view, now_ms }) => {
    const cards = [...cardsOf(view, subject, task, 'live'), ...cardsOf(view, subject, task, 'ended')]
      .sort((one, other) => one.seq - other.seq)
      .map((row) => ({ row, state: standingOf(view, row, now_ms).state }));
    const tools = new Set(cards.flatMap(({ row }) => row.card.tools.map(toolName)));
    const items = [...tools].flatMap((tool) => {
      const naming = cards.filter(
        ({ row }) => namesTool(row.card.tools, tool) && !isBarred(view, row, tool, task, now_ms),
      );
      const live = naming.filter(({ state }) => state === 'live').map(({ row }) => row);
      return live.length > 0 || naming.at(-1)?.state === 'expired' ? [offerOf(view, tool, live)] : [];
    });
    return { frozen: isFrozen(view), items };
  });
