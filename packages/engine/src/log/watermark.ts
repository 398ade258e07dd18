import { appendFileSync, existsSync, fsyncSync, readFileSync, readSync, writeSync } from 'node:fs';
import { dirname } from 'node:path';
import { jsonOf } from '@permit/contracts';
import type { Changes, KeyRow, RoleRow, Tables } from '@permit/core';
import type { Position } from '@permit/history';
import { LastWriter } from './last-writer.ts';
import { SharedFile } from './shared-file.ts';

/** The file has two slots: the position, then the finding. */
const SLOT_BYTES = 512;
const SPACE = 0x20;
const scratch = Buffer.alloc(2 * SLOT_BYTES);

/** Damage that was found. `fingerprint` stands for the log as it was then, so that it is not read again until it changes. */
export interface Finding {
  seq: number;
  what: string;
  fingerprint: string;
}

/** What a restore must not undo, and so is remembered here too. `restored` is a restore that has had no recovery yet. */
export type Note =
  | [kind: 'key', name: string, fingerprint: string]
  | [kind: 'role', name: string, generation: number]
  | [kind: 'frozen', frozen: boolean]
  | [kind: 'recovery', id: string]
  | [kind: 'restored'];

export function notesOn(changes: Changes): Note[] {
  const notes: Note[] = [];
  for (const row of (changes.get('keys')?.values() ?? []) as Iterable<KeyRow>) {
    if (row.state === 'revoked') notes.push(['key', row.key.name, row.key.fingerprint]);
  }
  for (const [name, row] of (changes.get('roles') ?? []) as Iterable<[string, RoleRow]>) {
    if (row.revoked) notes.push(['role', name, row.generation]);
  }
  const meta = changes.get('meta')?.get('tenant') as Tables['meta'] | undefined;
  // A recovery starts from the restored state, whose freeze it has yet to put right.
  if (meta && !meta.recovering) notes.push(['frozen', meta.frozen]);
  for (const { id } of meta?.recoveries ?? []) notes.push(['recovery', id]);
  return notes;
}

/**
 * What this machine knows of a tenant's log, kept apart from the log and the projection: the newest sealed event that
 * it has seen, any damage that it has found, and its notes. Every process on the data folder shares it. The position
 * is written in place after each batch and never synced: a power cut can make it older, and then it proves less.
 */
export class Watermark {
  /** Whoever uses it checks its seal. */
  position?: Position;
  finding?: Finding;
  readonly #file: SharedFile;
  readonly #notesPath: string;
  readonly #lastWriter: LastWriter;
  /** The file as this process last saw it, and the generation in which `recent` last read it. */
  readonly #slots = Buffer.alloc(2 * SLOT_BYTES);
  #readIn?: number;

  /** The watermarks of one commit loop share a `lastWriter`. */
  constructor(path: string, lastWriter = new LastWriter(dirname(path))) {
    this.#file = new SharedFile(path);
    this.#notesPath = path.replace(/\.json$/, '.notes');
    this.#lastWriter = lastWriter;
  }

  /** Reads the file, which other processes write too. Until the first call, it knows nothing. */
  refresh(): this {
    scratch.fill(0, readSync(this.#file.descriptor, scratch, 0, 2 * SLOT_BYTES, 0));
    if (scratch.equals(this.#slots)) return this;
    scratch.copy(this.#slots);
    this.position = jsonOf(this.#slots.toString('utf8', 0, SLOT_BYTES));
    this.finding = jsonOf(this.#slots.toString('utf8', SLOT_BYTES));
    return this;
  }

  /** As `refresh`, but it reads only if another process may have written. */
  recent(): this {
    const { generation } = this.#lastWriter;
    if (generation !== this.#readIn) this.refresh();
    this.#readIn = generation;
    return this;
  }

  #write(slot: 0 | 1, value: unknown): void {
    const start = slot * SLOT_BYTES;
    this.#slots.fill(SPACE, start, start + SLOT_BYTES).write(JSON.stringify(value ?? null), start, SLOT_BYTES);
    writeSync(this.#file.descriptor, this.#slots, start, SLOT_BYTES, start);
    this.#lastWriter.noteWrite();
  }

  #setPosition(position?: Position): void {
    this.position = position && { seq: position.seq, hash: position.hash, seal: position.seal };
    this.#write(0, this.position);
  }

  /** As `advance`, for a batch of the commit loop, which flushes the last writer once for all its tenants. */
  appended(changes: Changes, position: Position): void {
    if ((this.recent().position?.seq ?? 0) >= position.seq) return;
    this.note(notesOn(changes));
    this.#setPosition(position);
  }

  /** Moves forward to `position`, unless another process is further on. */
  advance(changes: Changes, position: Position): void {
    this.refresh().appended(changes, position);
    this.#lastWriter.flush();
  }

  moveTo(position?: Position): void {
    this.#setPosition(position);
    this.#lastWriter.flush();
  }

  setFinding(finding?: Finding): void {
    this.finding = finding;
    this.#write(1, finding);
    this.#lastWriter.flush();
    fsyncSync(this.#file.descriptor);
  }

  notes(): Note[] {
    const lines = existsSync(this.#notesPath) ? readFileSync(this.#notesPath, 'utf8').split('\n') : [];
    return lines.map((line) => jsonOf<Note>(line)).filter((note) => Array.isArray(note));
  }

  /** The ids of the recoveries that this machine has seen, on any branch, oldest first. */
  recoveries(): string[] {
    return this.notes().flatMap((note) => (note[0] === 'recovery' ? [note[1]] : []));
  }

  awaitsRecovery(): boolean {
    return this.notes().findLast(([kind]) => kind === 'restored' || kind === 'recovery')?.[0] === 'restored';
  }

  note(notes: Note[]): void {
    if (notes.length === 0) return;
    const seen = notes.some(([kind]) => kind === 'recovery') ? this.recoveries() : [];
    const fresh = notes.filter((note) => note[0] !== 'recovery' || !seen.includes(note[1]));
    if (fresh.length === 0) return;
    // Each begins its own line, so that one which a crash cut short spoils no other.
    const text = fresh.map((note) => `\n${JSON.stringify(note)}`).join('');
    appendFileSync(this.#notesPath, text, { mode: 0o600, flush: true });
  }

  /** Its next use opens the file again, so an idle tenant need hold no descriptor. */
  close(): void {
    this.#file.close();
    this.#lastWriter.close();
    this.#readIn = undefined;
  }
}
