// The second half of a recovery: what the lost events may have ended or used up.

import { jsonOf, type LedgerEvent, type LedgerRecovered } from '@permit/contracts';
import { Draft } from '@permit/core';
import { notesOn, readStored } from '@permit/engine';
import { ProjectionError } from '@permit/history';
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
 * The ids that were allowed in the lost events, as far as the old projection and the events that were set aside tell.
 * Neither is trusted with more than taking away.
 */
export async function lostCalls(
  { node, tenant, projection, old }: Refold,
  { after }: LedgerRecovered,
): Promise<string[]> {
  const ids = new Set<string>();
  for await (const page of readStored(node.store, tenant, after + 1)) {
    for (const event of page.map(({ text }) => jsonOf<LedgerEvent>(text))) {
      if (event?.type !== 'call.decided' || event.decision !== 'allow') continue;
      if (typeof event.call === 'string' && event.call.length < 1000) ids.add(event.call);
    }
  }
  try {
    for await (const call of old?.calls(true) ?? []) {
      const known = projection.get('calls', call.id);
      if (known?.seq === call.seq && known.at === call.at) break;
      if (call.verdict.decision === 'allow') ids.add(call.id);
    }
  } catch (error) {
    if (!(error instanceof ProjectionError) || error.code === 'unavailable') throw error;
  }
  return [...ids].filter((id) => !projection.get('lost', id) && !projection.get('calls', id));
}
