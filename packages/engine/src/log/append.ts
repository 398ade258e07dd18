import type { Append } from '@permit/store';
import type { NodeParts } from '../parts.ts';
import { Archived } from './summaries.ts';

const RETRY_WAITS_MS = [5, 25, 100, 400, 1000];
const GIVE_UP_MS = 5000;

/**
 * Appends, and tells whether this batch is the one that landed. An append that failed may still have landed, so the
 * same batch is sent until the store says which. If it never says, nobody is answered, and whatever did land is
 * found by the next append's conflict. `failed` is a try that was already made.
 */
export async function appendSurely(
  { store, runtime }: NodeParts,
  { tenant, after, batch }: Append,
  failed?: { error: unknown; started_ms: number },
): Promise<boolean> {
  const started = failed?.started_ms ?? performance.now();
  for (let failures = 0; ; failures++) {
    try {
      if (failures === 0 && failed) throw failed.error;
      if ((await store.append(tenant, after, batch)) === 'appended') return true;
      if (failures === 0) return false;
      const [last] = await store.read(tenant, after.seq + batch.texts.length, 1);
      if (last && last.seq > after.seq + batch.texts.length) throw new Archived(after.seq + 1);
      return last?.seal === batch.seal;
    } catch (error) {
      const wait = RETRY_WAITS_MS[failures];
      if (wait === undefined || performance.now() - started > GIVE_UP_MS) throw error;
      await runtime.sleep(wait);
    }
  }
}
