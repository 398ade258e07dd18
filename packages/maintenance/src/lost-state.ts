// What can still be known of the state that the lost events led to.

import { hashEvent } from '@permit/audit';
import { jsonOf, type LedgerEvent } from '@permit/contracts';
import { Draft, evolve, type Table, type View } from '@permit/core';
import { isSealed, type NodeParts, type Projection, readStored, storedAt } from '@permit/engine';
import { ProjectionError, unequalRows } from '@permit/history';
import { type Refold, unlessDamaged } from './refold.ts';

/** Beyond this many calls, the settled ones are let go, so that a long log fits in memory. */
const MAX_CALLS = 50_000;

export interface LostState {
  view: View;
  /** The rows that may differ from the proven log's. */
  changed: [table: Table, key: string][];
}

/** The stored events between these two that still lead, link by link, to a genuine seal. */
async function* sealedBetween(
  { store, keyring }: NodeParts,
  tenant: string,
  after: number,
  before: number,
): AsyncGenerator<LedgerEvent[]> {
  let run: LedgerEvent[] = [];
  let last = '';
  for await (const page of readStored(store, tenant, after + 1)) {
    for (const { seq, text, seal } of page) {
      if (seq >= before) return;
      const event = jsonOf<LedgerEvent>(text);
      if (event?.prev !== last) run = [];
      if (event) run.push(event);
      last = hashEvent(text);
      if (seal !== undefined && isSealed(tenant, { seq, hash: last, seal }, keyring)) yield run.splice(0);
    }
  }
}

async function foldRemains({ node, tenant }: Refold, start: View, after: number, before: number): Promise<LostState> {
  const view = new Draft(start);
  let maxCalls = MAX_CALLS;
  for await (const events of sealedBetween(node, tenant, after, before)) {
    for (const event of events) {
      view.mark();
      try {
        evolve(view, event);
      } catch (error) {
        // It builds on the event that was damaged.
        if (error instanceof ProjectionError) throw error;
        view.rollBack();
      }
    }
    const calls = view.changes.get('calls');
    if (!calls || calls.size < maxCalls) continue;
    for (const [id] of calls) if (!holds(view, id) && !start.get('calls', id)) calls.delete(id);
    maxCalls = calls.size + MAX_CALLS;
  }
  const changed = [...view.changes].flatMap(([table, rows]) =>
    [...rows.keys()].map((key): [Table, string] => [table, key]),
  );
  return { view, changed };
}

const holds = (view: View, id: string): boolean =>
  ['review', 'approved', 'rejected', 'started', 'unknown'].includes(view.get('calls', id)?.state ?? '');

function stateOf(old: Projection, proven: Projection): LostState {
  const live = old.liveTables.flatMap((table) =>
    [...old.live(table).keys()].map((key): [Table, string] => [table, key]),
  );
  const history = unlessDamaged(() => unequalRows(old.file.connection, old.copy as number, proven.copy as number));
  const view: View = { get: (table, key) => unlessDamaged(() => old.get(table, key)) };
  return { view, changed: [...live, ...(history ?? [])] };
}

/**
 * There are two witnesses: this machine's projection, if it has seen lost events, and the events that the recovery at
 * `seq` has set aside. Where the second goes on from the first, they make one state.
 */
export async function lostStates(refold: Refold, after: number, seq: number): Promise<LostState[]> {
  const { node, tenant, old, projection, audit } = refold;
  await projection.keepUp(1);
  if (!old || (await audit.holds(old.position))) return [await foldRemains(refold, projection, after, seq)];
  const seen = stateOf(old, projection);
  if ((await storedAt(node.store, tenant, old.position.seq))?.seal !== old.position.seal) {
    return [seen, await foldRemains(refold, projection, after, seq)];
  }
  const { view, changed } = await foldRemains(refold, seen.view, old.position.seq, seq);
  return [{ view, changed: [...seen.changed, ...changed] }];
}
