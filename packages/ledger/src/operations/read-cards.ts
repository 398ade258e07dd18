import { type CardFilter, type CardView, LIMITS, type Page } from '@permit/contracts';
import { type CardRow, must } from '@permit/core';
import type { Projection } from '@permit/engine';
import { type CardCriteria, isWantedCard, type Range } from '@permit/history';
import type { z } from 'zod';
import { type Context, notFound } from '../context.ts';
import { cardView, revealCards } from '../views/card.ts';
import { filterOf } from '../views/filter.ts';
import { rangeOf } from '../views/paging.ts';

export async function getCard(context: Context, id: string): Promise<CardView> {
  const card = await context.transact(({ view, now_ms }) => {
    const row = view.get('cards', id);
    if (!row) throw notFound('card', id);
    return cardView(view, row, now_ms);
  });
  await revealCards(context.tenant.vault, [card]);
  return card;
}

/** A page of cards by their recorded state: the live ones from memory and, unless `onlyLive`, the others from history. */
async function findCards(
  projection: Projection,
  range: Range,
  criteria: CardCriteria & { limit: number },
  onlyLive = false,
): Promise<Page<CardRow>> {
  // Before the wait, so that a card which ends meanwhile is found at least once.
  const live = [...projection.live('cards').values()];
  const ended = onlyLive ? { items: [], next: null } : await projection.search('endedCards', range, criteria);
  const from = (range.newestFirst && ended.next) || range.from;
  const to = (!range.newestFirst && ended.next) || range.to;
  const found = new Map(ended.items.map((row) => [row.seq, row]));
  for (const row of live) {
    if (row.seq >= from && row.seq <= to && isWantedCard(criteria, row)) found.set(row.seq, row);
  }
  const rows = [...found.values()].sort((one, other) => (range.newestFirst ? -1 : 1) * (one.seq - other.seq));
  const items = rows.slice(0, criteria.limit);
  return { items, next: rows.length > items.length ? (items.at(-1) as CardRow).seq : ended.next };
}

/** A card and all that were ever delegated from it. */
async function familyOf(projection: Projection, id: string): Promise<string[]> {
  const family = [id];
  for (let parents = [id]; parents.length > 0; ) {
    const children: string[] = [];
    for (let after: number | null = 0; after !== null; ) {
      const range = rangeOf({ order: 'oldest', after }, projection.position.seq);
      const page = await findCards(projection, range, { parents, limit: LIMITS.list });
      children.push(...page.items.map(({ card }) => card.id));
      after = page.next;
    }
    for (const child of children) family.push(child);
    parents = children;
  }
  return family;
}

/** The cards that a call must have been judged under, if the query names any. */
export async function cardsAskedFor(
  context: Context,
  { card, under }: { card?: string; under?: string },
): Promise<string[] | undefined> {
  if (under === undefined) return card === undefined ? undefined : [card];
  const family = await context.tenant.search((projection) => familyOf(projection, under));
  return card === undefined ? family : family.filter((id) => id === card);
}

export async function listCards(context: Context, filter: z.output<typeof CardFilter>): Promise<Page<CardView>> {
  await context.transact(() => {});
  const { state, parent, remembers, limit } = filter;
  const criteria = {
    ...filterOf(filter, context.tenant.secrets),
    parents: parent === undefined ? undefined : [parent],
    remembers,
  };

  // Whether a card still holds depends on its ancestors, which only a transaction can see.
  const page: Page<CardView> = { items: [], next: filter.after ?? null };
  do {
    const rows = await context.tenant.search((projection) => {
      const range = rangeOf({ ...filter, after: page.next ?? undefined }, projection.position.seq);
      return findCards(projection, range, { ...criteria, limit: limit - page.items.length }, state === 'live');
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
