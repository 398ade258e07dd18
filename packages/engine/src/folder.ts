import { hash } from 'node:crypto';
import { chmodSync, existsSync, mkdirSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Store } from '@permit/store';
import envPaths from 'env-paths';
import { createKeyringFile, Keyring } from './keyring.ts';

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

export const projectionFolder = (folder: string): string => join(folder, 'projections');
export const watermarkFolder = (folder: string): string => join(folder, 'checkpoints');
export const watermarkFile = (folder: string, tenant: string): string =>
  join(watermarkFolder(folder), `${fileNameOf(tenant)}.json`);
export const sweepFile = (folder: string, tenant: string): string => join(folder, 'sweeps', fileNameOf(tenant));
export const keyringFile = (folder: string): string => join(folder, 'keyring.json');

const USE_THE_SHARED_ONE = 'Restore it, or set PERMIT_KEYRING to the one that the other nodes use.';

const isKeyringText = (given: string): boolean => given.trimStart().startsWith('{');

function readKeyring(given: string): Keyring {
  if (isKeyringText(given)) return Keyring.parse(given, 'PERMIT_KEYRING');
  if (existsSync(given)) return Keyring.read(given);
  // A keyring in quotes or in base64 is taken for a path, and must not be printed as one.
  if (/[{"]|[\w+=-]{43}/.test(given))
    throw new Error("The keyring is missing: PERMIT_KEYRING is neither a file's path nor JSON.");
  throw new Error(
    `The keyring ${given} is missing, and new keys could not continue an existing log. ${USE_THE_SHARED_ONE}`,
  );
}

/**
 * `given` is a keyring's path or its JSON. Without it, the data folder's is used, and made for an unused store.
 * A store belongs to the first keyring that opens it.
 */
export async function loadKeyring(folder: string, store: Store, given?: string): Promise<Keyring> {
  const path = given ?? keyringFile(folder);
  const isUnused = async (): Promise<boolean> => !(await store.keyringId()) && (await store.heads()).size === 0;
  const isNew = given === undefined && !existsSync(path) && (await isUnused());
  // The file comes before the claim, or a crash between them would leave a store that nobody can open.
  if (isNew) createKeyringFile(path);
  const keyring = readKeyring(path);
  const id = keyring.derive('keyring id').toString('hex', 0, 16);
  if ((await store.keyringId(id)) === id) return keyring;
  if (isNew) rmSync(path, { force: true });
  const name = isKeyringText(path) ? 'the one in PERMIT_KEYRING' : path;
  const source = isNew ? 'that another node has just made' : `other than ${name}`;
  throw new Error(`This store belongs to a keyring ${source}. ${USE_THE_SHARED_ONE}`);
}

/** The keyring that a ledger in this folder would use, if there is one. It opens no ledger, and creates nothing. */
export function existingKeyring(folder = defaultDataFolder()): Keyring | undefined {
  const given = process.env.PERMIT_KEYRING || keyringFile(folder);
  return isKeyringText(given) || existsSync(given) ? readKeyring(given) : undefined;
}
