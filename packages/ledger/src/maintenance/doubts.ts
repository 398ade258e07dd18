// The second half of a recovery: what the lost events may have ended or used up.

import { jsonOf, type LedgerEvent, type LedgerRecovered } from '@permit/contracts';
import { isWaiting, type Tables } from '@permit/core';
import { readStored } from '../log/reader.ts';
import { unlessBroken, type Workbench } from './workbench.ts';

const ALL_CALLS = { from: 0, to: Number.MAX_SAFE_INTEGER, newestFirst: false, mentions: [], now_ms: 0 };

interface Doubts {
  cards: string[];
  /** Those of the cards that deny. */
  denying: string[];
  keys: string[];
  roles: string[];
  tasks: string[];
  /** An approval may have been used in the lost events, and a review rejected. */
  reviews: string[];
  /** This machine last saw the tenant frozen. */
  frozen: boolean;
}

/** Precondition: the projection is flushed. */
export function rightsInDoubt(bench: Workbench, { ends_keys }: LedgerRecovered): Doubts {
  const { file } = bench.projection;
  const notes = bench.witness.notes();
  const noted = new Set(notes.map((note) => note.join('\n')));
  const wasNoted = (...note: (string | number)[]): boolean => noted.has(note.join('\n'));
  const wasClosed = (task: string): boolean =>
    (unlessBroken(() => bench.old?.row('tasks', task)) as Tables['tasks'] | undefined)?.state === 'closed';

  const cards: string[] = [];
  const denying: string[] = [];
  const tasks = new Set<string>();
  for (const { card, state } of file.rows('cards')) {
    if (state !== 'live') continue;
    cards.push(card.id);
    if (card.decision === 'deny') denying.push(card.id);
    if (card.task) tasks.add(card.task);
  }
  const roles = new Set(notes.flatMap((note) => (note[0] === 'role' ? [note[1]] : [])));
  return {
    cards,
    denying,
    keys: [...file.rows('keys')]
      .filter(({ key, state }) => state === 'live' && (ends_keys || wasNoted('key', key.name, key.fingerprint)))
      .map(({ key }) => key.name),
    roles: [...roles].filter((name) => {
      const row = bench.get('roles', name);
      return row?.revoked === false && wasNoted('role', name, row.generation);
    }),
    tasks: [...tasks].filter((task) => bench.get('tasks', task)?.state === 'open' && wasClosed(task)),
    reviews: [...file.calls({ ...ALL_CALLS, onlyOpen: true })].filter(isWaiting).map(({ id }) => id),
    frozen: notes.findLast(([kind]) => kind === 'frozen')?.[1] === true,
  };
}

/**
 * The ids that were allowed in the lost events, as far as the old projection and the events that were set aside tell.
 * Neither is trusted with more than taking away.
 */
export async function lostCalls(bench: Workbench, { after }: LedgerRecovered): Promise<string[]> {
  const ids = new Set<string>();
  for await (const page of readStored(bench.node.store, bench.tenant, after + 1)) {
    for (const event of page.map(({ text }) => jsonOf<LedgerEvent>(text))) {
      if (event?.type !== 'call.decided' || event.decision !== 'allow') continue;
      if (typeof event.call === 'string' && event.call.length < 1000) ids.add(event.call);
    }
  }
  unlessBroken(() => {
    for (const call of bench.old?.calls({ ...ALL_CALLS, newestFirst: true, onlyOpen: false }) ?? []) {
      const known = bench.get('calls', call.id);
      if (known?.seq === call.seq && known.at === call.at) break;
      if (call.verdict.decision === 'allow') ids.add(call.id);
    }
  });
  return [...ids].filter((id) => !bench.get('lost', id) && !bench.get('calls', id));
}
