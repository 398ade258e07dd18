import type { Changes } from '@permit/core';
import {
  fold,
  type Job,
  LogAudit,
  type NodeParts,
  noteLostEvents,
  Projection,
  projectionFolder,
  Watermark,
  watermarkFile,
} from '@permit/engine';
import {
  copyNamed,
  draftName,
  dropDrafts,
  History,
  HistoryFile,
  ProjectionError,
  publishDraft,
  purge,
  whenUnlocked,
} from '@permit/history';
import { DatabaseThread, type Store } from '@permit/store';

const THREAD_FROM_EVENTS = 20_000;

const isDamage = (error: unknown): boolean => error instanceof ProjectionError && error.code !== 'unavailable';

/** What `read` gives, or nothing if the projection that it reads is damaged. */
export function unlessDamaged<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (isDamage(error)) return undefined;
    throw error;
  }
}

/** A new projection of one tenant, folded beside the one in use. No other process sees it until it is published. */
export class Refold {
  readonly node: NodeParts;
  readonly tenant: string;
  /** The name that the new projection is saved under. */
  readonly draft = draftName();
  readonly projection: Projection;
  readonly audit: LogAudit;
  readonly watermark: Watermark;
  /** The projection that nodes use, if there is one that loads. It has a connection of its own. */
  old?: Projection;
  hadOld = false;
  readonly #oldFile: HistoryFile;
  readonly #job: Job;
  readonly #total: number;

  private constructor(
    node: NodeParts,
    watermark: Watermark,
    tenant: string,
    file: HistoryFile,
    job: Job,
    total: number,
  ) {
    this.node = node;
    this.tenant = tenant;
    this.projection = new Projection(file, this.draft);
    this.audit = new LogAudit(node, tenant);
    this.watermark = watermark;
    this.#oldFile = new HistoryFile(file.path);
    this.#job = job;
    this.#total = total;
  }

  /** `work` runs again, in a new file, if the present one turns out to be corrupt. */
  static async use<T>(node: NodeParts, tenant: string, job: Job, work: (refold: Refold) => Promise<T>): Promise<T> {
    const { folder, store } = node;
    if (folder === undefined) throw new Error('This ledger has no data folder.');
    const total = (await store.heads()).get(tenant) ?? 0;
    const writer =
      job.threadScript && total >= THREAD_FROM_EVENTS ? new DatabaseThread(job.threadScript, 'history') : undefined;
    const watermark = new Watermark(watermarkFile(folder, tenant));
    let wasCorrupt = false;
    const history = new History(projectionFolder(folder), { writer }, (message) => {
      wasCorrupt = true;
      node.warn(message);
    });
    const attempt = (): Promise<T> =>
      new Refold(node, watermark, tenant, history.file, job, total).#run(work, wasCorrupt);
    try {
      return await attempt().catch((error: unknown) => {
        if (!(error instanceof ProjectionError && error.code === 'corrupt')) throw error;
        history.replace(history.file, error.message);
        return attempt();
      });
    } finally {
      watermark.close();
      await history.close();
      await writer?.close();
    }
  }

  async #run<T>(work: (refold: Refold) => Promise<T>, wasCorrupt: boolean): Promise<T> {
    const { connection } = this.projection.file;
    try {
      this.hadOld = wasCorrupt || connection.read(() => copyNamed(connection, this.tenant)) !== undefined;
      this.#loadOld();
      if (this.old) await noteLostEvents(this.node, this.tenant, this.old, this.watermark);
      return await work(this);
    } finally {
      await this.#oldFile.close();
      await this.projection.settled();
      try {
        connection.write(() => dropDrafts(connection, this.draft));
        while (connection.write(() => purge(connection))) await this.node.runtime.sleep(1);
      } catch {
        // Later saves clear what is left.
      }
    }
  }

  #loadOld(): void {
    const loaded = unlessDamaged(() => Projection.load(this.#oldFile, this.tenant, this.old));
    this.old = loaded?.copy === undefined ? undefined : loaded;
  }

  /** From now on `old` stays as it is, whatever nodes save. Meanwhile SQLite cannot reuse its journal, so hold it late. */
  holdOld(): void {
    this.#oldFile.connection.database.exec('BEGIN');
    this.#loadOld();
  }

  /** Folds what is proven and not yet folded, up to the event `last`. */
  async fold(last = Infinity): Promise<void> {
    const { store } = this.node;
    const { signal, progress } = this.#job;
    const read: Store['read'] = async (tenant, from, limit) =>
      from > last ? [] : store.read(tenant, from, Math.min(limit, last - from + 1));
    await fold(this.projection, this.audit.read(Object.create(store, { read: { value: read } })), (_, { seq }) => {
      signal?.throwIfAborted();
      progress?.(Math.min(seq, this.#total), this.#total);
    });
    await this.projection.keepUp(1);
  }

  /** Nodes move to it at their next upkeep. Until then, a crash changes nothing for them. */
  async publish(): Promise<void> {
    const { projection } = this;
    const { connection } = projection.file;
    await projection.keepUp(1);
    const noted = (['keys', 'roles', 'meta'] as const).map((table) => [table, projection.live(table)] as const);
    this.watermark.advance(new Map(noted) as Changes, projection.position);
    await whenUnlocked(() => connection.write(() => publishDraft(connection, this.draft, this.tenant)));
  }
}
