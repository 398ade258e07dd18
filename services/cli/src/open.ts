// The ledger that a command's options name.

import { existsSync, readdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { connect, methodsOf, type Permit, permitOver, serverOf, tenantOf } from '@permit/client';
import type { Ledger } from '@permit/ledger';
import type { Globals, Invocation } from './command.ts';

/** What a command does with a data folder that holds no ledger, as a mistyped one does. The last two create nothing. */
export type IfAbsent = 'create' | 'empty' | 'refuse';

/** A command may open its ledger twice. */
const warned = new WeakSet<object>();

/** The data folders that a mistyped one may stand for: the default one, and those beside it. */
function ledgersNear(folder: string, usual: string[]): string[] {
  const parent = dirname(folder);
  const beside = existsSync(parent) ? readdirSync(parent).map((name) => join(parent, name)) : [];
  return [...new Set([...usual, ...beside])].filter((path) => existsSync(join(path, 'log.db'))).slice(0, 5);
}

/** An empty ledger in memory, if it is to stand in for one that is not there. */
async function standIn({ options, out }: Invocation, ifAbsent: IfAbsent): Promise<Ledger | undefined> {
  if (ifAbsent === 'create' || serverOf(options) !== undefined) return undefined;
  const { defaultDataFolder, holdsNoLedger, Ledger } = await import('@permit/ledger');
  const folder = options.data ?? defaultDataFolder();
  if (!holdsNoLedger(folder, options.store ?? (process.env.PERMIT_STORE || undefined))) return undefined;
  const others = ledgersNear(resolve(folder), [resolve(defaultDataFolder())]);
  const hint = others.length > 0 ? ` There is one in ${others.join(', and in ')}.` : '';
  const absent = `There is no ledger in ${resolve(folder)}. If it is elsewhere, set --data or PERMIT_DATA.${hint}`;
  if (ifAbsent === 'refuse') throw new Error(absent);
  if (!warned.has(out)) out.note(`warning: ${absent}`);
  warned.add(out);
  return Ledger.inMemory();
}

/** Runs `work` on the local ledger or on a server. */
export async function withPermit<T>(
  invocation: Invocation,
  work: (permit: Permit) => Promise<T>,
  ifAbsent: IfAbsent = 'create',
): Promise<T> {
  const { options, out } = invocation;
  const { url, data, store, tenant } = options;
  const empty = await standIn(invocation, ifAbsent);
  const permit = empty
    ? permitOver(methodsOf(empty.local(tenantOf(options))), {}, () => empty.close())
    : await connect({ url, data, store, tenant, warn: (message) => out.note(message) });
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
export async function withLedger<T>(
  invocation: Invocation,
  work: (ledger: Ledger) => Promise<T>,
  ifAbsent: IfAbsent = 'create',
): Promise<T> {
  const { options, out } = invocation;
  refuseServer(options);
  const { Ledger } = await import('@permit/ledger');
  const ledger =
    (await standIn(invocation, ifAbsent)) ?? (await Ledger.open({ ...options, warn: (message) => out.note(message) }));
  try {
    return await work(ledger);
  } finally {
    await ledger.close();
  }
}
