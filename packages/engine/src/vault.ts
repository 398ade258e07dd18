import { setImmediate } from 'node:timers/promises';
import type { Secrets, VaultText } from '@permit/policy';
import type { Vault } from '@permit/store';
import { LRUCache } from 'lru-cache';

const REWRITE_AFTER_MS = 60_000;
const MAX_REMEMBERED = 20_000;
/** An entry may be a megabyte. */
const PAGE_ENTRIES = 100;
const ERASE_ENTRIES = 5000;

/** The vault that says which tenant each sender's public key belongs to. No tenant can have this name. */
export const SENDERS_VAULT = '_senders';

export const payloadId = (digest: string): string => `payload:${digest}`;

/** One tenant's clear text, encrypted on its way to the store. */
export class TenantVault {
  readonly #tenant: string;
  readonly #vault: Vault;
  readonly #secrets: Secrets;
  /** An address that is in every call is not written with every call. */
  readonly #written = new LRUCache<string, number>({ maxSize: MAX_REMEMBERED, sizeCalculation: () => 1 });

  constructor(tenant: string, vault: Vault, secrets: Secrets) {
    this.#tenant = tenant;
    this.#vault = vault;
    this.#secrets = secrets;
  }

  async put(texts: VaultText[], at_ms: number): Promise<void> {
    const isRecent = (id: string): boolean => at_ms - (this.#written.get(id) ?? -Infinity) < REWRITE_AFTER_MS;
    const fresh = [...new Map(texts)].filter(([id]) => !isRecent(id));
    if (fresh.length === 0) return;
    const entries = fresh.map(([id, text]) => ({ id, at_ms, data: this.#secrets.encrypt(id, text) }));
    await this.#vault.put(this.#tenant, entries);
    // A payload is always written: without it, an approver would have nothing to see.
    for (const [id] of fresh) if (!id.startsWith(payloadId(''))) this.#written.set(id, at_ms);
  }

  /** The texts that are still there. */
  async get(ids: string[]): Promise<Map<string, string>> {
    const texts = new Map<string, string>();
    for (const { id, data } of ids.length > 0 ? await this.#vault.get(this.#tenant, [...new Set(ids)]) : []) {
      const text = this.#secrets.decrypt(id, data);
      if (text !== undefined) texts.set(id, text);
    }
    return texts;
  }

  /** Gives the number of entries that were there. */
  async erase(ids: string[]): Promise<number> {
    for (const id of ids) this.#written.delete(id);
    return ids.length === 0 ? 0 : this.#vault.erase(this.#tenant, ids);
  }

  async #eraseEach(choose: (entries: { id: string; at_ms: number }[]) => Promise<string[]>): Promise<number> {
    let erased = 0;
    const chosen: string[] = [];
    for (let after = ''; ; ) {
      const entries = await this.#vault.list(this.#tenant, after, PAGE_ENTRIES);
      if (entries.length === 0) return erased + (await this.erase(chosen));
      chosen.push(...(await choose(entries)));
      if (chosen.length >= ERASE_ENTRIES) erased += await this.erase(chosen.splice(0));
      after = entries.at(-1)?.id as string;
      // A store may answer without ever yielding, and decisions must not wait for the whole vault.
      await setImmediate();
    }
  }

  /** Erases each entry that was last written at or before this time. */
  eraseUpTo(time_ms: number): Promise<number> {
    return this.#eraseEach(async (entries) => entries.filter(({ at_ms }) => at_ms <= time_ms).map(({ id }) => id));
  }

  /** Erases, whole, each entry whose text `holds` something. */
  eraseHolding(holds: (text: string) => boolean): Promise<number> {
    return this.#eraseEach(async (entries) => {
      const texts = await this.get(entries.map(({ id }) => id));
      return [...texts].filter(([, text]) => holds(text)).map(([id]) => id);
    });
  }
}
