import { canonical } from '@permit/audit';
import { everyItem, timeOf } from '@permit/contracts';
import { lapseOf, must, standingOf } from '@permit/core';
import { Context } from '../context.ts';
import type { Ledger } from '../ledger.ts';

/** A card's renewals are `ID~1`, `ID~2` and so on, so two prompts at once make one. */
function nextId(id: string): string {
  const [, stem = id, count = 0] = /^(.*)~(\d+)$/s.exec(id) ?? [];
  return `${stem}~${Number(count) + 1}`;
}

/**
 * Grants afresh, as it stood, each card of this project that has `prompt: [renew]` and has ended by its own time alone.
 * It keeps its pins, so a tool that has changed since stays refused. No server offers this.
 */
export async function renewCards(
  ledger: Ledger,
  tenant: string,
  actor: string,
  holder: { subject: string; project: string },
): Promise<void> {
  const access = { tenant, actor, kinds: ['admin'] } as const;
  const ended: string[] = [];
  for await (const card of everyItem((after) =>
    ledger.as(access).cards({ subject: holder.subject, state: 'expired', after, limit: 1000 }),
  )) {
    if (card.project === holder.project && card.prompt?.includes('renew') && !card.parent && !card.task)
      ended.push(card.id);
  }
  if (ended.length === 0) return;
  await new Context(ledger, access).transact((tx) => {
    const { view, now_ms } = tx;
    if (view.get('meta', 'tenant')?.frozen) return;
    for (const id of ended.filter((one) => !view.get('cards', nextId(one)))) {
      const row = must(view, 'cards', id);
      if (standingOf(view, row, now_ms).state !== 'expired') continue;
      const ttl_ms = Date.parse(row.card.expires_at) - Date.parse((row.replaced ?? row).at);
      const card = { ...row.card, id: nextId(id), expires_at: timeOf(now_ms + ttl_ms) };
      tx.recordAll('system', lapseOf(view, 'cards', id, now_ms));
      tx.record(actor, { type: 'card.granted', card: JSON.parse(canonical(card)) });
    }
  });
}
