// Copies between stores, byte for byte: events, their seals and the vault.

import { hashEvent } from '@permit/audit';
import type { Job, NodeParts } from '@permit/engine';
import {
  Archived,
  isSealed,
  LogAudit,
  readStored,
  ruleOutKeyring,
  SENDERS_VAULT,
  storedAt,
  summarizedUpTo,
  summaryVault,
} from '@permit/engine';
import { SqliteStore, type Store, type Tail } from '@permit/store';

const VAULT_PAGE = 20;
/** Stands in a copy for an event that was archived or deleted. A batch that ends with one has this seal. */
const GONE = 'null';
const GONE_SEAL = 'archived';
const FILLED_AT_ONCE = 2000;

type Source = Pick<NodeParts, 'store' | 'keyring'>;

const otherHistory = (tenant: string): Error =>
  new Error(`The target already holds another history of tenant ${tenant}. Use an empty one.`);

/** Throws unless all that `to` holds is the start of what `from` holds. Gives the ends of its streams. */
export async function sharedTails(from: Store, to: Store): Promise<Map<string, Tail>> {
  const tails = new Map<string, Tail>();
  for (const [tenant, seq] of await to.heads()) {
    // EventStoreDB lists a tenant before its first event lands.
    if (seq === 0) continue;
    const [source, copy] = await Promise.all([storedAt(from, tenant, seq), storedAt(to, tenant, seq)]);
    const isSame = source ? source.text === copy?.text && source.seal === copy.seal : copy?.seal === GONE_SEAL;
    if (!copy || !isSame) throw otherHistory(tenant);
    tails.set(tenant, { seq, seal: copy.seal });
  }
  return tails;
}

/** Has the copy reach the event `last` over events that are gone. A store that can leave no gap is filled, and trimmed if asked. */
async function skip(
  to: Store,
  tenant: string,
  from: Tail,
  last: number,
  { signal }: Job,
  trims = false,
): Promise<Tail> {
  let after = from;
  while (after.seq < last) {
    const seq = to.skipTo ? last : Math.min(last, after.seq + FILLED_AT_ONCE);
    if (to.skipTo) {
      await to.skipTo(tenant, { seq, text: GONE, seal: GONE_SEAL });
    } else {
      const texts = Array<string>(seq - after.seq).fill(GONE);
      if ((await to.append(tenant, after, { texts, seal: GONE_SEAL })) !== 'appended') throw otherHistory(tenant);
    }
    after = { seq, seal: GONE_SEAL };
    if (trims) await to.trim(tenant, seq);
    signal?.throwIfAborted();
  }
  return after;
}

/** The first event from `from` on that a node has sealed, or 0. Whoever can write the store can give a row any number. */
async function firstSealed({ store, keyring }: Source, tenant: string, from: number): Promise<number> {
  for await (const page of readStored(store, tenant, from)) {
    const found = page.find(
      ({ seq, text, seal }) => seal && isSealed(tenant, { seq, hash: hashEvent(text), seal }, keyring),
    );
    if (found) return found.seq;
  }
  return 0;
}

/** Copies one stream from `tail` up to `head`. It ends at a gap that nothing genuine follows. */
async function copyStream(
  source: Source,
  to: Store,
  tenant: string,
  tail: Tail,
  head: number,
  job: Job,
): Promise<void> {
  const { store: from } = source;
  const firstOf = async (): Promise<number> => (await from.read(tenant, 1, 1))[0]?.seq ?? 1;
  const first = await firstOf();
  const start = first > 1 ? await summarizedUpTo(from, tenant, first) : 0;
  let [after, texts, sealed] = [tail, [] as string[], 0];
  if (start > 0) {
    if ((await firstSealed(source, tenant, start)) === 0) return;
    await copyEntries(from, to, summaryVault(tenant), job.signal);
    after = await skip(to, tenant, after, start - 1, job, true);
  }
  const append = async (seal: string): Promise<void> => {
    const appending = to.append(tenant, after, { texts, seal });
    [after, texts] = [{ seq: after.seq + texts.length, seal }, []];
    if ((await appending) !== 'appended') throw otherHistory(tenant);
  };
  pages: for await (const page of readStored(from, tenant, after.seq + 1)) {
    const appends: Promise<void>[] = [];
    for (const { seq, text, seal } of page) {
      const next = after.seq + texts.length + 1;
      if (next < seq) {
        await Promise.all(appends);
        if ((await firstOf()) > first) throw new Archived(next);
        if (sealed < seq) sealed = await firstSealed(source, tenant, seq);
        if (sealed === 0) break pages;
        texts.push(GONE);
        await append(GONE_SEAL);
        after = await skip(to, tenant, after, seq - 1, job);
      }
      texts.push(text || GONE);
      if (seal === undefined) continue;
      // SQLite keeps waiting appends in order, and syncs them once.
      if (to instanceof SqliteStore) appends.push(append(seal));
      else await append(seal);
    }
    await Promise.all(appends);
    job.progress?.(Math.min(after.seq, head), head);
    job.signal?.throwIfAborted();
    if (after.seq >= head) break;
  }
  if (start > 0 && after.seq >= start) await to.trim(tenant, start);
}

/** Appends what `to` lacks, up to the ends that the streams have now. So it goes on where an earlier copy stopped. */
export async function copyLog(source: Source, to: Store, { signal, progress }: Job): Promise<void> {
  const tails = await sharedTails(source.store, to);
  const heads = await source.store.heads();
  const total = [...heads.values()].reduce((sum, head) => sum + head, 0);
  let done = 0;
  for (const [tenant, head] of heads) {
    const job = { signal, progress: (seq: number) => progress?.(done + seq, total) };
    await copyStream(source, to, tenant, tails.get(tenant) ?? { seq: 0 }, head, job);
    done += head;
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
