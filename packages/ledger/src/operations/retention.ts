import type { Retention } from '@permit/contracts';
import { logTime } from '@permit/core';
import type { Context } from '../context.ts';
import { retentionOf, sweepVault } from '../erasure/retention.ts';

/** A person has asked for this sweep, so the clock is believed even if the ledger has been idle for a week. */
const IDLE_MS = 7 * 86_400_000;

export const getRetention = (context: Context): Promise<Retention> =>
  context.transactIfKnown(({ view }) => ({ period: retentionOf(view) }));

/** It applies at once, also to what the vault already holds. */
export async function setRetention(context: Context, { period }: Retention): Promise<Retention & { erased: number }> {
  const earlier_ms = await context.transactIfKnown((tx, { actor }) => {
    const logged_ms = logTime(tx.view);
    if (period !== retentionOf(tx.view)) tx.record(actor, { type: 'retention.set', period });
    return logged_ms;
  });
  const erased = await sweepVault(context.ledger, context.credential.tenant, { earlier_ms, near_ms: IDLE_MS });
  return { period, erased };
}
