import { hash } from 'node:crypto';
import { chmodSync, existsSync, mkdirSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import type { Store } from '@permit/store';
import envPaths from 'env-paths';
import { createKeyringFile, Keyring } from './keys/keyring.ts';

export const defaultDataFolder = (): string =>
  process.env.PERMIT_DATA || envPaths('permit-ledger', { suffix: '' }).data;

/** Creates the data folder for its owner alone, and gives its real path. */
export function prepareFolder(path: string): string {
  // The mode of `mkdir` would also go to any parent that it makes.
  if (mkdirSync(path, { recursive: true }) !== undefined) chmodSync(path, 0o700);
  return realpathSync(path);
}

/** The hash keeps apart tenants whose names differ only in case, on a file system that does not. */
const fileNameOf = (tenant: string): string => `${tenant}-${hash('sha256', tenant, 'hex').slice(0, 8)}`;

export const projectionFolder = (folder: string, tenant: string): string =>
  join(folder, 'projections', fileNameOf(tenant));
export const witnessFile = (folder: string, tenant: string): string =>
  join(folder, 'checkpoints', `${fileNameOf(tenant)}.json`);
export const keyringFile = (folder: string): string => join(folder, 'keyring.json');

/** `given` is a keyring's path or its JSON. Without it, the data folder's is used, and made for an empty log. */
export async function loadKeyring(folder: string, store: Store, given?: string): Promise<Keyring> {
  if (given?.trimStart().startsWith('{')) return Keyring.parse(given, 'PERMIT_KEYRING');
  const path = given ?? keyringFile(folder);
  if (given === undefined && !existsSync(path) && (await store.heads()).size === 0) createKeyringFile(path);
  if (!existsSync(path)) {
    throw new Error(
      `The keyring ${path} is missing, and new keys could not continue an existing log. ` +
        'Restore it, or set PERMIT_KEYRING to the one that the other nodes use.',
    );
  }
  return Keyring.parse(readFileSync(path, 'utf8'), path);
}
