import { type CallState, everyItem, LIMITS } from '@permit/contracts';
import { agentPrefix, type HookEvent, type HookSetting, sessionPrefix } from './protocol.ts';

/** A declined prompt and a cancelled tool look alike from here, so the call keeps its charge. */
const NO_OUTCOME = { status: 'errored', receipt: 'no-outcome-from-claude-code' } as const;

/** Closes the calls that this agent left open. Subagents may outlive a turn, and end with the session. */
export async function closeOpenCalls({ permit, subject }: HookSetting, event: HookEvent): Promise<undefined> {
  const prefix = (event.name === 'SessionEnd' ? sessionPrefix : agentPrefix)(subject, event);
  const close = async (state: CallState, end: (call: string) => Promise<unknown>): Promise<void> => {
    const ids: string[] = [];
    for await (const { id } of everyItem((after) => permit.calls({ subject, state, after, limit: LIMITS.list }))) {
      if (id.startsWith(prefix)) ids.push(id);
    }
    await Promise.all(ids.map(end));
  };
  await close('started', (call) => permit.report(call, NO_OUTCOME));
  // With no prompts, the agent stops so that a person can approve in the ledger.
  if (!event.unattended) await close('review', (call) => permit.withdraw(call));
}
