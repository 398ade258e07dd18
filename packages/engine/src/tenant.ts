import { Damage, GENESIS } from '@permit/audit';
import { LIMITS, Problem } from '@permit/contracts';
import { NewerRelease } from '@permit/core';
import { type History, type Position, ProjectionError } from '@permit/history';
import { Secrets } from '@permit/policy';
import type { Append } from '@permit/store';
import { Batch, type Command, type Work } from './batch.ts';
import { type CommitLoop, ROUND_MS } from './commit-loop.ts';
import { appendSurely } from './log/append.ts';
import { WrongKeyring } from './log/audit.ts';
import { sealOf } from './log/seal.ts';
import type { NodeParts } from './parts.ts';
import { MAX_REPAIRS, Replica } from './replica.ts';
import type { Projection } from './state/projection.ts';
import { Incomplete } from './state/snapshot.ts';
import type { Tally } from './tally.ts';
import { TenantVault } from './vault.ts';

const BATCH_COMMANDS = 512;
const MAX_CONFLICTS = 100;

/** One tenant on one node. Its commands are decided in order, and those that wait together make one batch. */
export class Tenant {
  readonly name: string;
  readonly secrets: Secrets;
  readonly vault: TenantVault;
  readonly replica: Replica;
  /** Set for good once the log is found damaged. */
  stopped?: Problem;
  readonly #node: NodeParts;
  readonly #loop: CommitLoop;
  readonly #tally: Tally;
  readonly #urgent: Command[] = [];
  readonly #queue: Command[] = [];
  /** It has a batch under way, or a place in the loop's next round. */
  #busy = false;
  #whenIdle?: () => void;

  constructor(name: string, node: NodeParts, loop: CommitLoop, history: History, tally: Tally) {
    this.name = name;
    this.secrets = new Secrets(node.keyring, name);
    this.vault = new TenantVault(name, node.store.vault, this.secrets);
    this.replica = new Replica(name, node, history);
    this.#node = node;
    this.#loop = loop;
    this.#tally = tally;
  }

  get position(): Position {
    return this.replica.projection?.position ?? GENESIS;
  }

  get busy(): boolean {
    return this.#busy;
  }

