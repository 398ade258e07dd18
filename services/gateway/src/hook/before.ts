import type { Answer, Call, Reason } from '@permit/contracts';
import { builtIn, isOptional } from './catalog.ts';
import type { Reply } from './host.ts';
import { type Plan, planOf, unlistedCall } from './plan.ts';
import { type HookEvent, type HookSetting, readToolUse, type ToolUse } from './protocol.ts';

const RUN_OUT: Reason[] = ['no_card', 'card_expired', 'policy_stale', 'limit_exceeded'];
/** With these, someone has said no to what is unlisted. Any other refusal only shows that no card speaks of it. */
const FORBIDDEN: Reason[] = [
  'card_not_allowed',
  'guardrail_denied',
  'ledger_frozen',
  'limit_exceeded',
  'approval_rejected',
];

/** The ids that the cards of `permit init` had in release 0.1, before a card could speak of the prompt. */
const EARLY_INIT_CARD = /^init-[\da-f]{6}-/;

export async function send({ permit: { executor } }: HookSetting, call: Call): Promise<Answer> {
  return executor.send((await executor.prepare(call)).call);
}

/** Whether a yes at the host's prompt settles this review. */
export const promptAnswers = (
  { approver }: HookSetting,
  { names_approvers, prompt, card = '', guardrail }: Pick<Answer, 'names_approvers' | 'prompt' | 'card' | 'guardrail'>,
): boolean => !names_approvers && (prompt || approver !== undefined || (EARLY_INIT_CARD.test(card) && !guardrail));

/** The subject is in good standing, and no card has anything to say of this tool. */
function isUnspoken({ tool: name }: ToolUse, { tool }: Plan, { reason }: Answer): boolean {
  if (reason !== 'tool_not_allowed' && reason !== 'tool_unknown') return false;
  return isOptional(name) || !(tool || builtIn(name));
}

function refusal({ renewal, host }: HookSetting, use: ToolUse, { tool, advice }: Plan, answer: Answer): string {
  const { reason, message, resets_at, card, guardrail, outside } = answer;
  const lacking = !tool && builtIn(use.tool) !== undefined;
  const next = [
    lacking &&
      card !== undefined &&
      `A person adds the built-in tools with \`permit catalog ${host.name} | permit apply -\`.`,
    (lacking || (RUN_OUT.includes(reason) && !resets_at && !guardrail)) && renewal(answer),
    reason === 'scope_mismatch' && advice,
  ];
  const cause = outside && !message.includes(outside) && `${outside}.`;
  return [`Permit Ledger refused this (${reason}).`, cause, message, ...next].filter(Boolean).join(' ');
}

function whyAsked({ guardrail, outside, card }: Answer): string {
  if (guardrail) return `the guardrail ${guardrail} wants a person to look`;
  return outside ?? `card ${card} does not allow this without a person`;
}

async function judge(setting: HookSetting, event: HookEvent): Promise<Reply> {
  const use = readToolUse(setting.subject, event);
  const plan = await planOf(setting, use);
  const answer = await send(setting, plan.call);
  const unspoken = isUnspoken(use, plan, answer);
  if (answer.decision === 'deny' && !unspoken) return { decision: 'deny', reason: refusal(setting, use, plan, answer) };
  const extra = unspoken || plan.unlisted.length > 0 ? await send(setting, unlistedCall(use, plan)) : undefined;
  const deny = async (reason: string): Promise<Reply> => {
    if (answer.decision === 'allow') await setting.permit.report(answer.call, { status: 'failed' });
    return { decision: 'deny', reason };
  };
  if (extra && FORBIDDEN.includes(extra.reason)) return deny(refusal(setting, use, plan, extra));

  const causes = [
    ...(answer.decision === 'review' ? [whyAsked(answer)] : []),
    ...(extra && extra.decision !== 'allow' ? [`no card covers ${plan.unlisted.join(', ') || use.tool}`] : []),
  ].join(', and ');
  if (!causes) {
    // For a question or a plan, the host's prompt is the tool itself. And a plan is made without changing anything.
    const skipsPrompt =
      setting.allows &&
      !answer.observed &&
      plan.tool?.effect !== 'session.draft' &&
      event.fields.permission_mode !== 'plan';
    return { decision: skipsPrompt ? 'allow' : undefined, input: plan.input, notice: plan.notice };
  }
  const waiting = [answer, extra].filter((one) => one?.decision === 'review') as Answer[];
  if (!event.unattended && waiting.every((one) => promptAnswers(setting, one))) {
    return {
      decision: 'ask',
      reason: `Permit Ledger asks you, because ${causes}.`,
      input: plan.input,
      notice: plan.notice,
    };
  }
  const why = event.unattended ? 'this session shows no prompts' : 'the prompt here may not answer for it';
  const approvals = waiting.map(({ call }) => setting.approval(call)).join(' && ');
  const next = approvals ? `Try it again, unchanged, once a person has run: ${approvals}` : 'Do without it.';
  return deny(`Permit Ledger held this, because ${causes}, and ${why}. ${next}`);
}

/** Decides a use of a tool. */
export const beforeTool = async (setting: HookSetting, event: HookEvent): Promise<object | undefined> =>
  setting.host.answer(await judge(setting, event));
