import { Problem, parse, TenantName } from '@permit/contracts';
import {
  assertOwnStore,
  assertUsable,
  defaultDataFolder,
  Engine,
  isSqlite,
  Keyring,
  loadKeyring,
  newKeyringFile,
  noteOwnStore,
  prepareFolder,
  systemRuntime,
} from '@permit/engine';
import { DatabaseThread, MemoryStore, openStore, type Store } from '@permit/store';
import { type Credential, type KeyCredential, localAccess } from './access.ts';
import type { LedgerNode, LedgerParts } from './context.ts';
import { askOwners } from './destinations/owners.ts';
import { ApiKeys } from './keys/api-keys.ts';
import { Session } from './session.ts';

export interface LedgerOptions {
  /** The data folder. By default `PERMIT_DATA`, or the user's data folder. */
  data?: string;
  /** The log's URL. By default `PERMIT_STORE`, or SQLite in the data folder. */
  store?: string;
  /** A keyring's path or JSON. By default `PERMIT_KEYRING`, or the one in the data folder. */
  keyring?: string;
  /** The built `thread.js`. With it, writes and searches leave the main thread, as a server needs. */
  threadScript?: URL;
  warn?(message: string): void;
}

/** One node: the engine, and the operations on it. */
export class Ledger extends Engine<LedgerParts> implements LedgerNode {
  readonly apiKeys = new ApiKeys(this.parts.keyring);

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
    const thread = threadScript && new DatabaseThread(threadScript, 'store');
    let store: Store | undefined;
    try {
      store = await openStore({ url: storeUrl, folder, thread, warn });
      const keyring = await loadKeyring(folder, store, given ?? (process.env.PERMIT_KEYRING || undefined));
      noteOwnStore(folder, storeUrl);
      // On SQLite no node is ever new, and a snapshot's write would hold up the log's.
      const snapshots = threadScript && { idle_events: 5000, busy_events: isSqlite(storeUrl) ? Infinity : 50_000 };
      return new Ledger(
        { store, keyring, folder, threadScript, snapshots, runtime: systemRuntime, askOwners, warn },
        thread,
      );
    } catch (error) {
      await store?.close();
      await thread?.close();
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
}
