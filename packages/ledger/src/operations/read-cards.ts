import type { CardFilter, CardView, Page } from '@permit/contracts';
import { type CardRow, must } from '@permit/core';
import type { z } from 'zod';
import { type Context, notFound } from '../context.ts';
import { cardView, revealCards } from '../views/card.ts';
import { Matcher } from '../views/filter.ts';
import { pageOf, rangeOf } from '../views/paging.ts';

export async function getCard(context: Context, id: string): Promise<CardView> {
  const card = await context.transact(({ view, now_ms }) => {
    const row = view.get('cards', id);
    if (!row) throw notFound('card', id);
    return cardView(view, row, now_ms);
  });
  await revealCards(context.tenant.vault, [card]);
  return card;
}

export async function listCards(context: Context, filter: z.output<typeof CardFilter>): Promise<Page<CardView>> {
  await context.transact(() => {});
  const { subject, state, parent, limit } = filter;
  const matcher = new Matcher(filter, context.tenant.secrets);
  const isWanted = ({ card, at, state: recorded }: CardRow): boolean =>
    matcher.card(card) &&
    matcher.time(at) &&
    (parent ?? card.parent) === card.parent &&
    (state !== 'live' || recorded === 'live');
  const mentions = [subject, parent, state === 'live' ? state : undefined].flatMap((text) =>
    text ? JSON.stringify(text) : [],
  );

  // Whether a card still holds depends on its ancestors, which only a transaction can see.
  const page: Page<CardView> = { items: [], next: filter.after ?? null };
  do {
    const paging = { ...filter, after: page.next ?? undefined };
    const rows = await context.tenant.search((file) => {
      const head = file.position().seq;
      const range = rangeOf(paging, head, Infinity, mentions);
      return pageOf(file.rows('cards', range), isWanted, limit - page.items.length, range, head);
    });
    const cards = await context.transact(({ view, now_ms }) =>
      rows.items.map(({ card }) => cardView(view, must(view, 'cards', card.id), now_ms)),
    );
    page.items.push(...cards.filter((card) => (state ?? card.state) === card.state));
    page.next = rows.next;
  } while (page.next !== null && page.items.length < limit / 2);
  await revealCards(context.tenant.vault, page.items);
  return page;
}
