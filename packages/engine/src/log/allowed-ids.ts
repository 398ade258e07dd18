// A projection is saved behind the answers. If a process is killed and the store then loses its last events, only this
// file still knows which calls may have run. All tenants and processes on a data folder append to it, and none syncs it.

import { closeSync, existsSync, openSync, readFileSync, renameSync, statSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { jsonOf } from '@permit/contracts';
import type { CallRow, Changes } from '@permit/core';
import { watermarkFolder } from '../folder.ts';

/** About 50,000 ids, which is more than a tenant may leave unsaved. A full file is kept until the next one is full. */
const FULL_BYTES = 2 * 2 ** 20;
const LOOK_EVERY_MS = 500;

const pathsIn = (folder: string): [string, string] => [
  join(watermarkFolder(folder), 'allowed.jsonl'),
  join(watermarkFolder(folder), 'allowed.older.jsonl'),
];

/** What this machine has lately allowed in a tenant. Whoever uses it checks that each is an id. */
export function latelyAllowed(folder: string, tenant: string): unknown[] {
  const lines = pathsIn(folder).flatMap((path) => (existsSync(path) ? readFileSync(path, 'utf8').split('\n') : []));
  return lines.flatMap((line) => {
    const noted = jsonOf<unknown[]>(line);
    return noted?.[0] === tenant ? noted.slice(1) : [];
  });
}

export class AllowedIds {
  readonly #paths: [string, string];
  readonly #warn: (message: string) => void;
  #open?: number;
  #look_ms = 0;
  #unwritten = '';

  constructor(folder: string, warn: (message: string) => void) {
    this.#paths = pathsIn(folder);
    this.#warn = warn;
  }

  /** Call it once a batch is durable. */
  note(tenant: string, changes: Changes): void {
    const line = [tenant];
    for (const call of (changes.get('calls')?.values() ?? []) as Iterable<CallRow | null>) {
      // A second id is noted as it joins a review, since its row does not change when that call is allowed.
      if (call?.state === 'started' || call?.same_as !== undefined) line.push(call.id);
    }
    // Each begins its own line, so that one which was cut short spoils no other.
    if (line.length > 1) this.#unwritten += `\n${JSON.stringify(line)}`;
  }

  /** Call it before any answer, so the tenants of one commit share a write. It never throws: the answers must still go out. */
  flush(): void {
    const text = this.#unwritten;
    if (text === '') return;
    this.#unwritten = '';
    try {
      if (performance.now() >= this.#look_ms) this.#openNewest();
      if (this.#open !== undefined) writeSync(this.#open, text);
    } catch (error) {
      this.close();
      this.#look_ms = performance.now() + LOOK_EVERY_MS;
      this.#warn(`The newest allowed ids were not saved: ${(error as Error).message}`);
    }
  }

  /** Any process may have put a full file aside. */
  #openNewest(): void {
    const [path, older] = this.#paths;
    this.close();
    this.#look_ms = performance.now() + LOOK_EVERY_MS;
    if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) >= FULL_BYTES) renameSync(path, older);
    this.#open = openSync(path, 'a', 0o600);
  }

  close(): void {
    if (this.#open !== undefined) closeSync(this.#open);
    this.#open = undefined;
    this.#look_ms = 0;
  }
}
