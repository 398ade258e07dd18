// The cards that a subject holds, and those that bind it.

import { type Fact, isTarget } from '@permit/contracts';
import { timeSince } from './clock.ts';
import { oneForm } from './names.ts';
import { keysOfScope, keysOfTarget, Postings } from './scope/postings.ts';
import { type CardRow, chainOf, type Holding, holdingKey, must, type View } from './state.ts';

/** A subject's cards without a task and, if one is named, those within it. */
export function holdingsOf(view: View, subject: string, task: string | undefined): Holding[] {
  const general = view.get('holdings', holdingKey(subject));
  const within = task ? view.get('holdings', holdingKey(subject, task)) : undefined;
  return general && within ? [general, within] : general ? [general] : within ? [within] : [];
}

/** A card that names a project holds only for that project's calls. */
export const isInProject = ({ card }: Pick<CardRow, 'card'>, { project }: { project?: string }): boolean =>
  (card.project ?? project) === project;

/** The cards that allow: the live ones, or for each tool the last that ended. */
export function cardsOf(view: View, subject: string, task: string | undefined, which: 'live' | 'ended'): CardRow[] {
  const rows: CardRow[] = [];
  for (const holding of holdingsOf(view, subject, task))
    for (const id of holding[which]) rows.push(must(view, 'cards', id));
  return rows;
}

const expiries = new WeakMap<object, number>();

/** By the document, whatever has been recorded since. */
export function expiryMs(right: { expires_at: string }): number {
  if (!expiries.has(right)) expiries.set(right, Date.parse(right.expires_at));
  return expiries.get(right) as number;
}

/** Whether a person has ended this card: by its own revoke or its role's, or by closing its task. */
export function wasRevoked(view: View, { card, state }: CardRow): boolean {
  const role = card.role === undefined ? undefined : must(view, 'roles', card.role);
  if (state === 'revoked' || (role && (role.revoked || role.generation !== card.role_pin?.generation))) return true;
  return card.task !== undefined && must(view, 'tasks', card.task).state === 'closed';
}

/** A restriction ends by a revoke, or by the clock at each decision. So one reading that is ahead lifts it only then. */
export const stillBinds = (view: View, row: CardRow, now_ms: number): boolean =>
  chainOf(view, row).every((link) => now_ms < expiryMs(link.card) && !wasRevoked(view, link));

/** The subject's deny cards, cards with `requires_human_*` and delegated cards whose time is not over by the clock. */
export function bindingCards(view: View, subject: string, task: string | undefined, now_ms: number): CardRow[] {
  const rows: CardRow[] = [];
  for (const { binding } of holdingsOf(view, subject, task)) {
    for (const id of binding) {
      const row = must(view, 'cards', id);
      if (now_ms >= expiryMs(row.card)) break;
      rows.push(row);
    }
  }
  return rows;
}

/** A subject, then everyone who has delegated to it, directly or through others. Each name is in its one form. */
export function subjectsBehind(view: View, subject: string, task: string | undefined, now_ms: number): string[] {
  const subjects = [oneForm(subject)];
  let parents: Set<string> | undefined;
  for (const delegate of subjects) {
    for (const row of bindingCards(view, delegate, task, now_ms)) {
      const { parent } = row.card;
      if (parent === undefined || parents?.has(parent) || !stillBinds(view, row, now_ms)) continue;
      parents = (parents ?? new Set<string>()).add(parent);
      const above = chainOf(view, row).map(({ card }) => oneForm(card.subject));
      for (const name of above) if (!subjects.includes(name)) subjects.push(name);
    }
  }
  return subjects;
}

/** With fewer cards than this, trying each is quicker than an index. */
const INDEXED_CARDS = 8;

interface CardIndex {
  /** The first to expire is first. */
  cards: Postings<CardRow>;
  /** No card or ancestor expires before this. An ancestor may be replaced, so any parent makes it unknown. */
  earliest_ms: number;
  first_seq: number;
}

/** A holding is written anew whenever one of its cards changes. */
const indexes = new WeakMap<Holding, CardIndex>();

function indexOf(view: View, holding: Holding): CardIndex | undefined {
  if (holding.live.length < INDEXED_CARDS) return undefined;
  let index = indexes.get(holding);
  if (index) return index;
  const rows = holding.live.map((id) => must(view, 'cards', id));
  rows.sort((one, other) => expiryMs(one.card) - expiryMs(other.card) || one.seq - other.seq);
  index = {
    cards: new Postings(rows, ({ card }) =>
      card.otherwise === 'deny' && !card.binds && !card.project ? keysOfScope(card.scope) : undefined,
    ),
    earliest_ms: rows.some(({ card }) => card.parent) ? -Infinity : expiryMs((rows[0] as CardRow).card),
    first_seq: rows.reduce((least, { seq }) => Math.min(least, seq), Infinity),
  };
  indexes.set(holding, index);
  return index;
}

/** The live cards whose scope could cover these targets, with the first to expire first if `ordered`. */
export function shortlist(view: View, holding: Holding, items: Fact[]): { ids: string[]; ordered: boolean } {
  const index = indexOf(view, holding);
  const target = items.find(isTarget);
  if (!index || !target) return { ids: holding.live, ordered: false };
  return {
    ids: index.cards.find(keysOfTarget(target)).map(({ card }) => card.id),
    ordered: index.earliest_ms > -Infinity,
  };
}

/** False only if none of the live cards, nor any ancestor, has run out. */
export function mayHaveExpired(view: View, holding: Holding, now_ms: number): boolean {
  const index = indexOf(view, holding);
  return !index || timeSince(view, index.first_seq, now_ms) >= index.earliest_ms;
}
