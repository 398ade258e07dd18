import { durationMs, type Facts, PERIODS } from '@permit/contracts';
import { type CallRow, toolOf, type View } from './state.ts';

export function timeoutMs(view: View, facts: Facts): number {
  const timeout = toolOf(view, facts)?.timeout;
  return timeout === undefined ? PERIODS.tool_timeout_ms : durationMs(timeout);
}

/** After this, the request can no longer be on its way. */
export const deadlineMs = (view: View, { verdict, facts }: Pick<CallRow, 'verdict' | 'facts'>): number =>
  Date.parse(verdict.run_by as string) + timeoutMs(view, facts);
