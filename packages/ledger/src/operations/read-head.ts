import { type Head, HeadQuery, type KeyKind, read, timeOf } from '@permit/contracts';
import type { Context } from '../context.ts';
import { waitMs } from '../views/paging.ts';
import { isFrozen } from '../views/tenant.ts';

const WATCHERS: KeyKind[] = ['approver', 'auditor', 'issuer'];

/** Tells that something was recorded, and not what. So it also serves those who may not read events. */
export async function readHead(context: Context, query: unknown, signal?: AbortSignal): Promise<Head> {
  const { after, wait } = await context.transact(WATCHERS, () => read(HeadQuery, query));
  const look = (): Promise<Head> =>
    context.transact(WATCHERS, ({ head, view, now_ms }) => ({
      seq: head.seq,
      frozen: isFrozen(view),
      now: timeOf(now_ms),
    }));
  return context.poll(waitMs(wait), look, ({ seq }) => seq !== after, signal);
}
