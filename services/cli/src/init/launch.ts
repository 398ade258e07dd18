import { join, resolve } from 'node:path';
import { serverOf, tenantOf } from '@permit/client';
import type { Globals } from '../command.ts';

/** How a client starts this program on this ledger, whatever its own folder, PATH and environment are. */
export interface Launch {
  command: string;
  /** The script, then the options that name the ledger. */
  args: string[];
  /** Variables that hold secrets. A configuration may name them, and never holds their values. */
  secrets: string[];
}

export async function launchOf(options: Globals): Promise<Launch> {
  const script = join(import.meta.dirname, 'cli.js');
  const url = serverOf(options);
  if (url !== undefined) return { command: process.execPath, args: [script, '--url', url], secrets: ['PERMIT_KEY'] };
  const { defaultDataFolder } = await import('@permit/ledger');
  const args = [script, '--data', resolve(options.data ?? defaultDataFolder())];
  if (tenantOf(options) !== 'default') args.push('--tenant', tenantOf(options));
  const secrets = Object.entries({ PERMIT_STORE: options.store, PERMIT_KEYRING: undefined })
    .filter(([name, given]) => given ?? process.env[name])
    .map(([name]) => name);
  return { command: process.execPath, args, secrets };
}
