import { hashEvent, type KeyLookup } from '@permit/audit';
import { Draft, evolve } from '@permit/core';
import type { Store, WriterThread } from '@permit/store';
import { projectionFolder, witnessFile } from '../folder.ts';
import { BrokenProjection } from '../projection/file.ts';
import { newestFile, nextFile, removeOlderFiles } from '../projection/files.ts';
import { Overtaken, Projection } from '../projection/projection.ts';
import { Diverged, isProven, type Position, readProven } from './reader.ts';
import { Witness } from './witness.ts';

export interface FollowerOptions {
  tenant: string;
  store: Store;
  keys: KeyLookup;
  /** The data folder. Without one, the projection is in memory. */
  folder?: string;
  thread?: WriterThread;
  warn(message: string): void;
}

/** Folds into `projection` the events that it lacks. Tells whether there were any. */
export async function fold(projection: Projection, store: Store, tenant: string, keys: KeyLookup): Promise<boolean> {
  const before = projection.position;
  for await (const { events, position } of readProven(store, tenant, before, keys)) {
    const draft = new Draft(projection);
    projection.read(() => {
      for (const event of events) evolve(draft, event);
    });
    projection.advance(draft.changes, position);
    await projection.keepUp();
  }
  return projection.position !== before;
}

const MOST_REPAIRS = 20;

/** Keeps a projection level with one tenant's log, and replaces it when it breaks. One caller at a time. */
export class Follower {
  projection: Projection;
  readonly #options: FollowerOptions;
  readonly #folder?: string;
  readonly #witness?: Witness;
  #witnessChecked = false;

  constructor(options: FollowerOptions) {
    const { folder, tenant } = options;
    this.#options = options;
    this.#folder = folder && projectionFolder(folder, tenant);
    this.#witness = folder === undefined ? undefined : new Witness(witnessFile(folder, tenant));
    this.projection = this.#open(this.#folder && newestFile(this.#folder));
  }

  /** Opens `path`, or else starts a new file. */
  #open(path?: string): Projection {
    if (this.#folder === undefined) return new Projection(':memory:');
    const { thread } = this.#options;
    try {
      if (path) return new Projection(path, thread);
    } catch (error) {
      if (!(error instanceof BrokenProjection)) throw error;
      this.#warn(error);
    }
    const fresh = nextFile(this.#folder);
    const projection = new Projection(fresh, thread);
    removeOlderFiles(this.#folder, fresh);
    return projection;
  }

  #warn({ message }: Error): void {
    this.#options.warn(`Rebuilding the projection of tenant ${this.#options.tenant} from its log: ${message}`);
  }

  async #replace(path?: string): Promise<void> {
    const old = this.projection;
    this.projection = this.#open(path);
    await old.close();
  }

  /** Moves to the newest file, if a rebuild has made one or this one was deleted. Then it must catch up. */
  async followNewestFile(): Promise<void> {
    if (this.#folder === undefined) return;
    const newest = newestFile(this.#folder);
    if (newest !== this.projection.file.database.name) await this.#replace(newest);
  }

  /** Mends what `error` says is wrong with the projection, or throws it on. Then it must catch up. */
  async repair(error: unknown): Promise<void> {
    if (error instanceof Overtaken) return this.projection.adoptFile();
    const { tenant, keys } = this.#options;
    const { position } = this.projection;
    // A signed position proves that the log lost events. Any other only shows a bad file.
    const misled = error instanceof Diverged && error.seq === position.seq && !isProven(tenant, position, keys);
    if (!misled && !(error instanceof BrokenProjection)) throw error;
    this.#warn(error as Error);
    await this.#replace();
  }

  async #checkWitness(): Promise<void> {
    const { store, tenant, keys } = this.#options;
    const seen = this.#witness?.read();
    if (seen && seen.seal !== this.projection.position.seal && isProven(tenant, seen, keys)) {
      const [event] = await store.read(tenant, seen.seq, 1);
      if (event?.seq !== seen.seq || hashEvent(event.text) !== seen.hash) throw new Diverged(seen);
    }
    this.#witnessChecked = true;
  }

  /** Throws `Damage` if the log is not the one that was written. */
  async catchUp(): Promise<void> {
    const { store, tenant, keys } = this.#options;
    if (!this.#witnessChecked) await this.#checkWitness();
    for (let repairs = 0; ; repairs++) {
      try {
        if (await fold(this.projection, store, tenant, keys)) this.saw(this.projection.position);
        return;
      } catch (error) {
        if (repairs === MOST_REPAIRS) throw error;
        await this.repair(error);
      }
    }
  }

  saw(position: Position): void {
    try {
      this.#witness?.save(position);
    } catch (error) {
      // The events are durable, so their answers must still go out.
      this.#options.warn(`The newest checkpoint was not saved: ${(error as Error).message}`);
    }
  }

  async close(): Promise<void> {
    await this.projection.close();
    this.#witness?.close();
  }
}
