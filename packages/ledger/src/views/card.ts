import { type Amounts, type CardView, type Scope, timeOf } from '@permit/contracts';
import {
  type CardRow,
  chainOf,
  headroom,
  mapValues,
  meterAt,
  must,
  remainingOf,
  standingOf,
  toQuantities,
  type View,
} from '@permit/core';
import type { TenantVault } from '@permit/engine';
import { digestsIn, withClearText } from './digests.ts';

/** The earliest end of a card, its ancestors and its task. */
export function endOf(view: View, row: CardRow): string {
  const task = row.card.task === undefined ? [] : [must(view, 'tasks', row.card.task).task];
  const rights = [...chainOf(view, row).map(({ card }) => card), ...task];
  return timeOf(Math.min(...rights.map(({ expires_at }) => Date.parse(expires_at))));
}

export function cardView(view: View, row: CardRow, now_ms: number): CardView {
  const { pins: _p, role_pin: _r, binds: _b, document: _d, ...shown } = structuredClone(row.card);
  const { limit, requires_human_above, ...card } = shown;
  const used: Amounts = {};
  const windows: CardView['windows'] = {};
  for (const unit of Object.keys({ calls: 0, bytes: 0, ...limit, ...view.get('meters', card.id) })) {
    const { used: amount, resets_ms } = meterAt(view, row, unit, { now_ms });
    used[unit] = amount;
    const { per, zone = 'UTC' } = limit[unit] ?? {};
    if (per && resets_ms) windows[unit] = { per, zone, resets_at: timeOf(resets_ms) };
  }
  const chain = chainOf(view, row);
  const task = card.task === undefined ? undefined : must(view, 'tasks', card.task).task;
  return {
    ...card,
    ends_at: endOf(view, row),
    ...standingOf(view, row, now_ms),
    limit: toQuantities(mapValues(limit, ({ max }) => max)),
    used: toQuantities(used),
    remaining: toQuantities(remainingOf(headroom(view, chain, { now_ms }))),
    windows,
    requires_human_above: requires_human_above && toQuantities(requires_human_above),
    purpose: task?.purpose,
    granted_at: row.at,
    granted_by: row.by,
    seq: row.seq,
  };
}

/** Puts back the addresses, words and values of each scope, where the vault still has them. */
export async function revealCards(vault: TenantVault, cards: CardView[]): Promise<void> {
  const clear = await vault.get(cards.flatMap(({ scope }) => digestsIn(JSON.stringify(scope))));
  if (clear.size === 0) return;
  const reveal = (_: string, value: unknown): unknown =>
    typeof value === 'string' ? withClearText(value, clear) : value;
  for (const card of cards) card.scope = JSON.parse(JSON.stringify(card.scope), reveal) as Scope;
}
