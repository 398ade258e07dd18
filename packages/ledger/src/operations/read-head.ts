import { type Head, type HeadQuery, timeOf } from '@permit/contracts';
import type { z } from 'zod';
import type { Context } from '../context.ts';
import { waitMs } from '../views/paging.ts';
import { isFrozen } from '../views/tenant.ts';

/** Tells that something was recorded, and not what. So it also serves those who may not read events. */
export function readHead(context: Context, { after, wait }: z.output<typeof HeadQuery>): Promise<Head> {
  const look = (): Promise<Head> =>
    context.transact(({ head, view, now_ms }) => ({
      seq: head.seq,
      frozen: isFrozen(view),
      now: timeOf(now_ms),
    }));
  return context.poll(waitMs(wait), look, ({ seq }) => seq !== after);
}
