import { sizeOf, statusOfError, unless } from '@permit/client';
import { type Call, type CallView, effectClass, isRecord, type Outcome } from '@permit/contracts';
import { promptAnswers, send } from './before.ts';
import { planOf, unlistedCall, unlistedId } from './plan.ts';
import { type HookEvent, type HookSetting, readToolUse } from './protocol.ts';

const APPROVED = 'approved-at-claude-code-prompt';
const MAX_ROUNDS = 10;
const WITHHELD = 'Permit Ledger withheld this result: it is larger than the card has left. Ask for less.';

function outcomeOf({ fields }: HookEvent, { effect = '', quantities }: CallView): Outcome {
  const { tool_response: response, is_interrupt } = fields;
  const kind = effectClass(effect);
  const interrupted = is_interrupt === true || (isRecord(response) && response.interrupted === true);
  const failed = fields.hook_event_name === 'PostToolUseFailure';
  if (failed && kind === 'read') return { status: 'errored', usage: { bytes: 0 } };
  if (interrupted && kind !== 'read') return { status: 'unknown' };
  if (failed) return { status: statusOfError(undefined, effect) };
  if (kind !== 'read' && kind !== 'network') return { status: 'succeeded' };
  const text = isRecord(response) && isRecord(response.file) ? response.file.content : undefined;
  // Where the response is not the file's text, what was measured on disk is the better figure.
  const bytes = typeof text === 'string' ? sizeOf(text) : (quantities.bytes ?? sizeOf(response));
  return { status: 'succeeded', usage: { bytes } };
}

/** Whether this use was put to the host's prompt, and not let by on an approval that was given in the ledger. */
const wasAsked = ({ review, decision }: CallView): boolean =>
  review !== undefined && (decision !== 'allow' || review.note === APPROVED);

/**
 * The tool ran, so the person said yes. That is recorded as an approval, and used at once with every gate checked
 * again. The action is sent anew first, since its review may have lapsed, or been used by a twin. Gives the call to
 * report on, if the ledger allowed one.
 */
async function approve(setting: HookSetting, asked: CallView, call: Call): Promise<string | undefined> {
  for (let round = 1; round <= MAX_ROUNDS; round++) {
    const again = { ...call, id: `${call.id}.${round}` };
    const first = await send(setting, again);
    if (first.decision === 'allow' || first.reason === 'duplicate_call') return first.call;
    if (first.decision === 'deny') return undefined;
    const approver = setting.approver ?? (first.prompt && setting.permit);
    if (first.digest !== asked.digest || !approver || !promptAnswers(setting, first)) {
      await setting.permit.withdraw(first.call);
      return undefined;
    }
    await approver.approve(first.call, { digest: asked.digest, note: APPROVED }).catch(unless('conflict'));
    const second = await send(setting, again);
    if (second.decision === 'allow') return second.call;
    await setting.permit.withdraw(second.call);
  }
  return undefined;
}

/** Records how a use of a tool ended. */
export async function afterTool(setting: HookSetting, event: HookEvent): Promise<object | undefined> {
  const { permit, subject } = setting;
  const use = readToolUse(subject, event);
  const find = (id: string): Promise<CallView | undefined> => permit.getCall(id).catch(unless('not_found'));
  const [main, extra] = await Promise.all([find(use.id), find(unlistedId(use))]);

  let deliver = true;
  for (const call of [extra && main?.state === 'denied' ? undefined : main, extra]) {
    if (!call) continue;
    let allowed = call.decision === 'allow' ? call.id : undefined;
    // That the tool ran shows a person's yes only where the host's prompt was asked, and is enforced.
    const wasPrompted =
      !event.unattended && (call.review ? promptAnswers(setting, { ...call, ...call.review }) : call === extra);
    if (wasPrompted && wasAsked(call)) {
      const plan = await planOf(setting, use, main);
      allowed = await approve(setting, call, call === main ? plan.call : unlistedCall(use, plan));
    }
    const outcome = outcomeOf(event, call);
    // The ledger flags the report of a call that it never allowed, which is the truth about it.
    const receipt = allowed === undefined && wasPrompted ? APPROVED : undefined;
    const answer = await permit.report(allowed ?? call.id, { ...outcome, receipt }).catch(unless('conflict'));
    deliver &&= answer?.deliver ?? true;
  }
  return deliver ? undefined : setting.host.withhold(event.fields, WITHHELD);
}
