import {
  type Answer,
  type CallDecided,
  type Facts,
  invalid,
  isTarget,
  type ParsedCall,
  Problem,
  readTraceparent,
  type Tool,
  traceIdOf,
} from '@permit/contracts';
import {
  catalogEntry,
  decideCall,
  findCall,
  messageFor,
  subjectsBehind,
  timeoutMs,
  toQuantities,
  type View,
} from '@permit/core';
import { payloadId, type Transaction } from '@permit/engine';
import { type Gathered, gather, withRequested } from '@permit/policy';
import { type Access, holds, senderOf } from '../access.ts';
import type { Context } from '../context.ts';
import { OWNER_TIMEOUT_MS, type OwnerQuestion } from '../destinations/owners.ts';
import { outsideOf } from '../views/outside.ts';

export interface Decided {
  answer: Answer;
  gathered: Gathered;
  tool?: Tool;
  traceparent?: string;
  timeout_ms: number;
}

/** Any other field is a trusted executor's word about what a call does, or about where it belongs. */
const AGENT_FIELDS = ['id', 'subject', 'tool', 'version', 'args', 'task', 'card', 'cwd', 'attempt', 'traceparent'];

/** An agent speaks only for itself, and only in arguments. Everything else comes from its key and the catalog. */
export function readCall(call: ParsedCall, access: Access): ParsedCall {
  const at = call.tool.indexOf('@');
  if (at !== -1) {
    const version = call.tool.slice(at + 1);
    if ((call.version ?? version) !== version) throw invalid('differs from the version in tool', 'version');
    Object.assign(call, { tool: call.tool.slice(0, at), version });
  }
  if (holds(access, 'executor')) return call;
  if ((call.subject ?? access.subject) !== access.subject) {
    throw new Problem('forbidden', `This credential speaks only for ${access.subject}.`, ['subject']);
  }
  const [other] =
    Object.entries(call).find(([field, value]) => value !== undefined && !AGENT_FIELDS.includes(field)) ?? [];
  if (other)
    throw new Problem('forbidden', 'An agent may not describe its own call. Send tool and args only.', [other]);
  return { ...call, subject: access.subject };
}

function answerOf(view: View, event: CallDecided, sent: ParsedCall, seq: number, detail?: string): Answer {
  const { decision, reason, call, card, run_by, observed, remaining, resets_at, blocked_by, guardrail } = event;
  const said = guardrail === undefined ? detail : view.get('guardrails', guardrail)?.guardrail.description;
  // Other content under a known id learns nothing of the call that has it.
  const state =
    reason === 'id_reused' || reason === 'approval_mismatch' ? 'denied' : (findCall(view, call)?.state ?? 'denied');
  const answer: Answer = { decision, reason, message: messageFor(event, state, said), call, state, seq };
  if (card ?? event.refused_by) answer.card = card ?? event.refused_by;
  if (guardrail) answer.guardrail = guardrail;
  const outside = outsideOf(view, event, sent);
  if (outside) answer.outside = outside;
  if (event.prompt) answer.prompt = true;
  if (event.approvers) answer.names_approvers = true;
  if (run_by) answer.run_by = run_by;
  if (decision === 'review') answer.digest = event.facts.digest;
  if (observed) answer.observed = observed;
  if (remaining) answer.remaining = toQuantities(remaining);
  if (resets_at) answer.resets_at = resets_at;
  if (blocked_by) answer.blocked_by = blocked_by;
  return answer;
}

function ownerQuestion(view: View, tenant: string, facts: Facts): OwnerQuestion {
  const objects = facts.items.filter(({ kind }) => kind === 'object').map(({ value }) => value);
  const urlOf = (object: string): string | undefined => view.get('objects', object.slice(0, object.indexOf(':')))?.url;
  const timeout_ms = Math.min(timeoutMs(view, facts), OWNER_TIMEOUT_MS);
  return { tenant, facts, objects: new Map(objects.map((object) => [object, urlOf(object)])), timeout_ms };
}

/** What an approver is shown. */
function payloadOf(
  { subject, task, tool, version, operation, resource, cwd, usage }: ParsedCall,
  { args }: Gathered,
): string {
  return JSON.stringify({ subject, task, tool, version, operation, resource, cwd, args, usage });
}

/** With `run`, the ledger is to run the tool itself. */
export async function decide(context: Context, input: ParsedCall, run = false): Promise<Decided> {
  const { parts } = context.ledger;
  const { sent_at } = context.options;
  const traceparent = readTraceparent(input.traceparent) ?? readTraceparent(context.options.traceparent);
  let call: ParsedCall | undefined;
  let gathered: Gathered | undefined;
  /** What the vault has of the task's request. It is read for each call, since it may have been erased. */
  let stored: { request: string; text?: string } | undefined;

  const attempt = (tx: Transaction, access: Access): Decided | OwnerQuestion | { request: string } => {
    const { view, now_ms } = tx;
    call ??= readCall(input, access);
    call.id ??= parts.runtime.randomId();
    const { tool, definition } = catalogEntry(view, call.tool);
    const request = call.task === undefined ? undefined : view.get('tasks', call.task)?.task.request;
    if (!gathered || gathered.facts.definition !== definition) {
      gathered = gather(call, { secrets: tx.secrets, tool, definition, folder: parts.folder, run });
      if (sent_at !== undefined) gathered.facts.sent_at = sent_at;
      if (traceparent !== undefined) gathered.facts.trace = traceIdOf(traceparent);
    }
    const { facts } = gathered;
    if (request !== undefined && facts.items.some(isTarget)) {
      if (stored?.request !== request) return { request };
      const { text } = stored;
      if (text !== undefined) facts.items = withRequested(facts.items, text.slice(text.indexOf('\n') + 1), tx.secrets);
    }
    if (facts.task !== undefined && !holds(access, 'executor')) facts.by_agent = true;
    const above = facts.subject === undefined ? [] : subjectsBehind(view, facts.subject, facts.task, now_ms).slice(1);
    facts.actions_above = above.length > 0 ? above.map(gathered.actionAs) : undefined;
    const by = senderOf(access);
    const { lapses, decided, needs_owner } = decideCall({ view, facts, by, now_ms }, call.id);
    if (needs_owner) return ownerQuestion(view, access.tenant, facts);

    tx.recordAll('system', lapses);
    const seq = tx.record(by, decided);
    tx.keep(gathered.texts);
    if (decided.decision === 'review' || call.effects) tx.keep([[payloadId(facts.digest), payloadOf(call, gathered)]]);
    return {
      answer: answerOf(view, decided, call, seq, gathered.detail),
      gathered,
      tool,
      traceparent,
      timeout_ms: timeoutMs(view, facts),
    };
  };

  // It goes round again only with what it lacked, which it lacks afresh only if the tool or the task has changed meanwhile.
  for (;;) {
    const result = await context.transact(attempt);
    if ('answer' in result) {
      const { decision, reason, guardrail } = result.answer;
      const tally = context.ledger.tallyOf(context.credential.tenant);
      tally.decisions[reason]++;
      if (guardrail !== undefined && decision !== 'allow') tally.guardrails[decision]++;
      return result;
    }
    if ('request' in result)
      stored = { ...result, text: (await context.tenant.vault.get([result.request])).get(result.request) };
    else
      result.facts.owner = await parts.askOwners(parts, { ...result, traceparent }).catch(() => 'unverified' as const);
  }
}
