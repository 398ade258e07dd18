import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { serverOf, tenantOf } from '@permit/client';
import type { Globals } from '../command.ts';

/** How a client starts this program on this ledger, whatever its own folder, PATH and environment are. */
export interface Launch {
  command: string;
  /** The script, then the options that name the ledger. */
  args: string[];
  /** Variables that hold secrets. A configuration may name them, and never holds their values. */
  secrets: string[];
  /** The data folder, unless the ledger is a server. */
  folder?: string;
}

export async function launchOf(options: Globals): Promise<Launch> {
  const script = join(import.meta.dirname, 'cli.js');
  const url = serverOf(options);
  if (url !== undefined) return { command: process.execPath, args: [script, '--url', url], secrets: ['PERMIT_KEY'] };
  const { defaultDataFolder } = await import('@permit/ledger');
  const folder = resolve(options.data ?? defaultDataFolder());
  const args = [script, '--data', folder];
  if (tenantOf(options) !== 'default') args.push('--tenant', tenantOf(options));
  const secrets = Object.entries({ PERMIT_STORE: options.store, PERMIT_KEYRING: undefined })
    .filter(([name, given]) => given ?? process.env[name])
    .map(([name]) => name);
  return { command: process.execPath, args, secrets, folder };
}

export const isFile = (path: string): boolean => path.startsWith('/') && existsSync(path) && statSync(path).isFile();

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return isFile(path);
  } catch {
    return false;
  }
}

/** The command as it must be written for a client that starts it elsewhere, with another PATH. */
export function anchored([program = '', ...args]: string[], takesFolders: boolean): string[] {
  const onPath = (process.env.PATH ?? '').split(delimiter).map((folder) => resolve(folder, program));
  const found = /^https?:/i.test(program) ? program : program.includes('/') ? resolve(program) : onPath.find(isProgram);
  const isPath = (arg: string): boolean => (takesFolders || /[./]/.test(arg)) && existsSync(arg);
  return [found ?? program, ...args.map((arg) => (isPath(arg) ? resolve(arg) : arg))];
}
