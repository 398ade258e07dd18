import { randomUUID } from 'node:crypto';
import { readSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { SharedFile } from './shared-file.ts';

/**
 * One file for the data folder, in which a process leaves its id before it trusts the watermarks that it has read, and
 * after it has written one. While its id is there, nobody else has written any. So a commit of many tenants reads this
 * file, and not the watermark of each, which took a tenth of its time.
 */
export class LastWriter {
  readonly #file: SharedFile;
  readonly #id = Buffer.from(randomUUID());
  readonly #found = Buffer.alloc(this.#id.length);
  #generation = 0;
  #hasLooked = false;
  #hasWritten = false;

  constructor(watermarkFolder: string) {
    this.#file = new SharedFile(join(watermarkFolder, 'last-writer'));
  }

  /** It changes whenever another process may have written. The tenants of one round share one look. */
  get generation(): number {
    if (!this.#hasLooked) {
      this.#claim();
      this.#hasLooked = true;
      process.nextTick(() => (this.#hasLooked = false));
    }
    return this.#generation;
  }

  #claim(): void {
    const { descriptor } = this.#file;
    const size = readSync(descriptor, this.#found, 0, this.#found.length, 0);
    if (size === this.#id.length && this.#found.equals(this.#id)) return;
    writeSync(descriptor, this.#id, 0, this.#id.length, 0);
    this.#generation++;
  }

  noteWrite(): void {
    this.#hasWritten = true;
  }

  /** Lets other processes know of the watermarks that were written. Call it before anyone is answered. */
  flush(): void {
    if (this.#hasWritten) this.#claim();
    this.#hasWritten = false;
  }

  close(): void {
    this.#file.close();
  }
}
