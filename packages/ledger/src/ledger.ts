import { Worker } from 'node:worker_threads';
import { Problem, parse, TenantName } from '@permit/contracts';
import { MemoryStore, openStore, type Store, WriterThread } from '@permit/store';
import { type Credential, type KeyCredential, localAccess } from './access.ts';
import { type AskOwners, askOwners } from './destinations/owners.ts';
import { defaultDataFolder, loadKeyring, prepareFolder } from './folder.ts';
import { ApiKeys } from './keys/api-keys.ts';
import { Keyring, newKeyringFile } from './keys/keyring.ts';
import { assertOwnStore, assertUsable, noteOwnStore } from './marks.ts';
import { Tally } from './metrics/tally.ts';
import { type Runtime, systemRuntime } from './runtime.ts';
import { Session } from './session.ts';
import { type NodeParts, Tenant } from './tenant.ts';

const TEND_EVERY_MS = 1000;
const IDLE_TENDS = 120;
/** With more tenants than this, they take turns. */
const TENDED_AT_ONCE = 100;

export interface LedgerOptions {
  /** The data folder. By default `PERMIT_DATA`, or the user's data folder. */
  data?: string;
  /** The log's URL. By default `PERMIT_STORE`, or SQLite in the data folder. */
  store?: string;
  /** A keyring's path or JSON. By default `PERMIT_KEYRING`, or the one in the data folder. */
  keyring?: string;
  /** The built `thread.js`. With it, writes leave the main thread, as a server needs. */
  threadScript?: URL;
  warn?(message: string): void;
}

export interface LedgerParts extends NodeParts {
  askOwners: AskOwners;
}

/** One node. It opens a tenant when it is first used, and lets go of it when it has been idle for two minutes. */
export class Ledger {
  readonly parts: LedgerParts;
  readonly apiKeys: ApiKeys;
  /** Once set, waiting requests answer with what they have. */
  closing = false;
  /** By tenant. They outlast a tenant's stay in memory. */
  readonly tallies = new Map<string, Tally>();
  readonly #tenants = new Map<string, { tenant: Tenant; idle: number; turn: number }>();
  readonly #leaving = new Set<Promise<void>>();
  readonly #threads: WriterThread[];
  readonly #timer = setInterval(() => this.#tend(), TEND_EVERY_MS).unref();
  #opened = 0;
  #tends = 0;
  #closed?: Promise<void>;

  constructor(parts: LedgerParts, threads: WriterThread[] = []) {
    this.parts = parts;
    this.apiKeys = new ApiKeys(parts.keyring);
    this.#threads = threads;
  }

  static async open({
    data,
    store: url,
    keyring: given,
    threadScript,
    warn = () => {},
  }: LedgerOptions = {}): Promise<Ledger> {
    const folder = prepareFolder(data ?? defaultDataFolder());
    const storeUrl = url ?? (process.env.PERMIT_STORE || undefined);
    assertUsable(folder, storeUrl);
    await assertOwnStore(folder, storeUrl);
    const threads = threadScript ? [1, 2].map(() => new WriterThread(new Worker(threadScript))) : [];
    let store: Store | undefined;
    try {
      store = await openStore({ url: storeUrl, folder, thread: threads[0], warn });
      const keyring = await loadKeyring(folder, store, given ?? (process.env.PERMIT_KEYRING || undefined));
      noteOwnStore(folder, storeUrl);
      return new Ledger(
        { store, keyring, folder, projectionThread: threads[1], runtime: systemRuntime, askOwners, warn },
        threads,
      );
    } catch (error) {
      await store?.close();
      await Promise.all(threads.map((thread) => thread.close()));
      throw error;
    }
  }

  /** A ledger that touches no disk and asks no owner, unless `parts` says otherwise. */
  static inMemory(parts: Partial<LedgerParts> = {}): Ledger {
    return new Ledger({
      store: new MemoryStore(),
      keyring: parts.keyring ?? new Keyring(newKeyringFile()),
      runtime: systemRuntime,
      askOwners: async () => 'unverified',
      warn: () => {},
      ...parts,
    });
  }

  get runtime(): Runtime {
    return this.parts.runtime;
  }

  /** The tenants that are in memory. */
  get tenants(): Tenant[] {
    return [...this.#tenants.values()].map(({ tenant }) => tenant);
  }

  /** Use it at once. After a wait, ask again: it may have left memory. */
  tenant(name: string): Tenant {
    if (this.#closed) throw new Problem('unavailable', 'This ledger is closed.');
    let entry = this.#tenants.get(name);
    if (!entry) {
      const tenant = new Tenant(parse(TenantName, name), this.parts, this.tallyOf(name));
      entry = { tenant, idle: 0, turn: this.#opened++ };
      this.#tenants.set(name, entry);
    }
    entry.idle = 0;
    return entry.tenant;
  }

  /** The tenant, if it is in memory. Looking does not keep it there. */
  peek(name: string): Tenant | undefined {
    return this.#tenants.get(name)?.tenant;
  }

  tallyOf(tenant: string): Tally {
    if (!this.tallies.has(tenant)) this.tallies.set(tenant, new Tally());
    return this.tallies.get(tenant) as Tally;
  }

  /** Checks that a key is one of ours. Whether it is live is checked with each thing that it asks. */
  credentialOf(key: string): KeyCredential {
    const credential = this.apiKeys.read(key);
    if (credential) return credential;
    throw new Problem('unauthenticated', 'This is not a key of this ledger. Create one with: permit keys create');
  }

  as(credential: Credential): Session {
    return new Session(this, credential);
  }

  /** The session of whoever holds the data folder. */
  local(tenant = 'default'): Session {
    return this.as(localAccess(parse(TenantName, tenant)));
  }

  /** Lets go of a tenant. Its next use opens it afresh. */
  release(name: string): void {
    const tenant = this.#tenants.get(name)?.tenant;
    if (!tenant) return;
    this.#tenants.delete(name);
    const leaving = tenant
      .close()
      .catch((error: Error) => this.parts.warn(`Tenant ${name} did not close cleanly: ${error.message}`))
      .finally(() => this.#leaving.delete(leaving));
    this.#leaving.add(leaving);
  }

  #tend(): void {
    this.parts.keyring.refresh();
    const turns = Math.ceil(this.#tenants.size / TENDED_AT_ONCE);
    const turn = this.#tends++ % turns;
    for (const [name, entry] of this.#tenants) {
      // A stopped tenant is opened again, to see whether it was recovered.
      if (entry.tenant.stopped || (++entry.idle > IDLE_TENDS && !entry.tenant.busy)) this.release(name);
      else if (entry.turn % turns === turn) {
        void entry.tenant.tend();
        entry.tenant.scrub();
      }
    }
  }

  /** Finishes the work that was taken. */
  close(): Promise<void> {
    this.closing = true;
    this.#closed ??= this.#close();
    return this.#closed;
  }

  async #close(): Promise<void> {
    clearInterval(this.#timer);
    for (const name of [...this.#tenants.keys()]) this.release(name);
    await Promise.all(this.#leaving);
    await this.parts.store.close();
    await Promise.all(this.#threads.map((thread) => thread.close()));
  }
}
