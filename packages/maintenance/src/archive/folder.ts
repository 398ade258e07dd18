// One tenant's archive: a folder of gzipped exports, each named by the number of its first event.

import { randomUUID } from 'node:crypto';
import {
  createReadStream,
  createWriteStream,
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  rmSync,
  statSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { pipeline as connect } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { Damage, GENESIS, type KeyLookup, type Link, readExport, type Stretch, Untrusted } from '@permit/audit';
import { syncPath } from '@permit/engine';

const NAME = /^(\d{12})\.(events|state|set-aside)\.jsonl\.gz$/;
const ABANDONED_AFTER_MS = 3_600_000;

/** `state` has the state before its number, and `set-aside` has the stored bytes that a recovery passed over. */
type Kind = 'events' | 'state' | 'set-aside';

export class ArchiveFolder {
  readonly path: string;

  constructor(path: string) {
    this.path = path;
  }

  /** The archive that a person means: this folder, or a tenant's within it. */
  static find(path: string, tenant?: string): ArchiveFolder {
    const within = tenant === undefined ? readdirSync(path) : [tenant];
    const [own, ...inner] = [path, ...within.map((name) => join(path, name))].map((one) => new ArchiveFolder(one));
    const [found, other] = own?.isEmpty ? inner.filter(({ isEmpty }) => !isEmpty) : [own];
    if (other) throw new Error(`${path} has the archives of several tenants. Name one with --tenant.`);
    if (!found) throw new Error(`${path} holds no archive${tenant === undefined ? '' : ` of tenant ${tenant}`}.`);
    return found;
  }

  #numbers(kind: Kind): number[] {
    const names = statSync(this.path, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(this.path) : [];
    return names.sort().flatMap((name) => (NAME.exec(name)?.[2] === kind ? Number.parseInt(name, 10) : []));
  }

  #pathOf(first: number, kind: Kind): string {
    return join(this.path, `${String(first).padStart(12, '0')}.${kind}.jsonl.gz`);
  }

  get isEmpty(): boolean {
    return this.#numbers('events').length + this.#numbers('state').length === 0;
  }

  /** The number of its first event. Any segment before that is being dropped. */
  get first(): number {
    return this.#numbers('state').at(-1) ?? 1;
  }

  /** Each by the number of its first event. */
  get segments(): number[] {
    const { first } = this;
    return this.#numbers('events').filter((number) => number >= first);
  }

  /** The file appears whole and durable, and is never replaced. False if it was there already. */
  async write(first: number, kind: Kind, texts: Iterable<string> | AsyncIterable<string>): Promise<boolean> {
    if (mkdirSync(this.path, { recursive: true, mode: 0o700 }) !== undefined) {
      for (const parent of [dirname(this.path), dirname(dirname(this.path))]) syncPath(parent);
    }
    const draft = join(this.path, `${randomUUID()}.part`);
    try {
      await pipeline(texts, createGzip(), createWriteStream(draft, { mode: 0o600, flush: true }));
      linkSync(draft, this.#pathOf(first, kind));
      return true;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
      return false;
    } finally {
      rmSync(draft, { force: true });
      syncPath(this.path);
    }
  }

  /** Removes what runs that were killed have left half written. */
  removeDrafts(): void {
    for (const name of existsSync(this.path) ? readdirSync(this.path) : []) {
      const { mtimeMs = Infinity } = statSync(join(this.path, name), { throwIfNoEntry: false }) ?? {};
      if (/^[\da-f-]{36}\.part$/.test(name) && Date.now() - mtimeMs > ABANDONED_AFTER_MS) rmSync(join(this.path, name));
    }
  }

  /** The files from before its first event, which a drop has yet to delete. */
  get dropped(): string[] {
    const { first } = this;
    return (['events', 'set-aside', 'state'] as const).flatMap((kind) =>
      this.#numbers(kind).flatMap((number) => (number < first ? this.#pathOf(number, kind) : [])),
    );
  }

  /** As `readExport`, for one file. `from` is the event before it or, with only a number, whatever the file follows. */
  async *readFile(kind: Kind, from: Link | number, keys?: KeyLookup): AsyncGenerator<Stretch> {
    const first = typeof from === 'number' ? from : from.seq + 1;
    const path = this.#pathOf(first, kind);
    const start = kind === 'state' ? GENESIS : typeof from === 'number' ? { seq: first - 1 } : from;
    try {
      yield* readExport(
        connect(createReadStream(path), createGunzip({ chunkSize: 256 * 1024 }), () => {}),
        keys,
        start,
      );
    } catch (error) {
      const { code = '' } = error as NodeJS.ErrnoException;
      if (code === 'ENOENT' && first < this.first) throw new Error(`Another archive has dropped ${path}. Try again.`);
      if (code === 'ENOENT') throw new Damage(first, `is missing: there is no ${path}`);
      if (code.startsWith('Z_')) throw new Damage(first, `and those after it cannot be read: ${path} is damaged`);
      throw error;
    }
  }

  /** The events of the segment that follows `from`, once all of it is proven. */
  async segment(from: Link | number, keys: KeyLookup): Promise<Stretch> {
    const stretches: Stretch[] = [];
    for await (const stretch of this.readFile('events', from, keys)) stretches.push(stretch);
    return { events: stretches.flatMap(({ events }) => events), head: stretches.at(-1)?.head ?? GENESIS };
  }

  /** Its last event, unless it is empty. */
  async end(keys: KeyLookup): Promise<Link | undefined> {
    const last = this.segments.at(-1);
    if (last !== undefined) return (await this.segment(last, keys)).head;
    let end: Link | undefined;
    if (!this.isEmpty) for await (const { head } of this.readFile('state', this.first, keys)) end = head;
    return end;
  }

  /** All of it, as one export is read. */
  async *read(keys?: KeyLookup, progress?: (done: number, total: number) => void): AsyncGenerator<Stretch> {
    const { first, segments } = this;
    const kinds: Kind[] = [...(first > 1 ? ['state' as const] : []), ...segments.map(() => 'events' as const)];
    let head = GENESIS;
    for (const [index, kind] of kinds.entries()) {
      try {
        for await (const stretch of this.readFile(kind, kind === 'state' ? first : head, keys)) {
          yield stretch;
          head = stretch.head;
        }
      } catch (error) {
        if (!(error instanceof Untrusted)) throw error;
      }
      progress?.(index + 1, kinds.length);
    }
    if (!keys) throw new Untrusted();
  }
}
