import { type CallState, type CallView, everyItem, LIMITS } from '@permit/contracts';
import { promptAnswers } from './before.ts';
import { agentPrefix, type HookEvent, type HookSetting, sessionPrefix } from './protocol.ts';

/** Closes the calls that this agent left open. Subagents may outlive a turn, and end with the session. */
export async function closeOpenCalls(setting: HookSetting, event: HookEvent): Promise<undefined> {
  const { permit, subject, host } = setting;
  const prefix = (event.kind === 'end' ? sessionPrefix : agentPrefix)(subject, event);
  const close = async (state: CallState, end: (call: CallView) => unknown): Promise<void> => {
    const calls: CallView[] = [];
    for await (const call of everyItem((after) => permit.calls({ subject, state, after, limit: LIMITS.list }))) {
      if (call.id.startsWith(prefix)) calls.push(call);
    }
    await Promise.all(calls.map(end));
  };
  // A declined prompt and a cancelled tool look alike from here, so the call keeps its charge.
  await close('started', ({ id }) => permit.report(id, { status: 'errored', receipt: `no-outcome-from-${host.name}` }));
  // For a review that no prompt was shown for, the agent stops so that a person can approve in the ledger.
  if (event.unattended) return;
  await close('review', (call) => promptAnswers(setting, { ...call, ...call.review }) && permit.withdraw(call.id));
}
