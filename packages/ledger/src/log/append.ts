import { sealOf, signCheckpoint } from '@permit/audit';
import type { Batch, Store, Tail } from '@permit/store';
import type { Runtime } from '../runtime.ts';
import type { NodeParts } from '../tenant.ts';
import type { Position } from './reader.ts';
import type { PendingBatch } from './transaction.ts';

const RETRY_WAITS_MS = [5, 25, 100, 400, 1000];
const GIVE_UP_MS = 5000;

/**
 * Appends, and tells whether this batch is the one that landed. An append that failed may still have landed, so the
 * same batch is sent until the store says which. If it never says, nobody is answered, and whatever did land is
 * found by the next append's conflict.
 */
export async function appendSurely(
  store: Store,
  tenant: string,
  after: Tail,
  batch: Batch,
  runtime: Runtime,
): Promise<boolean> {
  const started = performance.now();
  for (let failures = 0; ; failures++) {
    try {
      if ((await store.append(tenant, after, batch)) === 'appended') return true;
      if (failures === 0) return false;
      const [last] = await store.read(tenant, after.seq + batch.texts.length, 1);
      return last?.seal === batch.seal;
    } catch (error) {
      const wait = RETRY_WAITS_MS[failures];
      if (wait === undefined || performance.now() - started > GIVE_UP_MS) throw error;
      await runtime.sleep(wait);
    }
  }
}

/** Signs a batch and appends it. Gives the new end of the log, or nothing if another node appended first. */
export async function appendBatch(
  { store, keyring, runtime }: NodeParts,
  after: Tail,
  { tenant, texts, head }: Pick<PendingBatch, 'tenant' | 'texts' | 'head'>,
): Promise<Position | undefined> {
  const { signer } = keyring;
  const seal = sealOf(signCheckpoint({ tenant, ...head }, signer), runtime.randomId(), keyring.voucherFor(signer.id));
  return (await appendSurely(store, tenant, after, { texts, seal }, runtime)) ? { ...head, seal } : undefined;
}
