import type { Store } from './port.ts';
import { SqliteStore } from './sqlite/store.ts';
import type { DatabaseThread } from './sqlite/thread.ts';

interface StoreOptions {
  /** Absent for SQLite in `folder`. */
  url?: string;
  folder: string;
  thread?: DatabaseThread;
  warn?(message: string): void;
}

/** The URL may hold a password, so no message quotes it. */
export async function openStore({ url: given, folder, thread, warn = () => {} }: StoreOptions): Promise<Store> {
  const url = given?.trim();
  if (url === undefined || url === 'sqlite') return new SqliteStore(folder, thread);
  const [, scheme, rest = ''] = /^(\w[\w+]*):\/\/(.*)$/s.exec(url) ?? [];
  // A driver would take the pieces of such a password for a host and a database, and name them in its errors.
  if (/[/?#].*@/s.test(rest)) {
    throw new Error('In the store\'s URL, write "/", "?", "#" and "@" in a name or password as %2F, %3F, %23 and %40.');
  }
  if (scheme === 'postgres' || scheme === 'postgresql') {
    return (await import('./postgres/store.ts')).PostgresStore.open(url, warn);
  }
  if (/^(esdb|kurrentdb)(\+discover)?$/.test(scheme ?? '')) return new (await import('./esdb/store.ts')).EsdbStore(url);
  throw new Error(
    'A store is a postgres://, kurrentdb:// or esdb:// URL. Leave --store out for SQLite in the data folder.',
  );
}
