import type { Vault } from '@permit/store';
import type { Secrets } from './keys/secrets.ts';
import type { VaultText } from './log/transaction.ts';

const REWRITE_AFTER_MS = 60_000;
const MOST_REMEMBERED = 20_000;

export const payloadId = (digest: string): string => `payload:${digest}`;

/** One tenant's clear text, encrypted on its way to the store. */
export class TenantVault {
  readonly #tenant: string;
  readonly #vault: Vault;
  readonly #secrets: Secrets;
  /** An address that is in every call is not written with every call. */
  readonly #written = new Map<string, number>();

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
    if (this.#written.size > MOST_REMEMBERED) this.#written.clear();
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
}
