import { existsSync, renameSync, rmSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { type Changes, rowsOf, type Table, type Tables } from '@permit/core';
import { WriterThread } from '@permit/store';
import { syncPath } from '../disk.ts';
import { projectionFolder, witnessFile } from '../folder.ts';
import { Examination } from '../log/examine.ts';
import { fold } from '../log/fold.ts';
import { passOn } from '../log/follower.ts';
import { Witness } from '../log/witness.ts';
import { asBroken, BrokenProjection, ProjectionFile } from '../projection/file.ts';
import { draftFile, newestFile, nextFile, removeOlderFiles } from '../projection/files.ts';
import { Projection } from '../projection/projection.ts';
import type { NodeParts } from '../tenant.ts';
import type { Job } from './job.ts';

const THREAD_FROM_EVENTS = 20_000;

/** What `read` gives, or nothing if the file that it reads is broken. */
export function unlessBroken<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (asBroken(error) instanceof BrokenProjection) return undefined;
    throw error;
  }
}

/** A new projection of one tenant, which no other process sees until it is published, beside the one in use. */
export class Workbench {
  readonly node: NodeParts;
  readonly tenant: string;
  readonly projection: Projection;
  readonly examination: Examination;
  readonly witness: Witness;
  /** The file that nodes use, if there is one that opens. */
  readonly old?: ProjectionFile;
  readonly hadOld: boolean;
  readonly #job: Job;
  readonly #total: number;
  readonly #thread?: WriterThread;
  readonly #folder: string;
  readonly #draft: string;
  /** The rows that the witness takes note of. */
  readonly #noteworthy: Changes = new Map();
  #open = true;

  private constructor(node: NodeParts, tenant: string, job: Job, total: number) {
    this.node = node;
    this.tenant = tenant;
    this.#job = job;
    this.#total = total;
    if (node.folder === undefined) throw new Error('This ledger has no data folder.');
    this.#folder = projectionFolder(node.folder, tenant);
    const inUse = newestFile(this.#folder);
    this.hadOld = inUse !== undefined;
    this.old = inUse === undefined ? undefined : unlessBroken(() => new ProjectionFile(inUse));
    this.#draft = draftFile(this.#folder);
    if (job.threadScript && total >= THREAD_FROM_EVENTS) {
      // What it is sent is garbage as soon as it is written, so a small heap costs it nothing.
      const resourceLimits = { maxYoungGenerationSizeMb: 8 };
      this.#thread = new WriterThread(new Worker(job.threadScript, { resourceLimits }));
    }
    this.projection = new Projection(this.#draft, this.#thread);
    this.examination = new Examination(node, tenant);
    this.witness = new Witness(witnessFile(node.folder, tenant));
  }

  static async use<T>(node: NodeParts, tenant: string, job: Job, work: (bench: Workbench) => Promise<T>): Promise<T> {
    const bench = new Workbench(node, tenant, job, (await node.store.heads()).get(tenant) ?? 0);
    try {
      if (bench.old) await passOn(node, tenant, bench.old, bench.witness);
      return await work(bench);
    } finally {
      await bench.#close();
      for (const suffix of ['', '-wal', '-shm']) rmSync(bench.#draft + suffix, { force: true });
      bench.witness.close();
    }
  }

  get<T extends Table>(table: T, key: string): Tables[T] | undefined {
    return this.projection.read(() => this.projection.get(table, key));
  }

  /** Folds what is proven and not yet folded. */
  async fold(store?: NodeParts['store']): Promise<void> {
    const { signal, progress } = this.#job;
    await fold(this.projection, this.examination.read(store), (changes, { seq }) => {
      for (const table of ['keys', 'roles', 'meta'] as const) {
        for (const [key, row] of changes.get(table) ?? []) rowsOf(this.#noteworthy, table).set(key, row);
      }
      signal?.throwIfAborted();
      progress?.(Math.min(seq, this.#total), this.#total);
    });
    await this.projection.flush();
  }

  async #close(): Promise<void> {
    if (!this.#open) return;
    this.#open = false;
    this.old?.database.close();
    await this.projection.close();
    await this.#thread?.close();
  }

  /** Nodes move to it when they next tend the tenant. Until the rename, a crash changes nothing for them. */
  async publish(): Promise<void> {
    await this.projection.flush();
    this.witness.saw(this.#noteworthy, this.projection.position);
    await this.#close();
    if (existsSync(`${this.#draft}-wal`)) throw new Error(`${this.#draft} could not be completed. Is the disk full?`);
    syncPath(this.#draft);
    const path = nextFile(this.#folder);
    renameSync(this.#draft, path);
    removeOlderFiles(this.#folder, path);
  }
}
