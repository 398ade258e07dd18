import { type EventBody, type ProbeResult, timeOf } from '@permit/contracts';
import { deadlineMs } from './deadlines.ts';
import { decideEvidence } from './decide-evidence.ts';
import { must, type View } from './state.ts';

/** With the waits below, about a day of asking. */
const MAX_PROBES = 36;

/** One second, doubling up to an hour. */
export const backoffMs = (tries: number): number => Math.min(1000 * 2 ** tries, 3_600_000);

export interface Probe {
  call: string;
  /** When the question was sent. */
  asked_ms: number;
  answer: ProbeResult | 'succeeded' | 'failed';
  receipt?: string;
}

export function decideProbe(view: View, { call: id, asked_ms, answer, receipt }: Probe, now_ms: number): EventBody[] {
  const call = must(view, 'calls', id);
  const deadline_ms = deadlineMs(view, call);
  if (answer === 'succeeded' || answer === 'failed') {
    return [decideEvidence(view, { call: id, source: 'probe', status: answer, receipt }, now_ms)];
  }
  const probe = view.get('probes', id);
  if (call.state !== 'unknown' || !probe) return [];
  if (answer === 'absent' && asked_ms >= deadline_ms) {
    return [decideEvidence(view, { call: id, source: 'probe', status: 'failed' }, now_ms)];
  }
  // Another reconciler has recorded this round.
  if (probe.due_ms === undefined || probe.due_ms > now_ms) return [];
  const next_ms = Math.min(now_ms + backoffMs(probe.count), asked_ms < deadline_ms ? deadline_ms : Infinity);
  const again = probe.count + 1 < MAX_PROBES || asked_ms < deadline_ms;
  return [{ type: 'call.probed', call: id, result: answer, ...(again && { next_at: timeOf(next_ms) }) }];
}
