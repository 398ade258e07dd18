import { Damage, GENESIS } from '@permit/audit';
import type { Changes, View } from '@permit/core';
import { copyNamed, type History, type HistoryFile, type Position, ProjectionError } from '@permit/history';
import { watermarkFile } from './folder.ts';
import { fingerprintOf, LogAudit, ruleOutKeyring, unfinishedRecovery } from './log/audit.ts';
import { Diverged, isInLog, type Proven, readProven, storedAt } from './log/reader.ts';
import { isSealed } from './log/seal.ts';
import { Archived } from './log/summaries.ts';
import { type Note, Watermark } from './log/watermark.ts';
import type { NodeParts } from './parts.ts';
import { BackgroundFold } from './state/background-fold.ts';
import { fold } from './state/fold.ts';
import { Projection } from './state/projection.ts';
import { Incomplete, readSnapshot, Snapshot } from './state/snapshot.ts';

export const MAX_REPAIRS = 20;
/** A log this short is read through whenever it is opened, which delays no command noticeably. */
const SHORT_LOG_EVENTS = 200;

/** Whether it lacks the last recovery that this machine saw. */
function missesRecovery(projection: Projection, watermark: Watermark): boolean {
  const last = watermark.recoveries().at(-1);
  return last !== undefined && !projection.get('meta', 'tenant')?.recoveries?.some(({ id }) => id === last);
}

/** A projection can be the only one to know of lost events. Before it is replaced, the watermark must know too. */
export async function noteLostEvents(
  node: NodeParts,
  tenant: string,
  projection: Projection,
  watermark: Watermark,
): Promise<void> {
  const { position } = projection;
  if (!isSealed(tenant, position, node.keyring) || (await isInLog(node, tenant, position))) return;
  const seen = watermark.refresh().position;
  // One from before the last recovery knows nothing that has not been dealt with.
  if (missesRecovery(projection, watermark)) return;
  if (!seen || seen.seq < position.seq || (await isInLog(node, tenant, seen))) watermark.moveTo(position);
}

/** Keeps a projection level with one tenant's log, and replaces it when it fails. One caller at a time. */
export class Replica {
  /** Absent until it has first caught up. */
  projection?: Projection;
  /** Once it is done, the next `catchUp` gives a projection that has all of history. */
  background?: BackgroundFold;
  readonly #tenant: string;
  readonly #node: NodeParts;
  readonly #history: History;
  readonly #watermark?: Watermark;
  /** The seal of the watermark's position, once the projection is known to lead through it. */
  #confirmed?: string;
  /** Keys that this machine saw revoked. Read when first needed. */
  #revoked?: Note[];
  /** What the next `catchUp` must see to. */
  #fault?: unknown;
  #mustCatchUp = true;
  /** Set on a replica that folds in the background. */
  #pace?: (stretches: AsyncIterable<Proven>) => AsyncIterable<Proven>;

  constructor(tenant: string, node: NodeParts, history: History) {
    this.#tenant = tenant;
    this.#node = node;
    this.#history = history;
    this.#watermark = node.folder === undefined ? undefined : new Watermark(watermarkFile(node.folder, tenant));
  }

