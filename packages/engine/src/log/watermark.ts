import {
  appendFileSync,
  closeSync,
  constants,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  writeSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { jsonOf } from '@permit/contracts';
import type { Changes, KeyRow, RoleRow, Tables } from '@permit/core';
import type { Position } from '@permit/history';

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
  readonly #path: string;
  #open?: number;
  readonly #notesPath: string;
  /** The file as this process last saw it. */
  readonly #slots = Buffer.alloc(2 * SLOT_BYTES);

  constructor(path: string) {
    this.#path = path;
    this.#notesPath = path.replace(/\.json$/, '.notes');
  }

  get #descriptor(): number {
    const { O_RDWR, O_CREAT, O_NOATIME = 0 } = constants;
    try {
      // To note the time of each read took a third of a watermark's cost.
      this.#open ??= openSync(this.#path, O_RDWR | O_NOATIME);
    } catch {
      mkdirSync(dirname(this.#path), { recursive: true, mode: 0o700 });
      this.#open = openSync(this.#path, O_RDWR | O_CREAT, 0o600);
    }
    return this.#open;
  }

  /** Reads the file, which other processes write too. Until the first call, it knows nothing. */
  refresh(): this {
    scratch.fill(0, readSync(this.#descriptor, scratch, 0, 2 * SLOT_BYTES, 0));
    if (scratch.equals(this.#slots)) return this;
    scratch.copy(this.#slots);
    this.position = jsonOf(this.#slots.toString('utf8', 0, SLOT_BYTES));
    this.finding = jsonOf(this.#slots.toString('utf8', SLOT_BYTES));
    return this;
  }

  #write(slot: 0 | 1, value: unknown): void {
    const start = slot * SLOT_BYTES;
    this.#slots.fill(SPACE, start, start + SLOT_BYTES).write(JSON.stringify(value ?? null), start, SLOT_BYTES);
    writeSync(this.#descriptor, this.#slots, start, SLOT_BYTES, start);
  }

  /** Moves forward to `position`, unless another process is further on. */
  advance(changes: Changes, position: Position): void {
    if ((this.refresh().position?.seq ?? 0) >= position.seq) return;
    this.note(notesOn(changes));
    this.moveTo(position);
  }

  moveTo(position?: Position): void {
    this.position = position && { seq: position.seq, hash: position.hash, seal: position.seal };
    this.#write(0, this.position);
  }

  setFinding(finding?: Finding): void {
    this.finding = finding;
    this.#write(1, finding);
    fsyncSync(this.#descriptor);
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
    if (this.#open !== undefined) closeSync(this.#open);
    this.#open = undefined;
  }
}
