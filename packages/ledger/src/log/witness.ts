import { closeSync, constants, mkdirSync, openSync, readSync, writeSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Position } from './reader.ts';

const SLOT_BYTES = 512;

/**
 * The newest checkpoint that this machine has seen, kept apart from the log and the projection. It is how a node
 * knows that a log was restored from a backup. It is written in place after each batch and never synced: a power
 * cut can make it older, or unreadable, and then it proves less.
 */
export class Witness {
  readonly #descriptor: number;

  constructor(path: string) {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    this.#descriptor = openSync(path, constants.O_RDWR | constants.O_CREAT, 0o600);
  }

  /** What was saved. The caller checks its signature. */
  read(): Position | undefined {
    const slot = Buffer.alloc(SLOT_BYTES);
    try {
      return JSON.parse(slot.toString('utf8', 0, readSync(this.#descriptor, slot, 0, SLOT_BYTES, 0))) as Position;
    } catch {
      return undefined;
    }
  }

  save({ seq, hash, seal }: Position): void {
    writeSync(this.#descriptor, JSON.stringify({ seq, hash, seal }).padEnd(SLOT_BYTES), 0);
  }

  close(): void {
    closeSync(this.#descriptor);
  }
}
