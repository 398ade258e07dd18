import type { Append, Batch, Store, StoredEvent, Tail, Vault, VaultEntry } from './port.ts';

class MemoryVault implements Vault {
  readonly #tenants = new Map<string, Map<string, VaultEntry>>();

  #of(tenant: string): Map<string, VaultEntry> {
    const entries = this.#tenants.get(tenant) ?? new Map<string, VaultEntry>();
    this.#tenants.set(tenant, entries);
    return entries;
  }

  async put(tenant: string, entries: VaultEntry[]): Promise<void> {
    for (const entry of entries) this.#of(tenant).set(entry.id, entry);
  }

  async get(tenant: string, ids: string[]): Promise<VaultEntry[]> {
    return ids.flatMap((id) => this.#of(tenant).get(id) ?? []);
  }

  async list(tenant: string, after: string, limit: number): Promise<Omit<VaultEntry, 'data'>[]> {
    const ids = [...this.#of(tenant).keys()].filter((id) => id > after).sort();
    return (await this.get(tenant, ids.slice(0, limit))).map(({ id, at_ms }) => ({ id, at_ms }));
  }

  async erase(tenant: string, ids: string[]): Promise<number> {
    return ids.filter((id) => this.#of(tenant).delete(id)).length;
  }
}

/** Keeps nothing past the process. It serves decisions that must leave no record, such as `permit check`. */
export class MemoryStore implements Store {
  readonly #streams = new Map<string, StoredEvent[]>();
  /** The first event of each stream that was trimmed. */
  readonly #firsts = new Map<string, number>();
  readonly vault: Vault = new MemoryVault();
  #keyringId?: string;

  async append(tenant: string, after: Tail, { texts, seal }: Batch): Promise<'appended' | 'conflict'> {
    const stream = this.#streams.get(tenant) ?? [];
    if (stream.length !== after.seq || stream.at(-1)?.seal !== after.seal) return 'conflict';
    for (const [index, text] of texts.entries()) {
      stream.push({ seq: stream.length + 1, text, ...(index === texts.length - 1 && { seal }) });
    }
    this.#streams.set(tenant, stream);
    return 'appended';
  }

  async appendAll(appends: Append[]): Promise<boolean[]> {
    const results = await Promise.all(appends.map(({ tenant, after, batch }) => this.append(tenant, after, batch)));
    return results.map((result) => result === 'appended');
  }

  async read(tenant: string, from: number, limit: number): Promise<StoredEvent[]> {
    const index = Math.max(from, this.#firsts.get(tenant) ?? 0) - 1;
    return this.#streams.get(tenant)?.slice(index, index + limit) ?? [];
  }

  async trim(tenant: string, seq: number): Promise<void> {
    this.#firsts.set(tenant, Math.max(seq, this.#firsts.get(tenant) ?? 0));
  }

  async heads(): Promise<Map<string, number>> {
    return new Map([...this.#streams].map(([tenant, stream]) => [tenant, stream.length]));
  }

  withLease<T>(_tenant: string, work: () => Promise<T>): Promise<T> {
    return work();
  }

  async keyringId(claim?: string): Promise<string | undefined> {
    this.#keyringId ??= claim;
    return this.#keyringId;
  }

  async close(): Promise<void> {}
}
