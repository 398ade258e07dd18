import type { Store } from './port.ts';
import { SqliteStore } from './sqlite/store.ts';
import type { WriterThread } from './sqlite/thread.ts';

export interface StoreOptions {
  /** Absent for SQLite in `folder`. */
  url?: string;
  folder: string;
  thread?: WriterThread;
}

export async function openStore({ url, folder, thread }: StoreOptions): Promise<Store> {
  if (url === undefined || url === 'sqlite') return new SqliteStore(folder, thread);
  // The URL may hold a password, so the message leaves it out.
  throw new Error('This store is not known. Leave --store out for SQLite in the data folder.');
}
