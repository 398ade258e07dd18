// The ledger that a command's options name.

import { connect, type Permit, serverOf } from '@permit/client';
import type { Ledger } from '@permit/ledger';
import type { Globals, Invocation } from './command.ts';

/** Runs `work` on the local ledger or on a server. */
export async function withPermit<T>({ options, out }: Invocation, work: (permit: Permit) => Promise<T>): Promise<T> {
  const { url, data, store, tenant } = options;
  const permit = await connect({ url, data, store, tenant, warn: (message) => out.note(message) });
  try {
    return await work(permit);
  } finally {
    await permit.close();
  }
}

export function refuseServer(options: Globals): void {
  if (serverOf(options) === undefined) return;
  throw new Error("This works on a node's data folder, not through a server. Run it on the node, with --data.");
}

/** Runs `work` on the ledger in the data folder, for a command that a server cannot do. */
export async function withLedger<T>({ options, out }: Invocation, work: (ledger: Ledger) => Promise<T>): Promise<T> {
  refuseServer(options);
  const { Ledger } = await import('@permit/ledger');
  const ledger = await Ledger.open({ ...options, warn: (message) => out.note(message) });
  try {
    return await work(ledger);
  } finally {
    await ledger.close();
  }
}
