import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { Damage, type Link } from '@permit/audit';
import { timeOf } from '@permit/contracts';
import { SqliteStore } from '@permit/store';
import { keyringFile, witnessFile } from '../folder.ts';
import { syncPath } from '../keys/keyring.ts';
import { Examination } from '../log/examine.ts';
import { Witness } from '../log/witness.ts';
import type { NodeParts } from '../tenant.ts';
import { copyKeyringId, copyLog, copyVault, examineAll } from './copy.ts';
import { backupMark } from './marks.ts';
import type { Job } from './workbench.ts';

/** What `backup.json` holds. */
export interface Backup {
  v: 1;
  at: string;
  /** Each one's last proven event, and the damage after it, if any. */
  tenants: (Link & { tenant: string; damage?: string })[];
  vault_entries: number;
}

export const writePrivately = (path: string, text: string): void =>
  writeFileSync(path, text, { mode: 0o600, flag: 'wx', flush: true });

/** A copy ends with a whole batch, so it looks sound even when the log was cut, rolled back or forged after that. */
async function damageBeyond(node: NodeParts, tenant: string, copy: Examination): Promise<Damage | undefined> {
  const source = new Examination(node, tenant);
  source.position = copy.position;
  source.recoveries.push(...copy.recoveries);
  await source.readToEnd();
  if (node.folder === undefined) return source.damage;
  const witness = new Witness(witnessFile(node.folder, tenant));
  try {
    await source.conclude(witness);
    return undefined;
  } catch (error) {
    if (error instanceof Damage) return error;
    throw error;
  } finally {
    witness.close();
  }
}

/**
 * Copies every tenant's log, the vault and the keyring into a new folder, while nodes serve, and verifies the copy.
 * The folder gets its name only when it is complete.
 */
export async function backup(node: NodeParts, path: string, job: Job = {}): Promise<Backup> {
  const folder = resolve(path);
  if (existsSync(folder) && readdirSync(folder).length > 0) throw new Error(`${path} is not empty. Name a new folder.`);
  if ((await node.store.heads()).size === 0)
    throw new Error(`The ledger in ${node.folder} is empty. Is it the right one?`);
  const draft = `${folder}.${process.pid}.part`;
  mkdirSync(dirname(folder), { recursive: true });
  mkdirSync(draft, { mode: 0o700 });
  try {
    const store = new SqliteStore(draft);
    const manifest: Backup = { v: 1, at: timeOf(node.runtime.now()), tenants: [], vault_entries: 0 };
    try {
      await copyKeyringId(node.store, store);
      await copyLog(node.store, store, job);
      manifest.vault_entries = await copyVault(node.store, store, job);
      for (const [tenant, copy] of await examineAll({ ...node, store }, job)) {
        const { position } = copy;
        const damage = (await damageBeyond(node, tenant, copy)) ?? copy.damage;
        manifest.tenants.push({ tenant, seq: position.seq, hash: position.hash, damage: damage?.message });
      }
    } finally {
      await store.close();
    }
    node.keyring.refresh();
    writePrivately(keyringFile(draft), node.keyring.text);
    writePrivately(backupMark(draft), `${JSON.stringify(manifest)}\n`);
    syncPath(draft);
    renameSync(draft, folder);
    syncPath(dirname(folder));
    return manifest;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}
