import { Problem, parse, TenantName } from '@permit/contracts';
import { copyNamed, History, ProjectionError, readHead } from '@permit/history';
import { DatabaseThread } from '@permit/store';
import { CommitLoop } from './commit-loop.ts';
import { projectionFolder } from './folder.ts';
import { Recheck } from './log/recheck.ts';
import type { NodeParts } from './parts.ts';
import { Projection } from './state/projection.ts';
import { SnapshotSchedule } from './state/snapshot-schedule.ts';
import { Tally } from './tally.ts';
import { Tenant } from './tenant.ts';

const UPKEEP_MS = 1000;
const IDLE_UPKEEPS = 120;
/** With more tenants than this in memory, each upkeep saves those that have waited longest. */
const SAVED_AT_ONCE = 50;
/** It saves more of them until no more events than this are left unsaved, in all. */
const MAX_UNSAVED_EVENTS = 80_000;
/** So few tenants stay in memory even if they were only visited. */
export const FEW_TENANTS = 32;
const GLANCE_ROWS = 1000;

interface Entry {
  tenant: Tenant;
  /** The upkeeps since it was last asked for, and since it was last saved. */
  idle: number;
  unsaved: number;
  /** How many visits are under way, and whether anything else has asked for it. */
  visits: number;
  wanted: boolean;
}

/** One node's tenants. It opens one when it is first used, and lets go of it when it has been idle for two minutes. */
export class Engine<Parts extends NodeParts = NodeParts> {
  readonly parts: Parts;
  /** Once set, waiting requests answer with what they have. */
  closing = false;
  /** By tenant. They outlast a tenant's stay in memory. */
  readonly tallies = new Map<string, Tally>();
  readonly #entries = new Map<string, Entry>();
  /** Where each tenant's log ended at its last visit. */
  readonly #visitedAt = new Map<string, number>();
  readonly #leaving = new Set<Promise<void>>();
  readonly #threads: DatabaseThread[];
  readonly #history: History;
  readonly #loop: CommitLoop;
  readonly #recheck: Recheck;
  readonly #snapshots: SnapshotSchedule;
  readonly #timer = setInterval(() => this.#upkeep(), UPKEEP_MS).unref();
  #closed?: Promise<void>;

  /** It closes the store when it closes, and then the store's thread. */
  constructor(parts: Parts, storeThread?: DatabaseThread) {
    const { folder, threadScript, warn } = parts;
    const [writer, reader] = [1, 2].map(() => threadScript && new DatabaseThread(threadScript, 'history'));
    this.parts = parts;
    this.#threads = [storeThread, writer, reader].filter((thread) => thread !== undefined);
    this.#history = new History(folder && projectionFolder(folder), { writer, reader }, warn);
    this.#loop = new CommitLoop(parts);
    this.#recheck = new Recheck(parts);
    this.#snapshots = new SnapshotSchedule(parts);
  }

  get runtime(): Parts['runtime'] {
    return this.parts.runtime;
  }

