import type { Attempt, Refused } from './attempt.ts';

export function identityGate({ view, facts, by }: Attempt): Refused | undefined {
  if (facts.subject === undefined) return { reason: 'identity_unknown' };
  if (by.startsWith('key:')) {
    const row = view.get('keys', by.slice('key:'.length));
    if (row?.state !== 'live') return { reason: 'identity_unknown' };
    if (row.key.kind === 'agent' && row.key.subject !== facts.subject) return { reason: 'identity_unknown' };
  }
  return view.get('meta', 'tenant')?.frozen ? { reason: 'ledger_frozen' } : undefined;
}
