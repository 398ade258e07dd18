import { keyBehind, keyState } from '../keys.ts';
import type { Attempt, Refused } from './attempt.ts';

export function identityGate({ view, facts, by, now_ms }: Attempt): Refused | undefined {
  if (facts.subject === undefined) return { reason: 'identity_unknown' };
  if (by.startsWith('key:')) {
    const row = keyBehind(view, by);
    if (!row || keyState(view, row, now_ms) !== 'live') return { reason: 'identity_unknown' };
    if (row.key.kind === 'agent' && row.key.subject !== facts.subject) return { reason: 'identity_unknown' };
  }
  return view.get('meta', 'tenant')?.frozen ? { reason: 'ledger_frozen' } : undefined;
}