  /** Whether it can be decided on at once. An append's conflict will show whatever else it has missed. */
  get isReady(): boolean {
    if (this.#mustCatchUp || this.projection?.isBehind) return false;
    const watermark = this.#watermark?.refresh();
    return watermark?.finding === undefined && watermark?.position?.seal === this.#confirmed;
  }

  /** Notes that it must catch up before the next decision, and first deal with `fault`, which `projection` had. */
  distrust(fault?: unknown, projection = this.projection): void {
    this.#mustCatchUp = true;
    if (projection === this.projection) this.#fault ??= fault;
  }

  /** Gives the projection, level with the log. Throws `Damage` if the log is not the one that was written. */
  async catchUp(): Promise<Projection> {
    this.#mustCatchUp = false;
    for (let repairs = 0; ; repairs++) {
      const before = this.projection?.position.seq ?? 0;
      try {
        const fault = this.#fault;
        this.#fault = undefined;
        if (fault) throw fault;
        return await this.#foldRest();
      } catch (error) {
        if (repairs === MAX_REPAIRS) throw error;
        this.#confirmed = undefined;
        if (error instanceof Incomplete) await this.background?.done;
        else await (error instanceof Damage ? this.#investigate(error) : this.#repair(error));
        // Two processes that fold one long log overtake each other again and again.
        if ((this.projection?.position.seq ?? 0) > before) repairs--;
      }
    }
  }

  async #foldRest(): Promise<Projection> {
    const { store, keyring } = this.#node;
    if (!this.projection) {
      const saved = this.#load();
      const { seq } = saved.position;
      await this.#trySnapshot(saved);
      const fromStart = seq > 0 && seq <= SHORT_LOG_EVENTS ? readProven(store, this.#tenant, GENESIS, keyring) : [];
      for await (const { position } of fromStart) if (position.seq >= seq) break;
    }
    if (this.background?.isDone) {
      if (this.projection?.isPartial) this.projection = this.background.projection ?? this.#load();
      this.background = undefined;
    }
    const projection = this.projection as Projection;
    const seen = this.#watermark && (await this.#checkWatermark(this.#watermark));
    await projection.keepUp();
    const wasEmpty = projection.position.seq === 0;
    const stretches = readProven(store, this.#tenant, projection.position, keyring);
    await fold(projection, this.#pace?.(stretches) ?? stretches, (changes, position) => this.#saw(changes, position));
    if (seen && projection.position.seq < seen.seq) throw new Diverged(seen.seq);
    if (seen && wasEmpty && this.#watermark && missesRecovery(projection, this.#watermark))
      throw new Diverged(seen.seq);
    // Only now does the projection lead through it, so that an append would conflict with a log that has lost it.
    if (this.#watermark?.position?.seal === seen?.seal) this.#confirmed = seen?.seal;
    return projection;
  }

  /** If the saved state is far behind, decides from the store's snapshot while another replica folds the log. */
  async #trySnapshot(saved: Projection): Promise<void> {
    const [node, tenant] = [this.#node, this.#tenant];
    const worthwhile = saved.position.seq + (node.snapshots?.idle_events ?? Infinity);
    if (worthwhile === Infinity || (await node.store.read(tenant, worthwhile, 1)).length === 0) return;
    const stored = await readSnapshot(node, tenant).catch(() => undefined);
    if (!stored || stored.header.position.seq < worthwhile) return;
    // A snapshot must not carry this machine past events that it saw, and that the log has lost.
    if (this.#watermark) await this.#checkWatermark(this.#watermark);
    if (saved.position.seq > 0 && !(await isInLog(node, tenant, saved.position))) return;

    const snapshot = new Snapshot(stored);
    this.projection = Projection.partial(saved.file, tenant, snapshot);
    // The watermark must know of every earlier recovery, or it would take one for the excuse of a rollback.
    this.#saw(snapshot.live, snapshot.position);
    const other = new Replica(tenant, { ...node, snapshots: undefined }, this.#history);
    other.projection = saved;
    const foldAll = async (background: BackgroundFold): Promise<Projection | undefined> => {
      other.#pace = (stretches) => background.pace(stretches);
      await other.catchUp().catch(() => {});
      other.closeFiles();
      return other.projection;
    };
    this.background = new BackgroundFold(node.runtime, foldAll, () => this.distrust());
  }

  /** Gives its position, which is in the log. */
  async #checkWatermark(watermark: Watermark): Promise<Position | undefined> {
    const { position: seen, finding } = watermark.refresh();
    if (finding) throw new Damage(finding.seq, finding.what);
    const isKnown = seen === undefined || seen.seal === this.#confirmed;
    if (!isKnown && !(seen.seq > 0 && (await isInLog(this.#node, this.#tenant, seen)))) {
      throw new Diverged(seen.seq);
    }
    return seen;
  }

  /** Loads what was last saved or, if that cannot be used, starts from nothing. */
  #load(): Projection {
    const { file } = this.#history;
    try {
      this.projection = Projection.load(file, this.#tenant, this.projection);
    } catch (error) {
      if (!(error instanceof ProjectionError) || error.code === 'unavailable') throw error;
      this.#startOver(file, error);
    }
    return this.projection as Projection;
  }

  /** `copy` is the one at fault. */
  #startOver(file: HistoryFile, { code, message }: ProjectionError, copy?: number): void {
    if (code === 'corrupt') {
      this.#history.replace(file, message);
      this.projection = Projection.load(this.#history.file, this.#tenant);
      return;
    }
    this.#node.warn(`Rebuilding the projection of tenant ${this.#tenant} from its log: ${message}`);
    const discard = copy ?? file.connection.read(() => copyNamed(file.connection, this.#tenant));
    this.projection = new Projection(file, this.#tenant, discard);
  }

  /** Mends what `error` says is wrong with the projection, or throws it on. */
  #repair(error: unknown): void {
    if (error instanceof Archived) {
      // It fell behind an archive. Unless another process has saved a later state, it starts from the summaries.
      const behind = this.projection?.position.seq ?? 0;
      const { position, file, copy } = this.#load();
      if (position.seq <= behind) this.projection = new Projection(file, this.#tenant, copy);
      return;
    }
    if (!(error instanceof ProjectionError) || error.code === 'unavailable') throw error;
    this.#history.refresh();
    const { file } = this.#history;
    if (error.code === 'stale' || file !== (this.projection?.file ?? file)) this.#load();
    else this.#startOver(file, error, this.projection?.copy);
  }

  /** Throws if the log is damaged. Otherwise it was mended or recovered, or the projection misled. */
  async #investigate(suspicion: Damage): Promise<void> {
    const [node, tenant, watermark] = [this.#node, this.#tenant, this.#watermark?.refresh()];
    ruleOutKeyring(suspicion, tenant, node.keyring, watermark?.position);
    if (!watermark) throw suspicion;
    const { finding } = watermark;
    if (finding && finding.fingerprint === (await fingerprintOf(node, tenant, finding.seq))) {
      throw new Damage(finding.seq, finding.what);
    }
    const doubted = this.projection ?? this.#load();
    // A recovery reads from the file which calls were allowed in the lost events.
    await doubted.save().catch(() => {});
    await noteLostEvents(node, tenant, doubted, watermark);
    const audit = await new LogAudit(node, tenant).readToEnd();
    await audit.conclude(watermark);
    audit.assertResumed();
    this.#revoked = undefined;
    this.#history.refresh();
    const { position, file, copy } = this.#load();
    const stored = position.seq > 0 ? await storedAt(node.store, tenant, position.seq) : undefined;
    if (position.seq === 0 || (stored?.seal === position.seal && (await audit.holds(position)))) return;
    this.#startOver(file, new ProjectionError('damaged', 'it reflects events that are not in the log'), copy);
  }

  /**
   * Called before each batch is decided. It throws during a recovery. After one, it gives the keys that this machine saw
   * revoked in the lost events, since the node that recovered may not have.
   */
  keysToRevoke(state: View): string[] {
    const { recovering, recoveries } = state.get('meta', 'tenant') ?? {};
    if (recovering) throw unfinishedRecovery(recoveries);
    if (!recoveries) return [];
    const isUndone = ([kind, name, fingerprint]: Note): boolean => {
      const row = kind === 'key' ? state.get('keys', name) : undefined;
      return row?.state === 'live' && row.key.fingerprint === fingerprint;
    };
    this.#revoked = (this.#revoked ?? this.#watermark?.notes() ?? []).filter(isUndone);
    return [...new Set(this.#revoked.map(([, name]) => name as string))];
  }

  /** Takes in a batch that this process has appended. */
  advance(changes: Changes, position: Position): void {
    this.projection?.advance(changes, position);
    this.projection?.saveSoon();
    this.#saw(changes, position);
  }

  #saw(changes: Changes, position: Position): void {
    if (changes.has('meta')) this.#revoked = undefined;
    try {
      this.#watermark?.advance(changes, position);
      if (this.#watermark?.position?.seal === position.seal) this.#confirmed = position.seal;
    } catch (error) {
      // The events are durable, so their answers must still go out.
      this.#node.warn(`The newest checkpoint was not saved: ${(error as Error).message}`);
    }
  }

  /** Saves the projection, and notices one that was rebuilt or deleted. It may run beside the other methods. */
  async save(): Promise<void> {
    const { projection } = this;
    try {
      if (projection?.lag) await projection.save();
      else projection?.assertCurrent();
    } catch (error) {
      if (error instanceof ProjectionError && error.code !== 'unavailable') this.distrust(error, projection);
      else this.#node.warn(`The projection of tenant ${this.#tenant} was not saved: ${(error as Error).message}`);
    }
  }

  /** It may be used again afterwards. */
  closeFiles(): void {
    this.#watermark?.close();
  }
}
