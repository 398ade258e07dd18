import { existsSync } from 'node:fs';
import { type Changes, type Rows, rowsOf, type Table, type Tables, type View } from '@permit/core';
import { openWriter, type Writer, type WriterThread } from '@permit/store';
import type { Position } from '../log/reader.ts';
import { checkIfSmall } from './check.ts';
import { asBroken, BrokenProjection, ProjectionFile, type RecentIds } from './file.ts';
import { dueOf, toFlush } from './flush.ts';
import { addTo, filterOf } from './id-filter.ts';
import { TableCache } from './table-cache.ts';
import { type Flush, generationOf, hashId, projectionWriter } from './writer.ts';

const FLUSH_EVENTS = 4000;
const MOST_LAG_EVENTS = 40_000;
const LOOKUPS_WORTH_A_SCAN = 3000;

/** Another process has written the file past this one's position. `adoptFile` goes on from there. */
export class Overtaken extends Error {
  override readonly name = 'Overtaken';
}

/**
 * The state as of `position`, all of it durable in the log: a file, and above it the changes not yet written there.
 * Processes share the file. That is safe because a row that is not among the changes is the same at every event
 * from the last flush to `position`, and a file beyond `position` is never read.
 */
export class Projection implements View {
  readonly file: ProjectionFile;
  position: Position;
  /** False if the file was too large to be checked through when it was opened. */
  readonly checked: boolean;
  readonly #writer: Writer<Flush, boolean>;
  /** Without a thread, a write shares the connection with reads. It must not be put off until one of them is open. */
  readonly #hasThread: boolean;
  readonly #caches = new Map<Table, TableCache>();
  #unwritten: Changes = new Map();
  #writing?: { changes: Changes; done: Promise<void> };
  /** The file is known to have reached this event. */
  #base: number;
  #reading = false;
  /** The file has a filter for each finished generation of ids. This one is for the rest, up to `position`. */
  #recent?: RecentIds;
  #idLookups = 0;
  #earliestDue_ms = -Infinity;
  /** The id that was last found to be new. One decision asks several times. */
  #newId?: string;

  constructor(path: string, thread?: WriterThread, brief = false) {
    this.file = new ProjectionFile(path);
    try {
      this.position = this.file.position();
      this.checked = checkIfSmall(this.file.database, brief);
    } catch (error) {
      this.file.database.close();
      throw asBroken(error);
    }
    this.#base = this.position.seq;
    this.#writer = openWriter(projectionWriter, this.file.database, thread);
    this.#hasThread = thread !== undefined;
  }

  get lag(): number {
    return this.position.seq - this.#base;
  }

