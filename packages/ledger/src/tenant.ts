import { Damage } from '@permit/audit';
import { LIMITS, Problem } from '@permit/contracts';
import { Secrets } from '@permit/policy';
import type { Store, WriterThread } from '@permit/store';
import type { Keyring } from './keys/keyring.ts';
import { appendBatch } from './log/append.ts';
import { WrongKeyring } from './log/examine.ts';
import { Follower } from './log/follower.ts';
import type { Position } from './log/reader.ts';
import { type Command, needsRepair, Round, type Work } from './log/round.ts';
import { Trailer } from './log/trailer.ts';
import { PendingBatch, Transaction } from './log/transaction.ts';
import { Tally } from './metrics/tally.ts';
import { asBroken, type ProjectionFile } from './projection/file.ts';
import type { Projection } from './projection/projection.ts';
import type { Runtime } from './runtime.ts';
import { TenantVault } from './vault.ts';

const BATCH_COMMANDS = 512;
/** Costly calls end a batch early, so that other tenants and a revoke get their turn. */
const BATCH_MS = 20;
const MOST_CONFLICTS = 100;

/** What the tenants of one node share. */
export interface NodeParts {
  store: Store;
  keyring: Keyring;
  runtime: Runtime;
  folder?: string;
  projectionThread?: WriterThread;
  /** The process decides one call whose id is new, so opening a projection does not check every past call. */
  brief?: boolean;
  warn(message: string): void;
}

/** One tenant on one node: commands are decided in order, and those that wait together share one append. */
export class Tenant {
  readonly name: string;
  readonly secrets: Secrets;
  readonly vault: TenantVault;
  readonly tally: Tally;
  /** Set for good once the log is found damaged. */
  stopped?: Problem;
  readonly #node: NodeParts;
  readonly #follower: Follower;
  readonly #trailer?: Trailer;
  #urgent: Command[] = [];
  #queue: Command[] = [];
  #draining?: Promise<void>;
  /** Something to see to before the next batch, from which the projection must then catch up. */
  #chore?: () => Promise<void> = async () => {};

  constructor(name: string, node: NodeParts, tally = new Tally()) {
    const { store, keyring } = node;
    this.name = name;
    this.tally = tally;
    this.#node = node;
    this.secrets = new Secrets(keyring, name);
    this.vault = new TenantVault(name, store.vault, this.secrets);
    this.#follower = new Follower(name, node);
    if (node.projectionThread) this.#trailer = new Trailer(() => this.catchUp());
  }

  get position(): Position {
    return this.#follower.projection.position;
  }

  /** Events that the projection's file does not reflect yet. */
  get lag(): number {
    return this.#follower.projection.lag;
  }

  /** Nothing that changed since this was last asked is due sooner. Only the node's one reconciler may ask. */
  takeEarliestDue(): number {
    return this.#follower.projection.takeEarliestDue();
  }

