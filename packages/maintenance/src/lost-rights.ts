// The second half of a recovery: what the lost events may have ended or used up.

import { Id, jsonOf, type LedgerEvent, type LedgerRecovered } from '@permit/contracts';
import { Draft, findCall, type View } from '@permit/core';
import { latelyAllowed, notesOn, readStored } from '@permit/engine';
import type { LostState } from './lost-state.ts';
import type { Refold } from './refold.ts';

interface LostRights {
  /** Those that allow. */
  cards: string[];
  keys: string[];
  roles: string[];
  tasks: string[];
  /** An approval may have been used in the lost events, and a review rejected. */
  reviews: string[];
  /** The tenant was last seen frozen. */
  frozen: boolean;
}

export async function rightsInDoubt(
  { projection, watermark }: Refold,
  { ends_keys }: LedgerRecovered,
  lost: LostState[],
): Promise<LostRights> {
  const notes = watermark.notes();
  const provenNotes = lost.flatMap(({ view, changed }) => {
    const draft = new Draft();
    for (const [table, key] of changed) {
      const row = table === 'keys' || table === 'roles' ? view.get(table, key) : undefined;
      if (row) draft.set(table, key, row);
    }
    return notesOn(draft.changes);
  });
  const noted = new Set([...notes, ...provenNotes].map((note) => note.join('\n')));
  const wasNoted = (...note: (string | number)[]): boolean => noted.has(note.join('\n'));
  const wasClosed = (task: string): boolean => lost.some(({ view }) => view.get('tasks', task)?.state === 'closed');
  const cards = Array.from(projection.live('cards').values(), ({ card }) => card);
  const reviews: string[] = [];
  for (const state of ['review', 'approved'] as const)
    for await (const { id } of projection.calls(false, state)) reviews.push(id);
  return {
    cards: cards.filter(({ decision }) => decision === 'allow').map(({ id }) => id),
    keys: [...projection.live('keys').values()]
      .filter(({ key, state }) => state === 'live' && (ends_keys || wasNoted('key', key.name, key.fingerprint)))
      .map(({ key }) => key.name),
    roles: [...projection.live('roles')]
      .filter(([name, { revoked, generation }]) => !revoked && wasNoted('role', name, generation))
      .map(([name]) => name),
    tasks: [...projection.live('tasks').keys()].filter(wasClosed),
    reviews,
    frozen:
      notes.findLast(([kind]) => kind === 'frozen')?.[1] === true ||
      lost.some(({ view }) => view.get('meta', 'tenant')?.frozen),
  };
}

/**
 * The ids that were allowed in the lost events, as far as this machine, the lost states and the events that were set aside
 * tell. None of them is trusted with more than taking away.
 */
export async function lostCalls(
  { node, tenant, projection }: Refold,
  { after }: LedgerRecovered,
  lost: LostState[],
): Promise<string[]> {
  const ids = new Set<unknown>(latelyAllowed(node.folder as string, tenant));
  for await (const page of readStored(node.store, tenant, after + 1)) {
    for (const event of page.map(({ text }) => jsonOf<LedgerEvent>(text))) {
      if (event?.type !== 'call.decided' || event.decision !== 'allow') continue;
      ids.add(event.call).add(event.sent_as);
    }
  }
  for (const { view, changed } of lost) {
    for (const [table, id] of changed) if ((table === 'calls' || table === 'lost') && isUsed(view, id)) ids.add(id);
  }
  return [...ids].filter((id): id is string => Id.safeParse(id).success && !isUsed(projection, id as string));
}

/** An id that has a row may still be allowed later, if it waits for a person or was held back. */
const isUsed = (view: View, id: string): boolean =>
  view.get('lost', id) !== undefined || findCall(view, id)?.verdict.decision === 'allow';
