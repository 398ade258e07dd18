import { durationMs, type EventBody, type Facts, longestRunMs, PERIODS, timeOf } from '@permit/contracts';
import { type CallRow, isDue, toolOf, type View } from './state.ts';

export function timeoutMs(view: View, facts: Facts): number {
  const timeout = toolOf(view, facts)?.timeout;
  return timeout === undefined ? PERIODS.tool_timeout_ms : durationMs(timeout);
}

/** After this, the request can no longer be on its way. */
export const deadlineMs = (view: View, call: Pick<CallRow, 'verdict' | 'facts' | 'extended_ms'>): number =>
  call.extended_ms ?? Date.parse(call.verdict.run_by as string) + timeoutMs(view, call.facts);

/** Gives a running call two more timeouts from now, within its overall bound. One that is past its deadline stays so. */
export function decideExtension(view: View, call: CallRow, now_ms: number): EventBody[] {
  if (call.state !== 'started' || isDue(call, now_ms)) return [];
  const timeout_ms = timeoutMs(view, call.facts);
  const until_ms = Math.min(
    now_ms + 2 * timeout_ms,
    Date.parse(call.verdict.run_by as string) + longestRunMs(timeout_ms),
  );
  return until_ms > deadlineMs(view, call) ? [{ type: 'call.extended', call: call.id, until: timeOf(until_ms) }] : [];
}
