import { GENESIS } from '@permit/audit';
import { type CallState, LIMITS, type Page } from '@permit/contracts';
import { type CallRow, type Changes, type Rows, rowsOf, type Table, type Tables, type View } from '@permit/core';
import {
  copyNamed,
  type Due,
  dueIn,
  dueOf,
  type Head,
  HISTORY,
  type HistoryFile,
  KeyIndex,
  type Part,
  type Position,
  ProjectionError,
  type Range,
  readHead,
  readRows,
  SEARCHES,
  type SearchInput,
  type SearchName,
  type SearchResult,
  type Source,
  stampOf,
  whenUnlocked,
} from '@permit/history';
import { packCall, unpackRow } from './packed-row.ts';
import { RowCache } from './row-cache.ts';
import { serialize, tableOf, type Unsaved } from './serialize.ts';
import { Incomplete, type Snapshot } from './snapshot.ts';

/** A save starts after so many events, and decisions wait for it after the larger number. */
const SAVE_EVENTS = 4000;
const MAX_UNSAVED_EVENTS = 40_000;
/** On top of a snapshot nothing is saved, and decisions wait for the fold after so many events. */
const MAX_PARTIAL_EVENTS = 150_000;
/** A search takes the unsaved rows along. With more events than this, saving them first is quicker. */
const SEARCH_UNSAVED_EVENTS = 300;

const FOLLOWERS = [...HISTORY].flatMap(([table, { follows }]) => (follows ? [[table, follows] as const] : []));

const noChanges = (): Unsaved => ({ live: new Map(), history: new Map() });

/**
 * One tenant's state as of `position`, all of it durable in the log. Live rows are all in memory. History rows are in
 * the node's file, beneath those that are not saved yet. Other processes save to that file too, which does no harm up
 * to `position`: a row that is not among the unsaved ones has not changed since. Any method may throw `ProjectionError`.
 */
export class Projection implements View {
  readonly file: HistoryFile;
  position: Position = GENESIS;
  readonly #name: string;
  readonly #discard?: number;
  readonly #live: Changes = new Map();
  /** Absent until there is a copy in the file. */
  #index?: KeyIndex;
  /** That of the head which `#index` was last found to have. */
  #headSum?: number;
  /** In place of a copy, until the log is folded. */
  #snapshot?: Snapshot;
  #unsaved = noChanges();
  #saving?: { rows: Unsaved; done: Promise<void> };
  #savedSeq = 0;
  #saveAtSeq = SAVE_EVENTS;
  readonly #cache: RowCache;
  #earliestDue_ms = -Infinity;

  /** An empty state. Its first save replaces the copy `discard`. */
  constructor(file: HistoryFile, name: string, discard?: number) {
    this.file = file;
    this.#cache = new RowCache(file);
    this.#name = name;
    this.#discard = discard;
  }

  /** The state that was last saved under this name. It takes over the tables of `before` that are the same. */
  static load(file: HistoryFile, name: string, before?: Projection): Projection {
    const loaded = new Projection(file, name);
    const { connection } = file;
    connection.read(() => {
      const copy = copyNamed(connection, name);
      if (copy === undefined) return;
      const head = readHead(connection, copy);
      const isSameCopy = before?.file === file && before.copy === copy;
      for (const [table, part] of Object.entries(head.live) as [Table, Part][]) {
        const same = isSameCopy ? before.#savedTable(table, part.sum) : undefined;
        loaded.#live.set(table, same ?? tableOf(readRows(connection, head, table)));
      }
      loaded.#index = new KeyIndex(connection, head, isSameCopy ? before.#index : undefined);
      loaded.position = head.position;
    });
    loaded.#savedSeq = loaded.position.seq;
    loaded.#saveAtSeq += loaded.position.seq;
    return loaded;
  }

  /** A state that can be decided on, but neither saved nor searched. Any method may throw `Incomplete`. */
  static partial(file: HistoryFile, name: string, snapshot: Snapshot): Projection {
    const partial = new Projection(file, name);
    for (const [table, rows] of snapshot.live) partial.#live.set(table, rows);
    partial.#snapshot = snapshot;
    partial.position = snapshot.position;
    partial.#savedSeq = snapshot.position.seq;
    partial.#saveAtSeq = Infinity;
    return partial;
  }

