import { type EventBody, type LedgerRecovered, Problem } from '@permit/contracts';
import { Secrets } from '@permit/policy';
import type { Tail } from '@permit/store';
import { appendBatch } from '../log/append.ts';
import { storedAt } from '../log/reader.ts';
import { PendingBatch, Transaction } from '../log/transaction.ts';
import { notesOn } from '../log/witness.ts';
import type { NodeParts } from '../tenant.ts';
import { lostCalls, rightsInDoubt } from './doubts.ts';
import { findGap, type GapOptions, logChanged } from './gap.ts';
import type { Job } from './job.ts';
import { Workbench } from './workbench.ts';

const BATCH_EVENTS = 1000;
const IDS_PER_EVENT = 500;

export interface RecoverOptions extends Job, GapOptions {
  /** The name that its events carry. */
  by: string;
}

export interface Recovered extends Omit<LedgerRecovered, 'type' | 'id'> {
  tenant: string;
  /** The `ledger.recovered` event. */
  seq: number;
  revoked_cards: number;
  /** Those of them that denied, and so should be granted again before any other. */
  revoked_deny_cards: string[];
  revoked_keys: string[];
  revoked_roles: string[];
  expired_reviews: number;
  lost_calls: number;
  frozen: boolean;
}

/** One batch, after `tail` in the store and after the projection's position in the chain. */
async function append(
  bench: Workbench,
  by: string,
  bodies: EventBody[],
  tail: Tail = bench.projection.position,
): Promise<void> {
  const { node, tenant, projection, witness } = bench;
  const head = { seq: tail.seq, hash: projection.position.hash };
  const batch = new PendingBatch(tenant, projection, head, node.runtime.now());
  const transaction = new Transaction(batch, new Secrets(node.keyring, tenant));
  projection.read(() => transaction.recordAll(by, bodies));
  batch.take(transaction);
  const position = await appendBatch(node, tail, batch);
  if (!position) throw logChanged();
  projection.advance(batch.state.changes, position);
  // The old branch is now accounted for. Should this one be lost too, the witness must show that.
  witness.moveTo(position);
  witness.note(notesOn(batch.state.changes));
  await projection.keepUp();
}

/** Ends every right that is in doubt, and lets the tenant go on. Each step is safe to repeat. */
async function resume(bench: Workbench, by: string): Promise<Recovered> {
  const { node, tenant } = bench;
  const { recoveries, frozen = false } = bench.get('meta', 'tenant') ?? {};
  const seq = recoveries?.at(-1)?.seq as number;
  const gap = JSON.parse((await storedAt(node.store, tenant, seq))?.text as string) as LedgerRecovered;
  await bench.projection.flush();
  const doubts = rightsInDoubt(bench, gap);
  const calls = await lostCalls(bench, gap);

  for (let start = 0; start < calls.length; start += IDS_PER_EVENT) {
    await append(bench, by, [{ type: 'calls.lost', calls: calls.slice(start, start + IDS_PER_EVENT) }]);
  }
  const events: EventBody[] = [
    ...doubts.cards.map((card) => ({ type: 'card.revoked' as const, card })),
    ...doubts.keys.map((name) => ({ type: 'key.revoked' as const, name })),
    ...doubts.roles.map((role) => ({ type: 'role.revoked' as const, role })),
    ...doubts.tasks.map((task) => ({ type: 'task.closed' as const, task })),
    ...doubts.reviews.map((call) => ({ type: 'review.expired' as const, call })),
    ...(doubts.frozen && !frozen ? [{ type: 'ledger.frozen' as const }] : []),
    { type: 'ledger.resumed' },
  ];
  while (events.length > 0) await append(bench, by, events.splice(0, BATCH_EVENTS));
  await bench.publish();
  bench.witness.find(undefined);
  return {
    tenant,
    seq,
    after: gap.after,
    lost: gap.lost,
    cause: gap.cause,
    ends_keys: gap.ends_keys,
    frozen: frozen || doubts.frozen,
    revoked_cards: doubts.cards.length,
    revoked_deny_cards: doubts.denying,
    revoked_keys: doubts.keys,
    revoked_roles: doubts.roles,
    expired_reviews: doubts.reviews.length,
    lost_calls: calls.length,
  };
}

/**
 * Lets a stopped tenant go on: records the gap, and ends whatever the lost events may have ended or used up. It refuses
 * a log that is whole. If it is killed, the tenant stays stopped, and another run finishes the work.
 */
export function recover(node: NodeParts, tenant: string, options: RecoverOptions): Promise<Recovered> {
  return Workbench.use(node, tenant, options, async (bench) => {
    await bench.fold();
    const gap = await findGap(bench, options);
    if (gap) await append(bench, options.by, [gap.event], gap.tail);
    if (bench.get('meta', 'tenant')?.recovering) return resume(bench, options.by);
    const hint = options.checkpoints
      ? ''
      : ' If everything was restored, give --checkpoint one that was kept elsewhere.';
    throw new Problem('conflict', `The log of tenant ${tenant} is whole, so nothing was changed.${hint}`);
  });
}
