import type { Stamp } from '@permit/contracts';
import type { CallRow, State } from './state.ts';

/** A call that is sent again without end must not grow its row without end. The log has the rest. */
export const MAX_RELATED = 64;

export const kept = <T>(list: T[] | undefined, item: T): T[] =>
  list ? [...list.slice(0, MAX_RELATED - 1), item] : [item];

export function update(state: State, call: CallRow, seq: number, changes: Partial<CallRow> = {}): void {
  state.set('calls', call.id, { ...call, ...changes, related: kept(call.related, seq) });
}

export function notify(state: State, call: string, kind: 'review' | 'unknown', { seq, at }: Stamp): void {
  state.set('notices', String(seq), { notice: seq, call, kind, at, tries: 0, due_ms: Date.parse(at) });
}