  get isPartial(): boolean {
    return this.#snapshot !== undefined;
  }

  #savedTable(table: Table, sum: number): Rows | undefined {
    const isChanged = this.#unsaved.live.has(table) || this.#saving?.rows.live.has(table);
    return !isChanged && this.#index?.head.live[table]?.sum === sum ? this.#live.get(table) : undefined;
  }

  get copy(): number | undefined {
    return this.#index?.head.copy;
  }

  /** How many events are not saved yet. */
  get lag(): number {
    return this.position.seq - this.#savedSeq;
  }

  get<T extends Table>(table: T, key: string): Tables[T] | undefined {
    const row = this.#live.get(table)?.get(key) ?? (HISTORY.has(table) ? this.#historyRow(table, key) : undefined);
    return (row ?? undefined) as Tables[T] | undefined;
  }

  /** A table's live rows, by key. */
  live<T extends Table>(table: T): ReadonlyMap<string, Tables[T]> {
    return (this.#live.get(table) ?? new Map()) as Map<string, Tables[T]>;
  }

  get liveTables(): Table[] {
    return [...this.#live.keys()];
  }

  #historyRow(table: Table, key: string): unknown {
    let row = this.#unsaved.history.get(table)?.get(key);
    if (row === undefined) row = this.#saving?.rows.history.get(table)?.get(key);
    if (row !== undefined) return unpackRow(row);
    if (this.#snapshot) return this.#snapshot.get(table, key);
    if (!this.#index?.mayHold(table, key)) return undefined;
    row = this.#cache.get(table, key);
    if (row !== undefined) return row;
    row = this.#read(() => this.#index?.get(table, key));
    this.#cache.set(table, key, row);
    return row;
  }

  /** Runs `work` with the file held at a head that is no later than `position`. */
  #read<T>(work: () => T): T {
    const { connection } = this.file;
    return connection.read(() => {
      if (!this.#index) return work();
      const [copy, sum] = stampOf(connection, this.#name);
      if (copy !== this.#index.head.copy) throw new ProjectionError('stale', 'it was replaced');
      if (sum !== this.#headSum) this.#adopt(readHead(connection, copy));
      this.#headSum = sum;
      return work();
    });
  }

  #adopt(head: Head): void {
    const { seq } = head.position;
    if (seq > this.position.seq || seq < this.#savedSeq) throw new ProjectionError('stale', 'another process saved it');
    this.#index = new KeyIndex(this.file.connection, head, this.#index);
  }

  /** Throws if the file has a copy that this state must give way to. */
  assertCurrent(): void {
    this.#read(() => {});
  }

  /** Takes in the changes of durable events. */
  advance(changes: Changes, position: Position): void {
    for (const [table, rows] of changes) this.#set(table, rows);
    for (const [table, leader] of FOLLOWERS) {
      for (const key of changes.get(leader)?.keys() ?? []) {
        const row = changes.get(table)?.get(key) ?? this.#live.get(table)?.get(key);
        if (row !== undefined) this.#set(table, [[key, row]]);
      }
    }
    this.position = position;
  }

  #set(table: Table, rows: Iterable<[key: string, row: unknown]>): void {
    const kind = HISTORY.get(table);
    const leaders = kind?.follows && this.live(kind.follows);
    const live = !kind || kind.isLive || leaders ? rowsOf(this.#live, table) : undefined;
    // A row that is not live here is noted too: another process may have saved it so.
    const unsavedLive = live && rowsOf(this.#unsaved.live, table);
    for (const [key, row] of rows) {
      const wasLive = live?.has(key);
      const isLive = row !== null && (!kind || (leaders ? leaders.has(key) : kind.isLive?.(row)));
      if (isLive) live?.set(key, row);
      else if (wasLive) live?.delete(key);
      unsavedLive?.set(key, isLive ? row : null);
      if (kind && !(isLive && wasLive)) {
        rowsOf(this.#unsaved.history, table).set(key, isLive ? null : table === 'calls' ? packCall(key, row) : row);
      }
      this.#earliestDue_ms = Math.min(this.#earliestDue_ms, dueOf(row) ?? Infinity);
    }
  }

  /** No row that changed since this was last asked is due sooner. */
  takeEarliestDue(): number {
    const due_ms = this.#earliestDue_ms;
    this.#earliestDue_ms = Infinity;
    return due_ms;
  }

  #sourceOf(table: Table): Source {
    if (this.#snapshot) throw new Incomplete();
    const unsaved = new Map(this.#saving?.rows.history.get(table));
    for (const [key, row] of this.#unsaved.history.get(table) ?? []) unsaved.set(key, row);
    return { table, copy: this.copy, unsaved };
  }

  /** Up to `limit` keys of a table's rows that fell due in a period. */
  due(table: Table, from_ms: number, to_ms: number, limit: number): Due {
    const source = { ...this.#sourceOf(table), live: this.live(table) };
    return this.#read(() => dueIn(this.file.connection, source, from_ms, to_ms, limit));
  }

  /** Searches history, which holds at least every event up to the present position. */
  async search<Name extends SearchName>(
    name: Name,
    range: Range,
    input: SearchInput<Name>,
  ): Promise<SearchResult<Name>> {
    // The search does without a file that cannot be written. Whoever saves next hears why.
    if (this.lag > SEARCH_UNSAVED_EVENTS) await this.save().catch(() => {});
    const source = this.#sourceOf(SEARCHES[name].table);
    for (const [key, row] of source.unsaved) source.unsaved.set(key, unpackRow(row));
    return this.file.search({ name, source, range, input }) as Promise<SearchResult<Name>>;
  }

  /** Every call, or those whose recorded state is this one. */
  async *calls(newestFirst: boolean, state?: CallState): AsyncGenerator<CallRow> {
    const range = { from: 1, to: this.position.seq, newestFirst };
    for (;;) {
      const page: Page<CallRow> = await this.search('calls', range, { state, now_ms: -Infinity, limit: LIMITS.list });
      yield* page.items;
      if (page.next === null) return;
      Object.assign(range, newestFirst ? { to: page.next - 1 } : { from: page.next + 1 });
    }
  }

  /** Whether so much is unsaved that decisions must wait for `keepUp`. */
  get isBehind(): boolean {
    return this.lag >= (this.#snapshot ? MAX_PARTIAL_EVENTS : MAX_UNSAVED_EVENTS);
  }

  /** Starts a save if one is worth it. A failure shows again, and is raised, in `keepUp` or `save`. */
  saveSoon(gently = true): void {
    if (this.position.seq >= this.#saveAtSeq) this.#nextSave(gently).catch(() => {});
  }

  /** Resolves once fewer than `maxLag` events are unsaved. */
  async keepUp(maxLag = MAX_UNSAVED_EVENTS): Promise<void> {
    if (this.#snapshot && this.isBehind) throw new Incomplete();
    while (!this.#snapshot && this.lag >= maxLag) await whenUnlocked(() => this.#nextSave(false));
  }

  /** Resolves when the file holds everything up to the present position. */
  async save(): Promise<void> {
    if (this.#snapshot) return;
    for (const wanted = this.position.seq; this.#savedSeq < wanted; ) await this.#nextSave(true);
  }

  /** Resolves once no save is under way. */
  async settled(): Promise<void> {
    await this.#saving?.done.catch(() => {});
  }

  /** The save that is under way, or else a new one. */
  #nextSave(gently: boolean): Promise<void> {
    this.#saving ??= { rows: this.#unsaved, done: this.#save(this.#unsaved, gently && this.file.savesOnThread) };
    return this.#saving.done;
  }

  async #save(rows: Unsaved, gently: boolean): Promise<void> {
    const { position, copy, file } = this;
    const name = this.#name;
    this.#unsaved = noChanges();
    this.#saveAtSeq = position.seq + SAVE_EVENTS;
    try {
      const changes = await serialize(rows, this.#live, this.#index?.head, gently);
      await file.save({ name, copy, discard: this.#discard, base: this.#savedSeq, position, ...changes });
      this.#read(() => {
        if (copy === undefined) this.#adopt(readHead(file.connection, copyNamed(file.connection, name) ?? 0));
      });
      this.#cache.noteSaved(rows.history);
      this.#savedSeq = position.seq;
    } catch (error) {
      for (const part of ['live', 'history'] as const) {
        for (const [table, later] of this.#unsaved[part]) {
          for (const [key, row] of later) rowsOf(rows[part], table).set(key, row);
        }
      }
      this.#unsaved = rows;
      throw error;
    } finally {
      this.#saving = undefined;
    }
  }
}
