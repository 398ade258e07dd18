import { Retention, read } from '@permit/contracts';
import type { Context } from '../context.ts';
import { retentionOf, sweepVault } from '../erasure/retention.ts';

export const getRetention = (context: Context): Promise<Retention> =>
  context.transact(['auditor'], ({ view }) => ({ period: retentionOf(view) }));

/** It applies at once, also to what the vault already holds. */
export async function setRetention(context: Context, input: unknown): Promise<Retention & { erased: number }> {
  const retention = await context.transact(['admin'], (tx, { actor }) => {
    const { period } = read(Retention, input);
    if (period !== retentionOf(tx.view)) tx.record(actor, { type: 'retention.set', period });
    return { period };
  });
  return { ...retention, erased: await sweepVault(context.ledger, context.credential.tenant) };
}
