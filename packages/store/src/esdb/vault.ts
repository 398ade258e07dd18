import { LRUCache } from 'lru-cache';
import type { Vault, VaultEntry } from '../port.ts';
import { eventOf, inGroups, type Recorded, type Streams } from './streams.ts';
import { type Change, type Listed, VaultIndex } from './vault-index.ts';

const ENTRY = 'permit.vault.entry';
/** It has no data, and names the revisions of its parts in a second stream. */
const LARGE_ENTRY = 'permit.vault.large';
const ERASED = 'permit.vault.erased';
/** The server refuses an append of over 1 MiB. */
const PART_BYTES = 900 * 1024;
/** Keeps an event of the index far below the size of an append. */
const IDS_PER_EVENT = 1000;

const isEntry = (event?: Recorded): event is Recorded => event?.type === ENTRY || event?.type === LARGE_ENTRY;

function* slices<T>(items: T[]): Generator<T[]> {
  for (let start = 0; start < items.length; start += IDS_PER_EVENT) yield items.slice(start, start + IDS_PER_EVENT);
}

/** Events cannot be removed one by one, so each entry is a stream. One more stream for each tenant lists them. */
export class EsdbVault implements Vault {
  readonly #streams: Streams;
  /** Of the tenants that were listed last, since a listing comes a page at a time. */
  readonly #indexes = new LRUCache<string, VaultIndex>({ max: 8 });

  constructor(streams: Streams) {
    this.#streams = streams;
  }

  #entryOf(tenant: string, id: string): string {
    return `${this.#streams.prefix}.vault-${tenant}/${id}`;
  }

  #partsOf(tenant: string, id: string): string {
    return `${this.#streams.prefix}.vault.parts-${tenant}/${id}`;
  }

  #indexOf(tenant: string): string {
    return `${this.#streams.prefix}.vault.index-${tenant}`;
  }

  async #record(tenant: string, change: Change): Promise<void> {
    await this.#streams.append(this.#indexOf(tenant), [eventOf('permit.vault.index', JSON.stringify(change))], 'any');
  }

  async #readIndex(tenant: string): Promise<VaultIndex> {
    const index = this.#indexes.get(tenant) ?? new VaultIndex();
    this.#indexes.set(tenant, index);
    for await (const event of this.#streams.all(this.#indexOf(tenant), index.next)) index.apply(event);
    return index;
  }

  async #putEntry(tenant: string, { id, at_ms, data }: VaultEntry): Promise<void> {
    const parts: unknown[] = [];
    for (let start = 0; data.length > PART_BYTES && start < data.length; start += PART_BYTES) {
      const part = eventOf('permit.vault.part', data.subarray(start, start + PART_BYTES));
      parts.push(await this.#streams.append(this.#partsOf(tenant, id), [part], 'any'));
    }
    const event = parts.length > 0 ? eventOf(LARGE_ENTRY, '', { at_ms, parts }) : eventOf(ENTRY, data, { at_ms });
    const stream = this.#entryOf(tenant, id);
    if ((await this.#streams.append(stream, [event], 'any')) === 1) await this.#streams.hide(stream, { $maxCount: 1 });
  }

  async #getEntry(tenant: string, id: string): Promise<VaultEntry[]> {
    const last = await this.#streams.last(this.#entryOf(tenant, id));
    if (!isEntry(last)) return [];
    const { at_ms, parts } = last.metadata as { at_ms: number; parts?: number[] };
    if (!parts) return [{ id, at_ms, data: last.data }];
    const data: Uint8Array[] = [];
    for (const revision of parts) {
      const [part] = await this.#streams.forwards(this.#partsOf(tenant, id), revision, 1);
      // An erasure came between.
      if (!part || Number(part.revision) !== revision) return [];
      data.push(part.data);
    }
    return [{ id, at_ms, data: Buffer.concat(data) }];
  }

  async put(tenant: string, entries: VaultEntry[]): Promise<void> {
    for (const some of slices([...new Map(entries.map((entry) => [entry.id, entry])).values()])) {
      // Listed before, in case of a crash, and after, in case of an erasure: no entry may escape the list.
      const change = { put: some.map(({ id, at_ms }) => ({ id, at_ms })) };
      await this.#record(tenant, change);
      await inGroups(some, (entry) => this.#putEntry(tenant, entry));
      await this.#record(tenant, change);
    }
  }

  async get(tenant: string, ids: string[]): Promise<VaultEntry[]> {
    return (await inGroups([...new Set(ids)], (id) => this.#getEntry(tenant, id))).flat();
  }

  async list(tenant: string, after: string, limit: number): Promise<Listed[]> {
    return (await this.#readIndex(tenant)).page(after, limit);
  }

  async erase(tenant: string, ids: string[]): Promise<number> {
    let count = 0;
    for (const some of slices([...new Set(ids)])) {
      const seen = (await this.#readIndex(tenant)).next - 1;
      const erased = await inGroups(some, (id) => this.#eraseEntry(tenant, id));
      count += erased.filter(Boolean).length;
      await this.#record(tenant, { erased: some, seen });
      // So the index grows only with what is kept.
      await this.#streams.hide(this.#indexOf(tenant), { $tb: (await this.#readIndex(tenant)).oldest });
    }
    return count;
  }

  /** A scavenge keeps the last event even of a deleted stream, so an empty one takes that place. */
  async #eraseEntry(tenant: string, id: string): Promise<boolean> {
    const [stream, parts] = [this.#entryOf(tenant, id), this.#partsOf(tenant, id)];
    const [last, lastPart] = await Promise.all([this.#streams.last(stream), this.#streams.last(parts)]);
    if (isEntry(last)) await this.#streams.append(stream, [eventOf(ERASED, '')], 'any');
    if (last) await this.#streams.hide(stream, { $maxCount: 1 });
    if (lastPart)
      await this.#streams.hide(parts, {
        $tb: (await this.#streams.append(parts, [eventOf(ERASED, '')], 'any')) as number,
      });
    return isEntry(last);
  }
}
