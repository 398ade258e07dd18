/** One event as stored. The store keeps `text` and `seal` byte for byte, as UTF-8, and reads neither. */
export interface StoredEvent {
  seq: number;
  text: string;
  /** Present on the last event of each batch. */
  seal?: string;
}

export interface Batch {
  texts: string[];
  seal: string;
}

/** Where the writer believes that a stream ends. An empty stream ends at 0, with no seal. */
export interface Tail {
  seq: number;
  seal?: string;
}

export interface Append {
  tenant: string;
  after: Tail;
  batch: Batch;
}

export interface VaultEntry {
  id: string;
  data: Uint8Array;
  at_ms: number;
}

/** Erasable bytes, by tenant and id. */
export interface Vault {
  /** Durable when it resolves. An id that exists is replaced. */
  put(tenant: string, entries: VaultEntry[]): Promise<void>;
  /** The entries that exist, in any order. */
  get(tenant: string, ids: string[]): Promise<VaultEntry[]>;
  /** Up to `limit` ids greater than `after`, in order. Empty only at the end. */
  list(tenant: string, after: string, limit: number): Promise<Omit<VaultEntry, 'data'>[]>;
  /** Removes the entries, and whatever copies of them the engine lets us clear. Gives the number removed. */
  erase(tenant: string, ids: string[]): Promise<number>;
  /** Where clearing the last stray copies takes a rewrite of the whole vault, `erase` leaves them, and this does it. */
  scrub?(): Promise<void>;
}

/** One append-only stream for each tenant, numbered from 1. Every method ends, or throws, within seconds. */
export interface Store {
  /**
   * Appends the whole batch durably, or none of it. It is a `conflict` unless the stream ends exactly at
   * `after.seq`, with that seal. If it throws, the batch may still land.
   * While another node has the lease, it waits first.
   */
  append(tenant: string, after: Tail, batch: Batch): Promise<'appended' | 'conflict'>;

  /**
   * Appends to several streams in one transaction, where the engine has those. Tells for each whether it was appended.
   * One that was not met a conflict or would have had to wait, and does not hold up the others.
   */
  appendAll?(appends: Append[]): Promise<boolean[]>;

  /**
   * The events from `from` on, as the leader has them. Fewer than `limit` only at the end of the stream. Deleted
   * events leave a gap in `seq`. Where the engine can tell that the last one is gone, an empty text stands for it.
   */
  read(tenant: string, from: number, limit: number): Promise<StoredEvent[]>;

  /** Removes the events before `seq`, all or none. Precondition: the stream has that event. */
  trim(tenant: string, seq: number): Promise<void>;

  /** Ends a stream with this event, and leaves a gap before it, where the engine can. For a copy that nobody else writes. */
  skipTo?(tenant: string, event: Required<StoredEvent>): Promise<void>;

  /** The last `seq` of every stream. Among very many streams, another node's append may take some calls to show. */
  heads(): Promise<Map<string, number>>;

  /**
   * Runs `work` while other nodes hold their appends back, so that a busy writer starves nobody. The lease is a
   * courtesy that lapses by itself. Safety rests on `append` alone.
   */
  withLease<T>(tenant: string, work: () => Promise<T>): Promise<T>;

  /** The id of the keyring that this store belongs to. While it has none, the first `claim` sets it for good. */
  keyringId(claim?: string): Promise<string | undefined>;

  readonly vault: Vault;
  close(): Promise<void>;
}
