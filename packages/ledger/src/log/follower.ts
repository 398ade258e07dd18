import { Damage } from '@permit/audit';
import type { Changes, Tables } from '@permit/core';
import { projectionFolder, witnessFile } from '../folder.ts';
import { checkInBackground } from '../projection/check.ts';
import { asBroken, BrokenProjection, type ProjectionFile } from '../projection/file.ts';
import { newestFile, nextFile, removeOlderFiles } from '../projection/files.ts';
import { Overtaken, Projection } from '../projection/projection.ts';
import type { NodeParts } from '../tenant.ts';
import { Examination, markOf, ruleOutKeyring } from './examine.ts';
import { fold } from './fold.ts';
import { Diverged, isAt, isProven, type Position, readProven, storedAt } from './reader.ts';
import { scrubIfShort, scrubSlowly } from './scrub.ts';
import type { PendingBatch } from './transaction.ts';
import { type Note, Witness } from './witness.ts';

const MOST_REPAIRS = 20;

/** A projection can be the only one to know of lost events. Before it is replaced, the witness must know too. */
export async function passOn(
  { store, keyring }: NodeParts,
  tenant: string,
  file: ProjectionFile,
  witness: Witness,
): Promise<void> {
  let position: Position;
  let meta: Tables['meta'] | undefined;
  try {
    position = file.position();
    meta = file.row('meta', 'tenant') as typeof meta;
  } catch {
    return;
  }
  if (!isProven(tenant, position, keyring.lookup) || isAt(position, await storedAt(store, tenant, position.seq)))
    return;
  const seen = witness.refresh().position;
  const knowsOfLoss = seen && !isAt(seen, await storedAt(store, tenant, seen.seq));
  // One from before the last recovery knows nothing that has not been dealt with.
  const last = witness.recoveries().at(-1);
  if (last !== undefined && !meta?.recoveries?.some(({ id }) => id === last)) return;
  if (!knowsOfLoss || seen.seq < position.seq) witness.moveTo(position);
}

/** Keeps a projection level with one tenant's log, and replaces it when it breaks. One caller at a time. */
export class Follower {
  projection: Projection;
  /** How many events it has read from the log, as against being told of them. */
  folded = 0;
  readonly #tenant: string;
  readonly #node: NodeParts;
  readonly #folder?: string;
  readonly #witness?: Witness;
  /** The seal of the witness's checkpoint, once that is known to be in the log. */
  #confirmed?: string;
  /** Keys that this machine saw revoked. Read when first needed. */
  #revoked?: Note[];
  /** What a check in the background has found. */
  #broken?: { projection: Projection; error: unknown };
  #scrubbed = false;
  #closed = false;

  constructor(tenant: string, node: NodeParts) {
    const { folder } = node;
    this.#tenant = tenant;
    this.#node = node;
    this.#folder = folder && projectionFolder(folder, tenant);
    this.#witness = folder === undefined ? undefined : new Witness(witnessFile(folder, tenant));
    this.projection = this.#open(this.#folder && newestFile(this.#folder));
  }