  /**
   * Runs `work` on the present state, and resolves once its events are durable. Work that records nothing is a
   * read, and is as fresh as the store's leader. Urgent work takes away rights: it goes first, and is never shed.
   */
  transact<T>(work: Work<T>, urgent = false): Promise<T> {
    const queue = urgent ? this.#urgent : this.#queue;
    if (this.stopped) return Promise.reject(this.stopped);
    if (queue.length >= LIMITS.queue) {
      return Promise.reject(new Problem('overloaded', 'Too many requests wait for this ledger. Try again shortly.'));
    }
    return new Promise((resolve, reject) => {
      // What a snapshot cannot answer waits for the fold by itself, while the rest goes on.
      const orWait = (error: unknown): void =>
        error instanceof Incomplete ? resolve(this.#folded().then(() => this.transact(work, urgent))) : reject(error);
      queue.push({ work, resolve, reject: orWait });
      if (!this.#busy) this.#schedule(false);
    });
  }

  /** Resolves once the state reflects every event that was acknowledged before now. */
  catchUp(): Promise<void> {
    return this.transact(() => {});
  }

  /** Searches a state that reflects every event that was acknowledged before now. Decisions go on meanwhile. */
  async search<T>(query: (projection: Projection) => T | Promise<T>): Promise<T> {
    for (let repairs = 0; ; repairs++) {
      await this.catchUp();
      const projection = this.replica.projection as Projection;
      if (projection.isPartial) return this.#folded().then(() => this.search(query));
      try {
        return await query(projection);
      } catch (error) {
        if (!(error instanceof ProjectionError)) throw error;
        if (error.code === 'unavailable' || repairs === MAX_REPAIRS) {
          throw new Problem('unavailable', 'History cannot be read now. Try again shortly.', [], { cause: error });
        }
        this.replica.distrust(error, projection);
      }
    }
  }

  async #folded(): Promise<void> {
    await this.replica.background?.done;
  }

  /** It has work of its own under way, and must stay in memory. */
  get isFolding(): boolean {
    return this.replica.background?.isDone === false;
  }

  #schedule(wasUrgent: boolean): void {
    this.#busy = this.#urgent.length + this.#queue.length > 0;
    if (this.#busy) this.#loop.schedule(() => void this.#nextBatch(wasUrgent));
    else this.#whenIdle?.();
  }

  async #nextBatch(wasUrgent: boolean): Promise<void> {
    // Urgent work never takes two batches running, so that a flood of it starves nothing.
    const urgent = this.#urgent.length > 0 && !(wasUrgent && this.#queue.length > 0);
    const queue = urgent ? this.#urgent : this.#queue;
    const commands = queue.splice(0, BATCH_COMMANDS);
    try {
      const batch = await this.#commit(commands, urgent);
      queue.unshift(...commands.slice(batch.size));
      this.#loop.allowed?.flush();
      batch.answer();
    } catch (error) {
      // Those behind would each wait just as long for the same answer.
      const problem = this.#problemOf(error);
      for (const { reject } of [...commands, ...this.#urgent.splice(0), ...this.#queue.splice(0)]) reject(problem);
    }
    this.#schedule(urgent);
  }

  /** Gives the batch once it is durable. In the usual case it waits for nothing before it appends. */
  async #commit(commands: Command[], urgent: boolean): Promise<Batch> {
    const { replica } = this;
    const atOnce = replica.isReady ? this.#decide(commands) : undefined;
    let batch = atOnce ?? (await this.#decideAfresh(commands));
    if (atOnce?.texts.length === 0) {
      // With no append there is no conflict to show that the state was stale.
      const before = this.position;
      await replica.catchUp();
      if (this.position !== before) batch = this.#decide(commands) ?? (await this.#decideAfresh(commands));
    }
    if (batch.texts.length === 0) return batch;
    if (!urgent && (await this.#append(batch, (append) => this.#loop.append(append)))) return batch;

    // A revoke, and a batch that has lost a race, take the lease. Other nodes then hold their appends back.
    const tryAlone = async (): Promise<boolean> => {
      batch = await this.#decideAfresh(commands);
      return batch.texts.length === 0 || this.#append(batch, (append) => appendSurely(this.#node, append));
    };
    for (let conflicts = 0; conflicts < MAX_CONFLICTS; conflicts += 2) {
      // Most of the catching up is done before the lease, so that others wait only for the rest.
      await replica.catchUp();
      // Twice in one lease, since an append that was already under way may still land first.
      if (await this.#node.store.withLease(this.name, async () => (await tryAlone()) || tryAlone())) return batch;
    }
    throw new Error(`another node won the append ${MAX_CONFLICTS} times running`);
  }

  /** Nothing if the projection failed, and the replica must catch up first. */
  #decide(commands: Command[]): Batch | undefined {
    const { runtime } = this.#node;
    const batch = new Batch(
      this.name,
      this.secrets,
      this.replica.projection as Projection,
      this.position,
      runtime.now(),
    );
    try {
      for (const name of this.replica.keysToRevoke(batch.state))
        batch.record('system', [{ type: 'key.revoked', name }]);
      for (const command of commands) if (!batch.take(command) || runtime.now() - batch.now_ms > ROUND_MS) break;
      return batch;
    } catch (error) {
      if (!(error instanceof ProjectionError)) throw error;
      this.replica.distrust(error);
      return undefined;
    }
  }

  async #decideAfresh(commands: Command[]): Promise<Batch> {
    for (let repairs = 0; repairs < MAX_REPAIRS; repairs++) {
      await this.replica.catchUp();
      const batch = this.#decide(commands);
      if (batch) return batch;
    }
    throw new Error(`its projection failed ${MAX_REPAIRS} times running`);
  }

  /** False if another node appended first. */
  async #append(batch: Batch, send: (append: Append) => Promise<boolean>): Promise<boolean> {
    const { keyring, runtime } = this.#node;
    const { texts, head, vault, now_ms, state } = batch;
    if (vault.length > 0) await this.vault.put(vault, now_ms);
    const seal = sealOf(this.name, head, keyring, runtime.randomId());
    const started_ms = performance.now();
    if (!(await send({ tenant: this.name, after: this.position, batch: { texts, seal } }))) return false;
    this.#tally.committed((performance.now() - started_ms) / 1000);
    this.replica.advance(state.changes, { seq: head.seq, hash: head.hash, seal });
    this.#loop.allowed?.note(this.name, state.changes);
    return true;
  }

  #problemOf(cause: unknown): Problem {
    const { message } = cause as Error;
    this.replica.distrust();
    if (cause instanceof Damage) {
      const next = `Nothing is allowed until an administrator has run: permit recover --tenant ${this.name}`;
      const reason = `Tenant ${this.name} is stopped, because ${message}. ${next}`;
      this.#tally.stopped = true;
      this.stopped = new Problem('ledger_damaged', reason, [], { cause });
      return this.stopped;
    }
    this.#tally.failures++;
    this.#node.warn(`Tenant ${this.name} cannot record: ${message}`);
    if (cause instanceof WrongKeyring || cause instanceof NewerRelease)
      return new Problem('unavailable', message, [], { cause });
    this.#tally.failed_ms = performance.now();
    const reason = 'The ledger cannot record now, so nothing is allowed. Try again shortly.';
    return new Problem('unavailable', reason, [], { cause });
  }

  /** Precondition: no more work will come. */
  async close(): Promise<void> {
    if (this.#busy) await new Promise<void>((resolve) => (this.#whenIdle = resolve));
    const wasSound = !this.stopped;
    this.stopped ??= new Problem('unavailable', 'This ledger is closed.');
    await this.replica.background?.stop();
    if (wasSound) await this.replica.save();
    this.replica.closeFiles();
  }
}
