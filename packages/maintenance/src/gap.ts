// The first half of a recovery: what the log has lost.

import { hashEvent, type Link } from '@permit/audit';
import { type Checkpoint, type LedgerRecovered, Problem } from '@permit/contracts';
import { Diverged, isSealed, lostIn, readStored, storedAt, Unproven } from '@permit/engine';
import type { Tail } from '@permit/store';
import type { Refold } from './refold.ts';

export interface GapOptions {
  /** Kept elsewhere. Precondition: their signatures were checked. */
  checkpoints?: Checkpoint[];
  /** Keeps keys even if the lost events may have revoked any of them. */
  keepKeys?: boolean;
  /** Goes on even though the summaries of archived events are lost. */
  withoutArchive?: boolean;
}

export const logChanged = (): Problem =>
  new Problem('conflict', 'The log changed during the recovery. Run permit recover again.');

const ARCHIVED_THROUGH = /"through":(\d+),"type":"ledger\.archived"/;

/** A recovery is numbered after the last row, and a forged number must not use up those that a stream has. */
const MAX_UNPROVEN_EVENTS = 100_000_000;

const newestFirst = (one: Link, other: Link): number => other.seq - one.seq;

/** Where the stream ends, whatever is there, and the newest event past the proven ones that a node did seal. */
async function readRemains({
  node,
  tenant,
  projection,
}: Refold): Promise<{ tail: Tail; signed?: Link; archived: number }> {
  const { position } = projection;
  // A position that comes from a summary has no seal.
  let tail: Tail = (position.seq > 0 && (await storedAt(node.store, tenant, position.seq))) || position;
  let signed: Link | undefined;
  let archived = 0;
  for await (const page of readStored(node.store, tenant, tail.seq + 1)) {
    const links = page.flatMap(
      ({ seq, text, seal }) => lostIn(text) ?? (seal ? { seq, hash: hashEvent(text), seal } : []),
    );
    const newest = links.sort(newestFirst).find((link) => isSealed(tenant, link, node.keyring));
    if (newest && newest.seq > (signed?.seq ?? 0)) signed = newest;
    for (const { text } of page) archived = Math.max(archived, Number(ARCHIVED_THROUGH.exec(text)?.[1] ?? 0));
    tail = page.at(-1) ?? tail;
  }
  return { tail: { seq: tail.seq, seal: tail.seal }, signed, archived };
}

/** The newest checkpoint from elsewhere that the log has lost, and that no recovery has recorded. */
async function lostCheckpoint({ audit }: Refold, checkpoints: Checkpoint[] = []): Promise<Link | undefined> {
  for (const checkpoint of checkpoints.toSorted(newestFirst)) {
    if (checkpoint.seq === 0 || audit.recoveries.some(({ lost }) => lost === checkpoint.hash)) return undefined;
    if (!(await audit.holds(checkpoint))) return checkpoint;
  }
  return undefined;
}

/** The event that records the gap, and where in the store it goes. Nothing if the log is whole. */
export async function findGap(
  refold: Refold,
  { checkpoints, keepKeys, withoutArchive }: GapOptions,
): Promise<{ event: LedgerRecovered; tail: Tail } | undefined> {
  const { node, audit, watermark, projection } = refold;
  let damage = await audit.findDamage(true);
  const kept = await lostCheckpoint(refold, checkpoints);
  if (kept && !damage) {
    damage = new Diverged(Math.min(kept.seq, audit.position.seq + 1));
    await audit.remember(watermark, damage);
  }
  if (!damage) return undefined;

  const after = projection.position.seq;
  const { tail, signed, archived } = await readRemains(refold);
  if (archived > after && !withoutArchive && !(await storedAt(node.store, refold.tenant, after + 1))) {
    const next = 'Run permit archive with its folder, and nothing is lost. If that is gone too, add --without-archive.';
    throw new Problem('conflict', `The summaries of the archived events are lost or damaged. ${next}`);
  }
  // A node that knows of no damage has appended meanwhile. Its events are sound, and must not be set aside.
  if (tail.seq > after && !(damage instanceof Unproven)) throw logChanged();
  const seenHere = audit.lost;
  const [lost] = [kept, seenHere, signed].filter((link) => link !== undefined).sort(newestFirst);
  const known = Math.max(after, lost?.seq ?? 0);
  if (tail.seq > known + MAX_UNPROVEN_EVENTS) {
    const next = `Delete this tenant's rows after event ${known} in the store, or restore a backup. Then run permit recover again.`;
    throw new Problem('conflict', `The log ends with the number ${tail.seq}, which no node can have written. ${next}`);
  }
  // The watermark has noted every revoke up to its own checkpoint, and knows of none beyond.
  const unseen = seenHere ? lost?.seq !== seenHere.seq : lost !== undefined || watermark.awaitsRecovery();
  const event: LedgerRecovered = {
    type: 'ledger.recovered',
    id: node.runtime.randomId(),
    after,
    lost: lost && { seq: lost.seq, hash: lost.hash },
    cause: damage.message,
    ends_keys: unseen && !keepKeys ? true : undefined,
  };
  return { event, tail };
}