  get busy(): boolean {
    return this.#draining !== undefined;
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
      queue.push({ work, resolve, reject });
      this.#draining ??= this.#drain();
    });
  }

  /** Resolves once the state reflects every event that was acknowledged before now. */
  catchUp(): Promise<void> {
    return this.transact(() => {});
  }

  /** Searches the projection's file, once it holds every event that was acknowledged before now. */
  async search<T>(query: (file: ProjectionFile) => T): Promise<T> {
    for (let tries = 1; ; tries++) {
      await this.catchUp();
      const { projection } = this.#follower;
      try {
        await projection.flush();
        if (projection === this.#follower.projection) return query(projection.file);
      } catch (error) {
        const cause = asBroken(error);
        if (tries > 2 || (projection === this.#follower.projection && !needsRepair(cause))) throw error;
        this.#repairLater(projection, cause);
      }
    }
  }

  #repairLater(projection: Projection, error: unknown): void {
    this.#chore = async () => (projection === this.#follower.projection ? this.#follower.repair(error) : undefined);
  }

  /** Called every second or so: writes the projection, and notices a rebuilt one. */
  async tend(): Promise<void> {
    const { projection } = this.#follower;
    if (this.stopped) return;
    this.#chore ??= () => this.#follower.followNewestFile();
    await projection.flush().catch((error: Error) => {
      if (needsRepair(error)) this.#repairLater(projection, error);
      else this.#node.warn(`The projection of tenant ${this.name} was not written: ${error.message}`);
    });
  }

  /** Called as often as `tend`, but not on closing: has old events read again, and acts on what was found. */
  scrub(): void {
    this.#follower.scrub();
    if (this.#follower.hasFound) this.catchUp().catch(() => {});
  }

  async #drain(): Promise<void> {
    let urgent = false;
    do {
      await this.#node.runtime.sleep(0);
      // Urgent work never takes two batches running, so that a flood of it starves nothing.
      urgent = this.#urgent.length > 0 && !(urgent && this.#queue.length > 0);
      const commands = (urgent ? this.#urgent : this.#queue).splice(0, BATCH_COMMANDS);
      try {
        const round = await this.#commit(commands, urgent);
        (urgent ? this.#urgent : this.#queue).unshift(...commands.slice(round.size));
        round.answer();
        this.#trailer?.heed(this.#follower.folded);
      } catch (error) {
        // Those behind would each wait just as long for the same answer.
        const problem = this.#problemOf(error);
        for (const { reject } of [...commands, ...this.#urgent.splice(0), ...this.#queue.splice(0)]) reject(problem);
      }
    } while (this.#urgent.length + this.#queue.length > 0);
    this.#draining = undefined;
  }

  #problemOf(error: unknown): Problem {
    const { message } = error as Error;
    this.#chore ??= async () => {};
    if (error instanceof Damage) {
      const next = `Nothing is allowed until an administrator has run: permit recover --tenant ${this.name}`;
      this.stopped = new Problem('ledger_damaged', `Tenant ${this.name} is stopped, because ${message}. ${next}`, [], {
        cause: error,
      });
      this.tally.stopped = true;
      return this.stopped;
    }
    this.tally.failures++;
    if (!(error instanceof WrongKeyring)) this.tally.failed_ms = performance.now();
    this.#node.warn(`Tenant ${this.name} cannot record: ${message}`);
    const reason =
      error instanceof WrongKeyring
        ? message
        : 'The ledger cannot record now, so nothing is allowed. Try again shortly.';
    return new Problem('unavailable', reason, [], { cause: error });
  }

  async #commit(commands: Command[], urgent: boolean): Promise<Round> {
    const follower = this.#follower;
    const chore = this.#chore;
    if (chore || follower.hasNews) {
      this.#chore = undefined;
      await chore?.();
      await follower.catchUp();
    }
    await follower.projection.keepUp().catch(async (error) => {
      await follower.repair(error);
      await follower.catchUp();
    });

    let round = await this.#decide(commands);
    if (round.batch.texts.length === 0) {
      // With no append there is no conflict to show that the state was stale.
      const before = this.position;
      await follower.catchUp();
      if (this.position !== before) round = await this.#decide(commands);
    }
    if ((!urgent || round.batch.texts.length === 0) && (await this.#append(round.batch))) return round;

    const tryAgain = async (): Promise<boolean> => {
      await follower.catchUp();
      round = await this.#decide(commands);
      return this.#append(round.batch);
    };
    for (let conflicts = 0; conflicts < MOST_CONFLICTS; conflicts += 2) {
      // Most of the catching up is done before the turn, so that others wait only for the rest.
      await follower.catchUp();
      // Twice in one turn, since an append that was already under way may still land first.
      if (await this.#node.store.withTurn(this.name, async () => (await tryAgain()) || tryAgain())) return round;
    }
    throw new Error(`another node won the append ${MOST_CONFLICTS} times running`);
  }

  #roundOf(commands: Command[]): Round {
    const { projection } = this.#follower;
    const { runtime } = this.#node;
    const batch = new PendingBatch(this.name, projection, projection.position, runtime.now());
    for (const name of this.#follower.admit(batch)) {
      const revoke = new Transaction(batch, this.secrets);
      revoke.record('system', { type: 'key.revoked', name });
      batch.take(revoke);
    }

    const round = new Round(batch, this.secrets);
    for (const command of commands) if (!round.take(command) || runtime.now() - batch.now_ms > BATCH_MS) break;
    return round;
  }

  async #decide(commands: Command[]): Promise<Round> {
    for (let repairs = 0; ; repairs++) {
      try {
        return this.#follower.projection.read(() => this.#roundOf(commands));
      } catch (error) {
        if (repairs === MOST_CONFLICTS) throw error;
        await this.#follower.repair(error);
        await this.#follower.catchUp();
      }
    }
  }

  /** False if another node appended first. */
  async #append(batch: PendingBatch): Promise<boolean> {
    if (batch.texts.length === 0) return true;
    if (batch.vault.length > 0) await this.vault.put(batch.vault, batch.now_ms);
    const started_ms = performance.now();
    const position = await appendBatch(this.#node, this.position, batch);
    if (!position) return false;
    this.tally.committed((performance.now() - started_ms) / 1000);
    this.#follower.advance(batch.state.changes, position);
    return true;
  }

  /** Precondition: no more work will come. */
  async close(): Promise<void> {
    this.#trailer?.stop();
    await this.#draining;
    await this.tend();
    this.stopped ??= new Problem('unavailable', 'This ledger is closed.');
    await this.#follower.close();
  }
}
