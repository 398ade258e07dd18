import type { CallState, CallView } from '@permit/contracts';
import { computed } from '@preact/signals';
import { useMemo } from 'preact/hooks';
import { api } from './api.ts';
import { clock } from './head.ts';
import type { Source } from './steady.ts';

const UNDER_WAY: CallState[] = ['review', 'approved', 'started', 'unknown'];

export const CALLS: Source<CallView> = {
  name: 'call',
  read: (id, options) => api.getCall(id, {}, options),
  mayChange: ({ state }) => UNDER_WAY.includes(state),
};

export const isWaiting = ({ state }: CallView): boolean => state === 'review' || state === 'approved';

/** A review or an approval is over once its time is up, which the server may not have said yet. */
export function useLapsing(call: CallView): CallView {
  const due_ms = isWaiting(call) && call.due_at ? Date.parse(call.due_at) : Infinity;
  const lapsed = useMemo(() => computed(() => clock.value >= due_ms), [due_ms]).value;
  return lapsed ? { ...call, state: 'expired', reason: 'approval_expired' } : call;
}
