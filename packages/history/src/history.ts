import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { PROJECTION_VERSION, ProjectionError } from './connection.ts';
import { HistoryFile, type HistoryThreads } from './file.ts';

const NAME = /^v(\d+)-(\d+)\.db/;

/**
 * A node's history file: the newest one in its folder, or one in memory. A name is never used twice, so that a corrupt
 * file can be replaced while other processes still have it open.
 */
export class History {
  readonly #folder?: string;
  readonly #threads: HistoryThreads;
  readonly #warn: (message: string) => void;
  #file?: HistoryFile;
  #closing: Promise<unknown> = Promise.resolve();

  constructor(folder: string | undefined, threads: HistoryThreads, warn: (message: string) => void) {
    this.#folder = folder;
    this.#threads = threads;
    this.#warn = warn;
  }

  /** Opens it on first use. Throws `ProjectionError`. */
  get file(): HistoryFile {
    this.#file ??= this.#folder === undefined ? new HistoryFile(':memory:') : this.#open(this.#folder, this.#newest());
    return this.#file;
  }

  /** The number of the newest file that this release can use, or 0. */
  #newest(): number {
    if (this.#folder === undefined) return 0;
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    const numbers = readdirSync(this.#folder).map((name) => {
      const [whole, version, number] = NAME.exec(name) ?? [];
      return whole === name && Number(version) === PROJECTION_VERSION ? Number(number) : 0;
    });
    return Math.max(0, ...numbers);
  }

  #pathOf(number: number): string {
    return join(this.#folder ?? '', `v${PROJECTION_VERSION}-${number}.db`);
  }

  /** With 0, it starts a new file. */
  #open(folder: string, wanted: number): HistoryFile {
    const number = wanted || Math.max(Date.now(), this.#newest() + 1);
    try {
      const file = new HistoryFile(this.#pathOf(number), this.#threads);
      for (const name of readdirSync(folder)) {
        // The first release kept a folder for each tenant, whose name has no such form.
        const [, version = 0, older = 0] = NAME.exec(name) ?? [];
        const isSuperseded = (Number(version) - PROJECTION_VERSION || Number(older) - number) < 0;
        if (isSuperseded) rmSync(join(folder, name), { recursive: true, force: true });
      }
      return file;
    } catch (error) {
      if (wanted === 0 || !(error instanceof ProjectionError && error.code === 'corrupt')) throw error;
      this.#warn(`Rebuilding the projection of every tenant from its log: ${error.message}`);
      return this.#open(folder, 0);
    }
  }

  #letGo(): void {
    this.#closing = Promise.all([this.#closing, this.#file?.close()]);
    this.#file = undefined;
  }

  /** Lets go of a file that was deleted, or that another process has replaced. */
  refresh(): void {
    if (this.#folder !== undefined && this.#file && this.#file.path !== this.#pathOf(this.#newest())) this.#letGo();
  }

  /** Starts a new file in place of this corrupt one, unless that has been done. */
  replace(file: HistoryFile, why: string): void {
    this.refresh();
    if (file !== this.#file) return;
    this.#warn(`Rebuilding the projection of every tenant from its log: ${why}`);
    this.#letGo();
    if (this.#folder !== undefined) this.#file = this.#open(this.#folder, 0);
  }

  async close(): Promise<void> {
    this.#letGo();
    await this.#closing;
  }
}
