// A snapshot's MAC shows that a node wrote it. Only a fold shows that this node's projection was right.

import { eraseSnapshot, type Job, type NodeParts, readSnapshot, Snapshot } from '@permit/engine';
import { Refold } from './refold.ts';

/** `none` also stands for one that no node would use. One that was `wrong` has been removed. */
export type SnapshotVerdict = 'none' | 'same' | 'wrong';

/** Folds the log up to the tenant's snapshot, and compares the two. */
export async function checkSnapshot(node: NodeParts, tenant: string, job: Job = {}): Promise<SnapshotVerdict> {
  const stored = await readSnapshot(node, tenant);
  if (!stored) return 'none';
  const snapshot = new Snapshot(stored);
  const verdict = await Refold.use(node, tenant, job, async (refold): Promise<SnapshotVerdict> => {
    await refold.fold(snapshot.position.seq);
    const { projection } = refold;
    if (projection.position.hash !== snapshot.position.hash) return 'none';
    return (await snapshot.agreesWith(projection.file, refold.draft, projection)) ? 'same' : 'wrong';
  });
  if (verdict === 'wrong') await eraseSnapshot(node, tenant);
  return verdict;
}
