import type { Answer, Call, Reason } from '@permit/contracts';
import { isBuiltIn, SESSION_TOOLS } from './catalog.ts';
import { type Plan, planOf, unlistedCall } from './plan.ts';
import { type HookEvent, type HookOutput, type HookSetting, readToolUse, type ToolUse } from './protocol.ts';

const RUN_OUT: Reason[] = ['no_card', 'card_expired', 'policy_stale', 'limit_exceeded'];
/** With these, someone has said no to what is unlisted. Any other refusal only shows that no card speaks of it. */
const FORBIDDEN: Reason[] = ['card_not_allowed', 'ledger_frozen', 'limit_exceeded', 'approval_rejected'];
const ADD_TOOLS = 'A person adds the built-in tools with `permit catalog claude-code | permit apply -`.';

export async function send({ permit: { executor } }: HookSetting, call: Call): Promise<Answer> {
  return executor.send((await executor.prepare(call)).call);
}

/** The subject is in good standing, and no card has anything to say of this tool. */
function isUnspoken({ tool: name }: ToolUse, { tool }: Plan, { reason }: Answer): boolean {
  if (reason !== 'tool_not_allowed' && reason !== 'tool_unknown') return false;
  return SESSION_TOOLS.includes(name) || !(tool || isBuiltIn(name));
}

function refusal({ renewal }: HookSetting, use: ToolUse, { tool, advice }: Plan, answer: Answer): string {
  const { reason, message, resets_at, card } = answer;
  const lacking = !tool && isBuiltIn(use.tool);
  const next = [
    lacking && card !== undefined && ADD_TOOLS,
    (lacking || (RUN_OUT.includes(reason) && !resets_at)) && renewal(card),
    reason === 'scope_mismatch' && advice,
  ];
  return [`Permit Ledger refused this (${reason}).`, message, ...next].filter(Boolean).join(' ');
}

/** Decides a use of a tool. An allow has no decision in it, which leaves the host's own prompt in force. */
export async function beforeTool(setting: HookSetting, event: HookEvent): Promise<HookOutput | undefined> {
  const use = readToolUse(setting.subject, event);
  const plan = await planOf(setting, use);
  const output = (permissionDecision?: 'deny' | 'ask', permissionDecisionReason?: string): HookOutput => ({
    hookSpecificOutput: {
      hookEventName: event.name,
      permissionDecision,
      permissionDecisionReason,
      updatedInput: permissionDecision === 'deny' ? undefined : plan.input,
    },
  });

  const answer = await send(setting, plan.call);
  const unspoken = isUnspoken(use, plan, answer);
  if (answer.decision === 'deny' && !unspoken) return output('deny', refusal(setting, use, plan, answer));
  const extra =
    unspoken || plan.unlisted.length > 0 ? await send(setting, unlistedCall(use, setting.subject, plan)) : undefined;
  const deny = async (reason: string): Promise<HookOutput> => {
    if (answer.decision === 'allow') await setting.permit.report(answer.call, { status: 'failed' });
    return output('deny', reason);
  };
  if (extra && FORBIDDEN.includes(extra.reason)) return deny(refusal(setting, use, plan, extra));

  const causes = [
    ...(answer.decision === 'review' ? [`card ${answer.card} does not allow this without a person`] : []),
    ...(extra && extra.decision !== 'allow' ? [`no card covers ${plan.unlisted.join(', ') || use.tool}`] : []),
  ].join(', and ');
  if (!causes) return plan.input && output();
  if (!event.unattended) return output('ask', `Permit Ledger asks you, because ${causes}.`);
  const waiting = [answer, extra].flatMap((one) => (one?.decision === 'review' ? `permit approve ${one.call}` : []));
  const next = waiting.length > 0 ? `Try it again once a person has run: ${waiting.join(' && ')}` : 'Do without it.';
  return deny(`Permit Ledger held this, because ${causes}, and this session shows no prompts. ${next}`);
}