  /** Opens `path`, or else starts a new file. */
  #open(path?: string): Projection {
    if (this.#folder === undefined) return new Projection(':memory:');
    const { projectionThread: thread } = this.#node;
    let projection: Projection | undefined;
    try {
      if (path) projection = new Projection(path, thread, this.#node.brief);
    } catch (error) {
      if (!(error instanceof BrokenProjection)) throw error;
      this.#warn(error);
    }
    projection ??= new Projection(nextFile(this.#folder), thread);
    removeOlderFiles(this.#folder, projection.file.database.name);
    // Only a server has threads, and lives long enough.
    if (thread && !projection.checked) this.#heed(checkInBackground(projection.file.database), projection);
    return projection;
  }

  /** Keeps what a check finds for the next batch. Any other failure would show there by itself. */
  #heed(check: Promise<void>, projection?: Projection): void {
    check.catch((error: unknown) => {
      if (error instanceof BrokenProjection || error instanceof Damage)
        this.#broken = { projection: projection ?? this.projection, error };
    });
  }

  /** Starts the next reading of old events, if one is due. Only a server does that. */
  scrub(): void {
    const { seq } = this.projection.position;
    if (!this.#node.projectionThread || seq === 0) return;
    this.#heed(scrubSlowly(this.#node, this.#tenant, seq, () => !this.#closed));
  }

  #warn({ message }: Error): void {
    this.#node.warn(`Rebuilding the projection of tenant ${this.#tenant} from its log: ${message}`);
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
    if (!(error instanceof Overtaken || error instanceof BrokenProjection)) throw error;
    const { projection } = this;
    // Another process may have replaced the file already.
    await this.followNewestFile();
    if (projection !== this.projection) return;
    if (error instanceof Overtaken) return projection.adoptFile().catch((cause) => this.repair(asBroken(cause)));
    this.#warn(error);
    await this.#replace();
  }

  get hasFound(): boolean {
    return this.#broken !== undefined;
  }

  /** Whether something was learnt since it last caught up, which an append's conflict would not show. */
  get hasNews(): boolean {
    const witness = this.#witness?.refresh();
    return this.hasFound || witness?.finding !== undefined || witness?.position?.seal !== this.#confirmed;
  }

  async #checkWitness(witness: Witness): Promise<void> {
    const { position: seen, finding } = witness.refresh();
    if (finding) throw new Damage(finding.seq, finding.what);
    if (seen === undefined || seen.seal === this.#confirmed) this.#confirmed = seen?.seal;
    else if (seen.seq > 0 && isAt(seen, await storedAt(this.#node.store, this.#tenant, seen.seq)))
      this.#confirmed = seen.seal;
    else throw new Diverged(seen.seq);
  }

  async #fold(): Promise<void> {
    const { store, keyring } = this.#node;
    const { projection } = this;
    const stretches = readProven(store, this.#tenant, projection.position, keyring.lookup);
    const { seq } = projection.position;
    await fold(projection, stretches, (changes, position) => this.#saw(changes, position));
    this.folded += projection.position.seq - seq;
  }

  /** Throws if the log is damaged. Otherwise it was mended or recovered, or the projection misled. */
  async #investigate(suspicion: Damage): Promise<void> {
    const [node, tenant, witness] = [this.#node, this.#tenant, this.#witness];
    ruleOutKeyring(suspicion, tenant, node.keyring, witness?.position);
    if (!witness) throw suspicion;
    const { finding } = witness.refresh();
    if (finding && finding.mark === (await markOf(node, tenant, finding.seq)))
      throw new Damage(finding.seq, finding.what);
    // What is not yet in the file may be needed to recover.
    await this.projection.flush().catch(() => {});
    await passOn(node, tenant, this.projection.file, witness);
    const examination = await new Examination(node, tenant).readToEnd();
    await examination.conclude(witness);
    this.#revoked = undefined;
    await this.followNewestFile();
    const { position } = this.projection;
    const stored = position.seq > 0 ? await storedAt(node.store, tenant, position.seq) : undefined;
    if (position.seq === 0 || (stored?.seal === position.seal && (await examination.holds(position)))) return;
    this.#warn(new Error('it reflects events that are not in the log'));
    await this.#replace();
  }

  /** Throws `Damage` if the log is not the one that was written. */
  async catchUp(): Promise<void> {
    for (let repairs = 0; ; repairs++) {
      try {
        const broken = this.#broken;
        this.#broken = undefined;
        if (broken?.projection === this.projection) throw broken.error;
        if (this.#witness) await this.#checkWitness(this.#witness);
        if (!this.#scrubbed) {
          this.#scrubbed = true;
          await scrubIfShort(this.#node, this.#tenant, this.projection.position.seq);
        }
        return await this.#fold();
      } catch (error) {
        if (repairs === MOST_REPAIRS) throw error;
        await (error instanceof Damage ? this.#investigate(error) : this.repair(error));
      }
    }
  }

  /**
   * Called before each batch is decided. It throws during a recovery. After one, it tells which keys this machine saw
   * revoked in the lost events, since the node that recovered may not have.
   */
  admit({ state }: PendingBatch): string[] {
    const { recovering, recoveries } = state.get('meta', 'tenant') ?? {};
    if (recovering) throw new Damage(recoveries?.at(-1)?.seq ?? 0, 'began a recovery that has not finished');
    if (!recoveries) return [];
    const isUndone = ([kind, name, fingerprint]: Note): boolean => {
      const row = kind === 'key' ? state.get('keys', name) : undefined;
      return row?.state === 'live' && row.key.fingerprint === fingerprint;
    };
    this.#revoked = (this.#revoked ?? this.#witness?.notes() ?? []).filter(isUndone);
    return [...new Set(this.#revoked.map(([, name]) => name as string))];
  }

  /** Takes in a batch that this process has appended. */
  advance(changes: Changes, position: Position): void {
    this.projection.advance(changes, position);
    this.#saw(changes, position);
  }

  #saw(changes: Changes, position: Position): void {
    if (changes.has('meta')) this.#revoked = undefined;
    try {
      this.#witness?.saw(changes, position);
      if (this.#witness?.position?.seal === position.seal) this.#confirmed = position.seal;
    } catch (error) {
      // The events are durable, so their answers must still go out.
      this.#node.warn(`The newest checkpoint was not saved: ${(error as Error).message}`);
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.projection.close();
    this.#witness?.close();
  }
}