  /** Precondition: it is called within `read`. */
  get<T extends Table>(table: T, key: string): Tables[T] | undefined {
    try {
      return ((table === 'calls' ? this.#call(key) : this.#row(table, key)) ?? undefined) as Tables[T] | undefined;
    } catch (error) {
      throw asBroken(error);
    }
  }

  /** `null` for a removal, and nothing if the file has the last word. */
  #changed(table: Table, key: string): unknown {
    const row = this.#unwritten.get(table)?.get(key);
    return row === undefined ? this.#writing?.changes.get(table)?.get(key) : row;
  }

  /** The file, held at one event until `read` ends. */
  #heldFile(): ProjectionFile {
    if (this.#reading) return this.file;
    const reached = this.file.begin();
    if (reached > this.position.seq) throw new Overtaken();
    if (reached < this.#base) throw new BrokenProjection('its file went back in time');
    this.#reading = true;
    return this.file;
  }

  #row(table: Table, key: string): unknown {
    let cache = this.#caches.get(table);
    if (!cache) {
      cache = new TableCache();
      this.#caches.set(table, cache);
    }
    const cached = cache.get(key);
    if (cached !== undefined) return cached;
    const changed = this.#changed(table, key);
    const row = changed === undefined ? this.#heldFile().row(table, key) : changed;
    cache.learn(key, row ?? null, (most) => this.#wholeTable(table, most));
    return row;
  }

  #wholeTable(table: Table, most: number): Rows | undefined {
    const rows = this.#heldFile().table(table, most);
    for (const changes of [this.#writing?.changes, this.#unwritten]) {
      for (const [key, row] of changes?.get(table) ?? []) rows?.set(key, row);
    }
    return rows;
  }

  /** Calls are many, and few are looked up twice, so they have no cache. */
  #call(id: string): unknown {
    if (id === this.#newId) return undefined;
    const changed = this.#changed('calls', id);
    if (changed !== undefined) return changed;
    const hash = hashId(id);
    const generations = this.file.generationsWith(hash, this.position.seq, this.#recentIds());
    const call = generations.length === 0 ? undefined : this.#heldFile().call(id, hash, generations);
    if (!call) this.#newId = id;
    return call;
  }

  #recentIds(): RecentIds | undefined {
    const generation = generationOf(this.#base);
    if (this.#recent?.generation === generation || ++this.#idLookups < LOOKUPS_WORTH_A_SCAN) return this.#recent;
    const unfiled = [this.#writing?.changes, this.#unwritten].flatMap((changes) => [
      ...(changes?.get('calls')?.keys() ?? []),
    ]);
    this.#recent = { generation, filter: filterOf(this.#heldFile().idHashes(generation).concat(unfiled.map(hashId))) };
    return this.#recent;
  }

  /** `work` must not wait: the file is held at one event until it returns. */
  read<T>(work: () => T): T {
    try {
      return work();
    } finally {
      this.#reading = false;
      this.file.end();
    }
  }

  /** Takes in the changes of durable events. */
  advance(changes: Changes, position: Position): void {
    for (const [table, changed] of changes) {
      const unwritten = rowsOf(this.#unwritten, table);
      const cache = this.#caches.get(table);
      const filter = table === 'calls' ? this.#recent?.filter : undefined;
      for (const [key, row] of changed) {
        if (filter && !unwritten.has(key)) addTo(filter, hashId(key));
        unwritten.set(key, row);
        cache?.change(key, row);
        this.#earliestDue_ms = Math.min(this.#earliestDue_ms, dueOf(table, row) ?? Infinity);
      }
    }
    this.position = position;
    this.#newId = undefined;
  }

  /** No row that changed since this was last asked is due sooner. */
  takeEarliestDue(): number {
    const due_ms = this.#earliestDue_ms;
    this.#earliestDue_ms = Infinity;
    return due_ms;
  }

  async adoptFile(): Promise<void> {
    while (this.#writing) await this.#writing.done.catch(() => {});
    this.#caches.clear();
    this.#earliestDue_ms = -Infinity;
    this.#newId = undefined;
    this.#recent = undefined;
    this.#idLookups = 0;
    this.#unwritten = new Map();
    this.position = this.file.position();
    this.#base = this.position.seq;
  }

  /**
   * Starts a flush when one is worth it, and waits only if the file has fallen too far behind. In a `hurry`, the flush
   * goes to the thread at once, without letting requests in first.
   */
  async keepUp(mostLag = MOST_LAG_EVENTS, hurry = false): Promise<void> {
    // A failure shows again, and is raised, once the lag reaches its bound.
    while (this.lag >= mostLag) await this.#nextWrite(hurry);
    if (this.lag >= FLUSH_EVENTS && !this.#writing) this.#nextWrite(hurry).catch(() => {});
  }

  /** Resolves when the file holds everything up to the present position. */
  async flush(): Promise<void> {
    const wanted = this.position.seq;
    while (this.#base < wanted) await this.#nextWrite();
  }

  /** The write that is under way, or else a new one. */
  #nextWrite(hurry = false): Promise<void> {
    this.#writing ??= { changes: this.#unwritten, done: this.#write(this.#unwritten, this.#hasThread && !hurry) };
    return this.#writing.done;
  }

  async #write(changes: Changes, gently: boolean): Promise<void> {
    const { position } = this;
    this.#unwritten = new Map();
    try {
      if (!(await this.#writer.write(await toFlush(changes, this.#base, position, gently)))) {
        throw new BrokenProjection('its file was replaced by an older one');
      }
      this.#base = position.seq;
    } catch (error) {
      for (const [table, changed] of this.#unwritten)
        for (const [key, row] of changed) rowsOf(changes, table).set(key, row);
      this.#unwritten = changes;
      // A writer on another thread opens the file by its name, at its first write.
      const { memory, name } = this.file.database;
      if (!memory && !existsSync(name)) throw new BrokenProjection('its file was deleted');
      throw asBroken(error);
    } finally {
      this.#writing = undefined;
    }
  }

  /** Whatever was not flushed is folded again by whoever opens the file next. */
  async close(): Promise<void> {
    while (this.#writing) await this.#writing.done.catch(() => {});
    await this.#writer.close();
    this.file.database.close();
  }
}
