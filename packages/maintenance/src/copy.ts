// Copies between stores, byte for byte: events, their seals and the vault.

import type { Job, NodeParts } from '@permit/engine';
import {
  Archived,
  LogAudit,
  readStored,
  ruleOutKeyring,
  SENDERS_VAULT,
  storedAt,
  summarizedUpTo,
  summaryVault,
} from '@permit/engine';
import { SqliteStore, type Store, type StoredEvent, type Tail } from '@permit/store';

const VAULT_PAGE = 20;
/** Stands for an event that was deleted, which a recovery has set aside, since a store has no gaps. */
const DELETED = 'null';
/** The seal of a batch of those that stands for archived events. */
const ARCHIVED = 'archived';
const ARCHIVED_AT_ONCE = 2000;

const otherHistory = (tenant: string): Error =>
  new Error(`The target already holds another history of tenant ${tenant}. Use an empty one.`);

/** Throws unless all that `to` holds is the start of what `from` holds. Gives the ends of its streams. */
export async function sharedTails(from: Store, to: Store): Promise<Map<string, Tail>> {
  const tails = new Map<string, Tail>();
  for (const [tenant, seq] of await to.heads()) {
    // EventStoreDB lists a tenant before its first event lands.
    if (seq === 0) continue;
    const [source, copy] = await Promise.all([storedAt(from, tenant, seq), storedAt(to, tenant, seq)]);
    const isSame = source ? source.text === copy?.text && source.seal === copy.seal : copy?.seal === ARCHIVED;
    if (!copy || !isSame) throw otherHistory(tenant);
    tails.set(tenant, { seq, seal: copy.seal });
  }
  return tails;
}

/** A stream can only begin at 1, so the copy of a trimmed one is filled and trimmed up to just before the event `first`. */
async function skipArchived(to: Store, tenant: string, from: Tail, first: number, signal?: AbortSignal): Promise<Tail> {
  let after = from;
  while (after.seq + 1 < first) {
    const texts = Array<string>(Math.min(first - after.seq - 1, ARCHIVED_AT_ONCE)).fill(DELETED);
    if ((await to.append(tenant, after, { texts, seal: ARCHIVED })) !== 'appended') throw otherHistory(tenant);
    after = { seq: after.seq + texts.length, seal: ARCHIVED };
    await to.trim(tenant, after.seq);
    signal?.throwIfAborted();
  }
  return after;
}

/** Appends what `to` lacks, up to the ends that the streams have now. So it goes on where an earlier copy stopped. */
export async function copyLog(from: Store, to: Store, { signal, progress }: Job): Promise<void> {
  const tails = await sharedTails(from, to);
  const heads = await from.heads();
  const total = [...heads].reduce((sum, [tenant, head]) => sum + head - (tails.get(tenant)?.seq ?? 0), 0);
  let done = 0;
  for (const [tenant, head] of heads) {
    let after = tails.get(tenant) ?? { seq: 0 };
    const first = (await from.read(tenant, 1, 1))[0]?.seq ?? 1;
    const start = first > 1 ? await summarizedUpTo(from, tenant, first) : 0;
    if (start > 0) {
      await copyEntries(from, to, summaryVault(tenant), signal);
      after = await skipArchived(to, tenant, after, start, signal);
    }
    let texts: string[] = [];
    const append = async ({ seq, seal }: StoredEvent): Promise<void> => {
      const appending = to.append(tenant, after, { texts, seal: seal as string });
      [after, texts] = [{ seq, seal }, []];
      if ((await appending) !== 'appended') throw otherHistory(tenant);
    };
    for await (const page of readStored(from, tenant, after.seq + 1)) {
      const appends: Promise<void>[] = [];
      for (const stored of page) {
        const next = after.seq + texts.length + 1;
        const wasTrimmed = next < stored.seq && ((await from.read(tenant, 1, 1))[0]?.seq ?? 1) > first;
        if (wasTrimmed) throw new Archived(next);
        while (after.seq + texts.length + 1 < stored.seq) texts.push(DELETED);
        texts.push(stored.text || DELETED);
        if (stored.seal === undefined) continue;
        // SQLite keeps waiting appends in order, and syncs them once.
        if (to instanceof SqliteStore) appends.push(append(stored));
        else await append(stored);
      }
      await Promise.all(appends);
      done += page.length;
      progress?.(Math.min(done, total), total);
      signal?.throwIfAborted();
      if (after.seq >= head) break;
    }
    if (start > 0 && after.seq >= start) await to.trim(tenant, start);
  }
}

async function copyEntries(from: Store, to: Store, vault: string, signal?: AbortSignal): Promise<number> {
  let count = 0;
  for (let after = ''; ; ) {
    const ids = (await from.vault.list(vault, after, VAULT_PAGE)).map(({ id }) => id);
    if (ids.length === 0) return count;
    const entries = await from.vault.get(vault, ids);
    await to.vault.put(vault, entries);
    count += entries.length;
    after = ids.at(-1) as string;
    signal?.throwIfAborted();
  }
}

/** Gives the number of entries. Precondition: the log was copied first, so that none of its events lacks one. */
export async function copyVault(from: Store, to: Store, { signal }: Job): Promise<number> {
  let count = 0;
  for (const tenant of [...(await from.heads()).keys(), SENDERS_VAULT])
    count += await copyEntries(from, to, tenant, signal);
  return count;
}

/** Binds the copy to the same keyring. */
export async function copyKeyringId(from: Store, to: Store): Promise<void> {
  const id = await from.keyringId();
  if (id !== undefined && (await to.keyringId(id)) !== id) {
    throw new Error('The target belongs to another keyring. Use an empty one.');
  }
}

/** Reads every tenant's log to its end. */
export async function auditAll(node: NodeParts, { signal, progress }: Job): Promise<Map<string, LogAudit>> {
  const heads = await node.store.heads();
  const total = [...heads.values()].reduce((sum, head) => sum + head, 0);
  const found = new Map<string, LogAudit>();
  let done = 0;
  for (const [tenant, head] of heads) {
    const audit = await new LogAudit(node, tenant).readToEnd((seq) => {
      signal?.throwIfAborted();
      progress?.(Math.min(done + seq, total), total);
    });
    if (audit.damage) ruleOutKeyring(audit.damage, tenant, node.keyring);
    found.set(tenant, audit);
    done += head;
  }
  return found;
}
