import { closeSync, constants, mkdirSync, openSync } from 'node:fs';
import { dirname } from 'node:path';

const { O_RDWR, O_CREAT, O_NOATIME = 0 } = constants;

/** A small file that several processes read and write in place. It is opened on first use, and again after `close`. */
export class SharedFile {
  readonly #path: string;
  #open?: number;

  constructor(path: string) {
    this.#path = path;
  }

  get descriptor(): number {
    try {
      // To note the time of each read took a third of a watermark's cost.
      this.#open ??= openSync(this.#path, O_RDWR | O_NOATIME);
    } catch {
      mkdirSync(dirname(this.#path), { recursive: true, mode: 0o700 });
      this.#open = openSync(this.#path, O_RDWR | O_CREAT, 0o600);
    }
    return this.#open;
  }

  close(): void {
    if (this.#open !== undefined) closeSync(this.#open);
    this.#open = undefined;
  }
}
