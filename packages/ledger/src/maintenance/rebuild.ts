import type { Store } from '@permit/store';
import { compare, type Difference } from '../projection/compare.ts';
import type { NodeParts } from '../tenant.ts';
import type { Job } from './job.ts';
import { unlessBroken, Workbench } from './workbench.ts';

export interface Rebuilt {
  tenant: string;
  /** The last event that the new projection reflects. */
  seq: number;
  /** `unreadable` also stands for one that reflects no event of this log. */
  old: 'same' | 'different' | 'missing' | 'unreadable';
  /** The event at which the two were compared. */
  compared_at?: number;
  differences: number;
  /** The first few. */
  differing: Difference[];
}

/** The same store, as it was when `last` was its newest event. */
const upTo = (store: Store, last: number): Store =>
  Object.create(store, {
    read: {
      value: async (tenant: string, from: number, limit: number) =>
        from > last ? [] : store.read(tenant, from, Math.min(limit, last - from + 1)),
    },
  });

/** Folds the log into a new projection while nodes serve from the old one. Throws `Damage`, and then swaps nothing. */
export function rebuild(node: NodeParts, tenant: string, job: Job = {}): Promise<Rebuilt> {
  return Workbench.use(node, tenant, job, async (bench) => {
    const { old, projection } = bench;
    // Nodes go on writing the old file, so it is held at the event that it has reached.
    const held = unlessBroken(() => {
      old?.begin();
      return old?.position();
    });
    let report: Omit<Rebuilt, 'tenant' | 'seq'> = {
      old: bench.hadOld ? 'unreadable' : 'missing',
      differences: 0,
      differing: [],
    };
    if (old && held) {
      await bench.fold(upTo(node.store, held.seq));
      const isLevel = projection.position.hash === held.hash && projection.position.seq === held.seq;
      const found = isLevel ? unlessBroken(() => compare(old.database, projection.file.database)) : undefined;
      if (found) {
        const { count: differences, some: differing } = found;
        report = { old: differences > 0 ? 'different' : 'same', compared_at: held.seq, differences, differing };
      }
    }
    old?.end();
    await bench.fold();
    await bench.examination.conclude(bench.witness);
    await bench.publish();
    return { tenant, seq: projection.position.seq, ...report };
  });
}
