import { ProjectionError } from '@permit/history';
import type { NodeParts } from '../parts.ts';
import type { Tenant } from '../tenant.ts';
import { writeSnapshot } from './snapshot.ts';

/**
 * A tenant that only pauses should not pay for a snapshot. Nodes wait different times, so that they seldom write at once.
 * If they do, the next snapshot mends it.
 */
const WAIT_UPKEEPS = [4, 5, 6];

/** Renews each tenant's snapshot as its log grows, one tenant at a time. */
export class SnapshotSchedule {
  readonly #node: NodeParts;
  readonly #wait = WAIT_UPKEEPS[Math.floor(Math.random() * WAIT_UPKEEPS.length)] as number;
  /** Where its snapshot ends, where its log ended at the last upkeep, and for how many upkeeps a new one has been due. */
  readonly #known = new Map<string, { saved: number; seen: number; due: number }>();
  #writing?: Promise<void>;

  constructor(node: NodeParts) {
    this.#node = node;
  }

  /** Call it once in each upkeep. */
  consider({ name, position: { seq }, replica }: Tenant): void {
    const { snapshots, warn } = this.#node;
    const { projection } = replica;
    if (!snapshots || seq < snapshots.idle_events || !projection || projection.isPartial) return;
    const known = this.#known.get(name) ?? { saved: 0, seen: seq, due: 0 };
    this.#known.set(name, known);
    const enough = seq === known.seen ? snapshots.idle_events : snapshots.busy_events;
    known.seen = seq;
    known.due = seq - known.saved >= enough ? known.due + 1 : 0;
    if (known.due <= this.#wait || this.#writing) return;
    // After a failure too, it waits for as many events again.
    known.saved = seq;
    this.#writing = (async () => {
      await projection.save();
      known.saved = await writeSnapshot(this.#node, name, projection.file, seq - enough + 1);
    })()
      .catch((error: Error) => {
        if (error instanceof ProjectionError && error.code !== 'unavailable') replica.distrust(error, projection);
        else warn(`The snapshot of tenant ${name} was not saved: ${error.message}`);
      })
      .finally(() => {
        this.#writing = undefined;
      });
  }

  async settled(): Promise<void> {
    await this.#writing;
  }
}
