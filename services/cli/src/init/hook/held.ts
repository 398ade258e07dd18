// The cards that `init` has granted in a project.

import type { Permit } from '@permit/client';
import { type CardView, everyItem } from '@permit/contracts';
import { POLICY_CARD } from '../../hook/project.ts';
import { grantedFrom } from '../cards.ts';
import { projectFile, slugOf } from '../project.ts';

/** Where release 0.1 kept the cards. */
export const earlierFile = (subject: string): string => projectFile(`${slugOf(subject)}-claude-code.cards.yaml`);

/** The cards that `init` has given this subject in this project, oldest first. */
export async function heldIn(permit: Permit, subject: string, project: string): Promise<CardView[]> {
  const held = (await grantedFrom(permit, subject, earlierFile(subject))).filter(({ state }) => state === 'live');
  for await (const card of everyItem((after) => permit.cards({ subject, after, limit: 1000 }))) {
    if (card.project === project && card.id.startsWith(POLICY_CARD)) held.push(card);
  }
  return held;
}

/** An expired card is revoked too, or the next prompt would renew it. One that was renewed since is no longer the last of its line. */
export async function revokeAll(permit: Permit, cards: CardView[]): Promise<void> {
  const last = new Map(cards.map((card) => [card.id.replace(/~\d+$/, ''), card]));
  for (const { id, state } of last.values()) if (state !== 'revoked') await permit.revokeCard(id);
}

/** Revokes what `init` has granted to these subjects in the project. Gives the ids of the cards that were live. */
export async function revokeHeld(permit: Permit, subjects: string[], project: string): Promise<string[]> {
  const held = (await Promise.all(subjects.map((subject) => heldIn(permit, subject, project)))).flat();
  await revokeAll(permit, held);
  return held.filter(({ state }) => state === 'live').map(({ id }) => id);
}
