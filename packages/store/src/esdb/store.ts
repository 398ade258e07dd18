import type { EventData } from '@eventstore/db-client';
import { missingEvent } from '../missing.ts';
import type { Batch, Store, StoredEvent, Tail } from '../port.ts';
import { Heads } from './heads.ts';
import { Leases } from './leases.ts';
import { eventOf, type Recorded, Streams, Tombstoned, textOf } from './streams.ts';
import { EsdbVault } from './vault.ts';

function storedOf(event: Recorded): StoredEvent {
  const seal = (event.metadata as { seal?: unknown } | null | undefined)?.seal;
  // An event that somebody else wrote as JSON arrives parsed. It is left to fail its hash.
  const text = event.isJson ? JSON.stringify(event.data) : textOf(event);
  return { seq: Number(event.revision) + 1, text, ...(typeof seal === 'string' && { seal }) };
}

/** The log and the vault in EventStoreDB or KurrentDB. An event's `seq` is its revision plus one. */
export class EsdbStore implements Store {
  readonly vault: EsdbVault;
  readonly #streams: Streams;
  readonly #heads: Heads;
  readonly #leases: Leases;
  /** The events of appends that failed. Sent again under the same ids, they are recognised if they did land. */
  readonly #unsettled = new WeakMap<Batch, EventData[]>();

  constructor(url: string) {
    this.#streams = new Streams(url);
    this.#heads = new Heads(this.#streams, (tenant) => this.#logOf(tenant));
    this.#leases = new Leases(this.#streams);
    this.vault = new EsdbVault(this.#streams);
  }

  #logOf(tenant: string): string {
    return `${this.#streams.prefix}-${tenant}`;
  }

  async append(tenant: string, after: Tail, batch: Batch): Promise<'appended' | 'conflict'> {
    try {
      return (await this.#leases.afterOthers(tenant, () => this.#append(tenant, after, batch)))
        ? 'appended'
        : 'conflict';
    } catch (error) {
      if (error instanceof Tombstoned) throw this.#hidden(tenant);
      throw error;
    }
  }

  async #append(tenant: string, after: Tail, batch: Batch): Promise<boolean> {
    const { texts, seal } = batch;
    // A soft-deleted stream would accept a first event as a new one does.
    if (after.seal === undefined && (await this.#isHidden(tenant))) {
      if (after.seq === 0) return false;
      throw this.#hidden(tenant);
    }
    if (after.seq === 0) await this.#heads.announce(tenant);
    if (!(await this.#bears(tenant, after))) {
      // A conflict would let the caller take an earlier try, which may have landed on the other history, for a success.
      if (this.#unsettled.has(batch)) throw this.#replaced(tenant);
      return false;
    }
    const events =
      this.#unsettled.get(batch) ??
      texts.map((text, index) => eventOf('permit.event', text, index === texts.length - 1 ? { seal } : undefined));
    this.#unsettled.set(batch, events);
    const revision = await this.#streams.append(this.#logOf(tenant), events, after.seq - 1);
    if (revision !== undefined && !(await this.#bears(tenant, after))) throw this.#replaced(tenant);
    this.#unsettled.delete(batch);
    if (revision === undefined) return false;
    if (revision + 1 !== after.seq + texts.length) throw this.#hidden(tenant);
    this.#heads.saw(tenant, revision + 1);
    return true;
  }

  /**
   * The server compares only revisions, so a restored stream that has grown to the same length would take a stale batch.
   * A look before the append keeps that batch out. A look after it covers a restore between the two requests.
   */
  async #bears(tenant: string, { seq, seal }: Tail): Promise<boolean> {
    if (seq === 0) return true;
    const [stored] = (await this.#streams.forwards(this.#logOf(tenant), seq - 1, 1)).map(storedOf);
    return (stored?.seq === seq ? stored.seal : undefined) === seal;
  }

  #replaced(tenant: string): Error {
    return new Error(`The stream ${this.#logOf(tenant)} was restored or cut during an append`);
  }

  async read(tenant: string, from: number, limit: number): Promise<StoredEvent[]> {
    try {
      const events = await this.#streams.forwards(this.#logOf(tenant), from - 1, limit);
      if (events.length > 0 || from > 1 || !(await this.#isHidden(tenant))) return events.map(storedOf);
    } catch (error) {
      if (!(error instanceof Tombstoned)) throw error;
    }
    return from === 1 ? [missingEvent(1)] : [];
  }

  /** A stream whose events are all hidden reads as one that never was, and does not tell its length. */
  async #isHidden(tenant: string): Promise<boolean> {
    const stream = this.#logOf(tenant);
    return (await this.#streams.hidesEvents(stream)) && !(await this.#streams.last(stream));
  }

  #hidden(tenant: string): Error {
    return new Error(`The stream ${this.#logOf(tenant)} was deleted. Undo that in its metadata, or restore a backup`);
  }

  async trim(tenant: string, seq: number): Promise<void> {
    // A lower limit than the present one would show events again, or what a scavenge has left of them.
    const [first] = await this.read(tenant, 1, 1);
    if (first && first.seq < seq) await this.#streams.hide(this.#logOf(tenant), { $tb: seq - 1 });
  }

  heads(): Promise<Map<string, number>> {
    return this.#heads.poll();
  }

  withLease<T>(tenant: string, work: () => Promise<T>): Promise<T> {
    return this.#leases.take(tenant, work);
  }

  async keyringId(claim?: string): Promise<string | undefined> {
    const stream = `${this.#streams.prefix}.keyring`;
    let found = await this.#streams.last(stream);
    if (!found && claim !== undefined) {
      await this.#streams.append(stream, [eventOf('permit.keyring', claim)], -1);
      found = await this.#streams.last(stream);
    }
    return found && textOf(found);
  }

  close(): Promise<void> {
    return this.#streams.close();
  }
}
