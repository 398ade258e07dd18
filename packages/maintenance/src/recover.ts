import { type EventBody, jsonOf, type LedgerRecovered, LIMITS, Problem, type Stamp } from '@permit/contracts';
import { logTime } from '@permit/core';
import { appendSurely, Batch, type Job, type NodeParts, notesOn, sealOf, storedAt } from '@permit/engine';
import { Secrets } from '@permit/policy';
import type { Tail } from '@permit/store';
import { findGap, type GapOptions, logChanged } from './gap.ts';
import { keptRows } from './kept-rows.ts';
import { lostCalls, rightsInDoubt } from './lost-rights.ts';
import { type LostState, lostStates } from './lost-state.ts';
import { Refold } from './refold.ts';

const BATCH_EVENTS = 1000;
const IDS_PER_EVENT = 500;
const ENVELOPE_BYTES = 600;

export interface RecoverOptions extends Job, GapOptions {
  /** The name that its events carry. */
  by: string;
}

export interface Recovered extends Omit<LedgerRecovered, 'type' | 'id'> {
  tenant: string;
  /** The `ledger.recovered` event. */
  seq: number;
  revoked_cards: number;
  /** How many restrictions, holds and settings were saved from the lost events. */
  kept_rows: number;
  revoked_keys: string[];
  revoked_roles: string[];
  expired_reviews: number;
  lost_calls: number;
  frozen: boolean;
}

/** One batch, after `tail` in the store and after the projection's position in the chain. */
async function append(
  refold: Refold,
  by: string,
  bodies: EventBody[],
  tail: Tail = refold.projection.position,
): Promise<void> {
  const { node, tenant, projection, watermark } = refold;
  const { keyring, runtime } = node;
  const head = { seq: tail.seq, hash: projection.position.hash };
  const batch = new Batch(tenant, new Secrets(keyring, tenant), projection, head, runtime.now());
  batch.record(by, bodies);
  const position = { ...batch.head, seal: sealOf(tenant, batch.head, keyring, runtime.randomId()) };
  const sealed = { texts: batch.texts, seal: position.seal };
  if (!(await appendSurely(node, { tenant, after: tail, batch: sealed }))) throw logChanged();
  projection.advance(batch.state.changes, position);
  // The old branch is now accounted for. Should this one be lost too, the watermark must show that.
  watermark.moveTo(position);
  watermark.note(notesOn(batch.state.changes));
  await projection.keepUp();
}

/** Records what the lost events restricted, held back or set. Gives the number of rows. */
async function keep(refold: Refold, by: string, lost: LostState[], after: number): Promise<number> {
  const last = after > 0 && jsonOf<Stamp>((await storedAt(refold.node.store, refold.tenant, after))?.text);
  let count = 0;
  for (const state of lost) {
    const isLater = !last || (logTime(state.view) ?? 0) >= Date.parse(last.at);
    // All are chosen before any is recorded, since a lost state may lie on top of the projection.
    const events = [...keptRows(state, refold.projection, isLater)];
    count += events.length;
    while (events.length > 0) {
      let bytes = 0;
      const fitting = events.findIndex((event) => {
        bytes += Buffer.byteLength(JSON.stringify(event)) + ENVELOPE_BYTES;
        return bytes > LIMITS.append_bytes;
      });
      await append(refold, by, events.splice(0, fitting === -1 ? events.length : Math.max(fitting, 1)));
    }
  }
  return count;
}

/** Ends every right that is in doubt, and lets the tenant go on. Each step is safe to repeat. */
async function resume(refold: Refold, by: string): Promise<Recovered> {
  const { node, tenant } = refold;
  const { recoveries, frozen = false } = refold.projection.get('meta', 'tenant') ?? {};
  const seq = recoveries?.at(-1)?.seq as number;
  const gap = JSON.parse((await storedAt(node.store, tenant, seq))?.text as string) as LedgerRecovered;
  const lost = await lostStates(refold, gap.after, seq);
  const calls = await lostCalls(refold, gap, lost);
  const kept_rows = await keep(refold, by, lost, gap.after);
  const rights = await rightsInDoubt(refold, gap, lost);

  for (let start = 0; start < calls.length; start += IDS_PER_EVENT) {
    await append(refold, by, [{ type: 'calls.lost', calls: calls.slice(start, start + IDS_PER_EVENT) }]);
  }
  const events: EventBody[] = [
    ...rights.cards.map((card) => ({ type: 'card.revoked' as const, card })),
    ...rights.keys.map((name) => ({ type: 'key.revoked' as const, name })),
    ...rights.roles.map((role) => ({ type: 'role.revoked' as const, role })),
    ...rights.tasks.map((task) => ({ type: 'task.closed' as const, task })),
    ...rights.reviews.map((call) => ({ type: 'review.expired' as const, call })),
    ...(rights.frozen && !frozen ? [{ type: 'ledger.frozen' as const }] : []),
    { type: 'ledger.resumed' },
  ];
  while (events.length > 0) await append(refold, by, events.splice(0, BATCH_EVENTS));
  await refold.publish();
  refold.watermark.setFinding(undefined);
  return {
    tenant,
    seq,
    after: gap.after,
    lost: gap.lost,
    cause: gap.cause,
    ends_keys: gap.ends_keys,
    frozen: frozen || rights.frozen,
    revoked_cards: rights.cards.length,
    kept_rows,
    revoked_keys: rights.keys,
    revoked_roles: rights.roles,
    expired_reviews: rights.reviews.length,
    lost_calls: calls.length,
  };
}

/**
 * Lets a stopped tenant go on: records the gap, and ends whatever the lost events may have ended or used up. It refuses
 * a log that is whole. If it is killed, the tenant stays stopped, and another run finishes the work.
 */
export function recover(node: NodeParts, tenant: string, options: RecoverOptions): Promise<Recovered> {
  return Refold.use(node, tenant, options, async (refold) => {
    await refold.fold();
    refold.holdOld();
    const gap = await findGap(refold, options);
    if (gap) await append(refold, options.by, [gap.event], gap.tail);
    if (refold.projection.get('meta', 'tenant')?.recovering) return resume(refold, options.by);
    const hint = options.checkpoints
      ? ''
      : ' If everything was restored, give --checkpoint one that was kept elsewhere.';
    throw new Problem('conflict', `The log of tenant ${tenant} is whole, so nothing was changed.${hint}`);
  });
}
