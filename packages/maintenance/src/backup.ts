import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Damage, Link } from '@permit/audit';
import { timeOf } from '@permit/contracts';
import type { Job, NodeParts } from '@permit/engine';
import { backupMark, keyringFile, LogAudit, syncPath, writePrivately } from '@permit/engine';
import { SqliteStore } from '@permit/store';
import { auditAll, copyKeyringId, copyLog, copyVault } from './copy.ts';

/** What `backup.json` holds. */
export interface Backup {
  v: 1;
  at: string;
  /** Each one's last proven event, and the damage after it, if any. */
  tenants: (Link & { tenant: string; damage?: string })[];
  vault_entries: number;
}

/** A copy ends with a whole batch, so it looks sound even when the log was cut, rolled back or forged after that. */
async function damageBeyond(node: NodeParts, tenant: string, copy: LogAudit): Promise<Damage | undefined> {
  const source = new LogAudit(node, tenant);
  source.position = copy.position;
  source.recoveries.push(...copy.recoveries);
  return (await (await source.readToEnd()).findDamage()) ?? copy.damage;
}

async function copyInto(folder: string, node: NodeParts, job: Job): Promise<Backup> {
  const store = new SqliteStore(folder);
  const manifest: Backup = { v: 1, at: timeOf(node.runtime.now()), tenants: [], vault_entries: 0 };
  try {
    await copyKeyringId(node.store, store);
    await copyLog(node, store, job);
    manifest.vault_entries = await copyVault(node.store, store, job);
    const copies = await auditAll({ ...node, store }, job);
    // A log that has lost every batch has no copy, and must still be named.
    for (const tenant of new Set([...copies.keys(), ...(await node.store.heads()).keys()])) {
      const copy = copies.get(tenant) ?? new LogAudit(node, tenant);
      const damage = await damageBeyond(node, tenant, copy);
      const { seq, hash } = copy.position;
      if (seq > 0 || damage) manifest.tenants.push({ tenant, seq, hash, damage: damage?.message });
    }
    return manifest;
  } finally {
    await store.close();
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
    const manifest = await copyInto(draft, node, job);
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
