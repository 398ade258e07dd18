import type { Retention } from '@permit/contracts';
import type { Context } from '../context.ts';
import { retentionOf, sweepVault } from '../erasure/retention.ts';

export const getRetention = (context: Context): Promise<Retention> =>
  context.transact(({ view }) => ({ period: retentionOf(view) }));

/** It applies at once, also to what the vault already holds. */
export async function setRetention(context: Context, { period }: Retention): Promise<Retention & { erased: number }> {
  await context.transact((tx, { actor }) => {
    if (period !== retentionOf(tx.view)) tx.record(actor, { type: 'retention.set', period });
  });
  return { period, erased: await sweepVault(context.ledger, context.credential.tenant) };
}