  /** The tenants that are in memory. */
  get tenants(): Tenant[] {
    return Array.from(this.#entries.values(), ({ tenant }) => tenant);
  }

  #entryOf(name: string): Entry {
    if (this.#closed) throw new Problem('unavailable', 'This ledger is closed.');
    let entry = this.#entries.get(name);
    if (!entry) {
      const tenant = new Tenant(parse(TenantName, name), this.parts, this.#loop, this.#history, this.tallyOf(name));
      entry = { tenant, idle: 0, unsaved: 0, visits: 0, wanted: false };
      this.#entries.set(name, entry);
    }
    entry.idle = 0;
    return entry;
  }

  /** Use it at once. After a wait, ask again: it may have left memory. */
  tenant(name: string): Tenant {
    const entry = this.#entryOf(name);
    entry.wanted = true;
    return entry.tenant;
  }

  /** For work that looks at every tenant in turn. Among many, one that is opened only for this, and is quiet, leaves again. */
  async visit<T>(name: string, work: (tenant: Tenant) => Promise<T>): Promise<T> {
    const entry = this.#entryOf(name);
    entry.visits++;
    try {
      return await work(entry.tenant);
    } finally {
      const { seq } = entry.tenant.position;
      entry.wanted ||= seq !== (this.#visitedAt.get(name) ?? seq) || this.#entries.size <= FEW_TENANTS;
      this.#visitedAt.set(name, seq);
      entry.wanted ||= entry.tenant.isFolding;
      if (--entry.visits === 0 && !entry.wanted && this.#entries.get(name) === entry) this.release(name);
    }
  }

  /** Looks at a small tenant's saved state without opening it. Nothing unless that state is sound and ends at `seq`. */
  glance<T>(name: string, seq: number, look: (saved: Projection) => T): T | undefined {
    try {
      const { file } = this.#history;
      return file.connection.read(() => {
        const copy = copyNamed(file.connection, name);
        const head = copy === undefined ? undefined : readHead(file.connection, copy);
        const isSmall = Object.values(head?.live ?? {}).every(({ size }) => size <= GLANCE_ROWS);
        return isSmall && head?.position.seq === seq ? look(Projection.load(file, name)) : undefined;
      });
    } catch (error) {
      if (error instanceof ProjectionError) return undefined;
      throw error;
    }
  }

  /** The tenant, if it is in memory. Looking does not keep it there. */
  peek(name: string): Tenant | undefined {
    return this.#entries.get(name)?.tenant;
  }

  tallyOf(tenant: string): Tally {
    if (!this.tallies.has(tenant)) this.tallies.set(tenant, new Tally());
    return this.tallies.get(tenant) as Tally;
  }

  /** Lets go of a tenant. Its next use opens it afresh. */
  release(name: string): void {
    const tenant = this.peek(name);
    if (!tenant) return;
    this.#entries.delete(name);
    const leaving = tenant
      .close()
      .catch((error: Error) => this.parts.warn(`Tenant ${name} did not close cleanly: ${error.message}`))
      .finally(() => this.#leaving.delete(leaving));
    this.#leaving.add(leaving);
  }

  #upkeep(): void {
    this.parts.keyring.refresh();
    try {
      this.#history.refresh();
    } catch (error) {
      this.parts.warn(`The folder of projections cannot be read: ${(error as Error).message}`);
    }
    for (const [name, entry] of this.#entries) {
      entry.unsaved++;
      if (!entry.tenant.stopped) this.#snapshots.consider(entry.tenant);
      // A stopped tenant is opened again, to see whether it was recovered.
      if (entry.tenant.stopped || (++entry.idle > IDLE_UPKEEPS && !entry.tenant.busy && !entry.tenant.isFolding))
        this.release(name);
      else if (entry.idle > 2) entry.tenant.replica.closeFiles();
    }
    this.#saveSome();
    // Only a server lives long enough.
    if (this.parts.threadScript) void this.#recheckNext();
  }

  #saveSome(): void {
    const lagOf = ({ tenant }: Entry): number => tenant.replica.projection?.lag ?? 0;
    const longestFirst = [...this.#entries.values()].sort((one, other) => other.unsaved - one.unsaved);
    let left = longestFirst.reduce((sum, entry) => sum + lagOf(entry), 0);
    for (const [index, entry] of longestFirst.entries()) {
      if (index >= SAVED_AT_ONCE && (left <= MAX_UNSAVED_EVENTS || lagOf(entry) === 0)) continue;
      left -= lagOf(entry);
      entry.unsaved = 0;
      void entry.tenant.replica.save();
    }
  }

  async #recheckNext(): Promise<void> {
    const dueOf = ({ name }: Tenant): number => this.#recheck.dueOf(name);
    const due = this.tenants.filter((one) => one.position.seq > 0 && dueOf(one) <= performance.now());
    const [tenant] = due.sort((one, other) => dueOf(one) - dueOf(other));
    const damage = tenant && (await this.#recheck.step(tenant.name, tenant.position.seq));
    if (!damage) return;
    tenant.replica.distrust(damage);
    await tenant.catchUp().catch(() => {});
  }

  /** Finishes the work that was taken. */
  close(): Promise<void> {
    this.closing = true;
    this.#closed ??= this.#close();
    return this.#closed;
  }

  async #close(): Promise<void> {
    clearInterval(this.#timer);
    for (const name of [...this.#entries.keys()]) this.release(name);
    await Promise.all([...this.#leaving, this.#snapshots.settled()]);
    this.#loop.allowed?.close();
    await this.#history.close();
    await this.parts.store.close();
    await Promise.all(this.#threads.map((thread) => thread.close()));
  }
}
