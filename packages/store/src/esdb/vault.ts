import type { Vault, VaultEntry } from '../port.ts';
import { eventOf, inGroups, type Recorded, type Streams, textOf } from './streams.ts';

const ENTRY = 'permit.vault.entry';
/** Keeps an event of the index far below the size of an append. */
const IDS_PER_EVENT = 1000;

type Listed = Omit<VaultEntry, 'data'>;
/** An erasure undoes only the puts that it could see: those up to revision `seen`. */
type Change = { put: Listed[] } | { erased: string[]; seen: number };

interface Index {
  tenant: string;
  /** In the order of their revisions. */
  live: Map<string, { at_ms: number; revision: number }>;
  next: number;
}

function* slices<T>(items: T[]): Generator<T[]> {
  for (let start = 0; start < items.length; start += IDS_PER_EVENT) yield items.slice(start, start + IDS_PER_EVENT);
}

function apply(index: Index, event: Recorded): void {
  const revision = Number(event.revision);
  if (revision < index.next) return;
  index.next = revision + 1;
  const change = JSON.parse(textOf(event)) as Change;
  if ('put' in change) {
    for (const { id, at_ms } of change.put) {
      index.live.delete(id);
      index.live.set(id, { at_ms, revision });
    }
  } else {
    for (const id of change.erased) if ((index.live.get(id)?.revision ?? 0) <= change.seen) index.live.delete(id);
  }
}

/** Events cannot be removed one by one, so each entry is a stream. One more stream for each tenant lists them. */
export class EsdbVault implements Vault {
  readonly #streams: Streams;
  /** Of the tenant that was listed last, since a listing comes a page at a time. */
  #index?: Index;

  constructor(streams: Streams) {
    this.#streams = streams;
  }

  #entryOf(tenant: string, id: string): string {
    return `${this.#streams.prefix}.vault-${tenant}/${id}`;
  }

  #indexOf(tenant: string): string {
    return `${this.#streams.prefix}.vault.index-${tenant}`;
  }

  async #record(tenant: string, change: Change): Promise<void> {
    await this.#streams.append(this.#indexOf(tenant), [eventOf('permit.vault.index', JSON.stringify(change))], 'any');
  }

  async #readIndex(tenant: string): Promise<Index> {
    if (this.#index?.tenant !== tenant) this.#index = { tenant, live: new Map(), next: 0 };
    const index = this.#index;
    for await (const event of this.#streams.all(this.#indexOf(tenant), index.next)) apply(index, event);
    return index;
  }

  async put(tenant: string, entries: VaultEntry[]): Promise<void> {
    for (const some of slices([...new Map(entries.map((entry) => [entry.id, entry])).values()])) {
      // Listed before, in case of a crash, and after, in case of an erasure: no entry may escape the list.
      const change = { put: some.map(({ id, at_ms }) => ({ id, at_ms })) };
      await this.#record(tenant, change);
      await inGroups(some, async ({ id, at_ms, data }) => {
        const stream = this.#entryOf(tenant, id);
        const revision = await this.#streams.append(stream, [eventOf(ENTRY, data, { at_ms })], 'any');
        if (revision === 1) await this.#streams.hide(stream, { $maxCount: 1 });
      });
      await this.#record(tenant, change);
    }
  }

  async get(tenant: string, ids: string[]): Promise<VaultEntry[]> {
    const found = await inGroups([...new Set(ids)], async (id) => {
      const last = await this.#streams.last(this.#entryOf(tenant, id));
      return last?.type === ENTRY ? [{ id, at_ms: (last.metadata as Listed).at_ms, data: last.data }] : [];
    });
    return found.flat();
  }

  async list(tenant: string, after: string, limit: number): Promise<Listed[]> {
    const { live } = await this.#readIndex(tenant);
    const ids = [...live.keys()].filter((id) => id > after).sort();
    return ids.slice(0, limit).map((id) => ({ id, at_ms: live.get(id)?.at_ms as number }));
  }

  async erase(tenant: string, ids: string[]): Promise<number> {
    let count = 0;
    for (const some of slices([...new Set(ids)])) {
      const seen = (await this.#readIndex(tenant)).next - 1;
      const erased = await inGroups(some, (id) => this.#eraseEntry(this.#entryOf(tenant, id)));
      count += erased.filter(Boolean).length;
      await this.#record(tenant, { erased: some, seen });
      // What comes before the oldest live entry is of no more use, so the index grows only with what is kept.
      const { live, next } = await this.#readIndex(tenant);
      await this.#streams.hide(this.#indexOf(tenant), { $tb: live.values().next().value?.revision ?? next - 1 });
    }
    return count;
  }

  /** A scavenge keeps the last event even of a deleted stream, so an empty one takes that place. */
  async #eraseEntry(stream: string): Promise<boolean> {
    const last = await this.#streams.last(stream);
    if (last?.type === ENTRY) await this.#streams.append(stream, [eventOf('permit.vault.erased', '')], 'any');
    if (last) await this.#streams.hide(stream, { $maxCount: 1 });
    return last?.type === ENTRY;
  }
}
