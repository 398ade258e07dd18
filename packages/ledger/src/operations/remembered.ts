// The targets that approvers have added to a card.

import { type ChangeAnswer, type Page, Problem, type RememberedTarget, timeOf } from '@permit/contracts';
import { entryHolds } from '@permit/core';
import type { Transaction } from '@permit/engine';
import { parseEmail } from '@permit/policy';
import { type Context, notFound } from '../context.ts';
import { digestsIn, withClearText } from '../views/digests.ts';

function rememberedBy({ view, now_ms }: Transaction, card: string): RememberedTarget[] {
  if (!view.get('cards', card)) throw notFound('card', card);
  return Object.entries(view.get('remembered', card) ?? {})
    .filter(([, entry]) => entryHolds(view, entry, now_ms))
    .map(([key, { call, due_ms }]) => {
      const [effect = '', _kind, ...words] = key.split(' ');
      return { key, effect, target: words.join(' '), call, until: timeOf(due_ms) };
    });
}

export async function listRemembered(context: Context, card: string): Promise<Page<RememberedTarget>> {
  const items = await context.transact((tx) => rememberedBy(tx, card));
  const clear = await context.tenant.vault.get(items.flatMap(({ target }) => digestsIn(target)));
  return { items: items.map((item) => ({ ...item, target: withClearText(item.target, clear) })), next: null };
}

/** The ways in which the log may spell a target that a person has typed. */
function spellingsOf({ secrets }: Transaction, target: string): string[] {
  const spellings = [target, `https://${target}`, `http://${target}`];
  if (!/^[^\s:/]+@[^\s:/]+$/.test(target)) return spellings;
  const { address, domain } = parseEmail(target);
  return [`${secrets.digest('email', address)}@${domain}`];
}

export const forget = (context: Context, card: string, { target }: { target?: string }): Promise<ChangeAnswer> =>
  context.transactIfKnown((tx, { actor }) => {
    const spellings = target === undefined ? undefined : spellingsOf(tx, target);
    const found = rememberedBy(tx, card).filter(
      (one) => !spellings || one.key === target || spellings.includes(one.target),
    );
    if (spellings && found.length === 0) throw new Problem('not_found', `Card ${card} does not remember ${target}.`);
    if (found.length > 0)
      tx.record(actor, { type: 'targets.forgotten', card, keys: spellings ? found.map(({ key }) => key) : [] });
    return {
      changed: found.length > 0,
      message: `Card ${card} has forgotten ${found.length} of its remembered targets.`,
    };
  });
