import {
  invalid,
  isFetch,
  isTarget,
  LIMITS,
  type Outcome,
  type ParsedCall,
  Problem,
  type RunAnswer,
  type Tool,
} from '@permit/contracts';
import { isRead, showTarget } from '@permit/core';
import type { Gathered } from '@permit/policy';
import { fillTemplate } from '@permit/policy';
import type { Context } from '../context.ts';
import { askForReceipt } from '../destinations/receipts.ts';
import { askDestination, type DestinationReply, isSuccess, NOT_ASCII } from '../destinations/request.ts';
import { resultOf } from '../destinations/result.ts';
import { type Decided, decide } from './call.ts';
import { recordEvidence } from './evidence.ts';

const MAX_TARGET_BYTES = 3000;

function targetsOf({ facts, texts }: Gathered): string[] | undefined {
  const clear = new Map(texts);
  const targets = facts.items
    .filter(isTarget)
    .map((fact) => (fact.kind === 'email' && clear.get(fact.rest ?? '')) || showTarget(fact));
  return Buffer.byteLength(JSON.stringify(targets)) > MAX_TARGET_BYTES ? undefined : targets;
}

function send(context: Context, decided: Decided): Promise<DestinationReply | undefined> {
  const { answer, gathered, tool, timeout_ms, traceparent } = decided;
  const { method, url } = (tool as Required<Tool>).run;
  const { facts, args = {} } = gathered;
  const { tenant } = context.credential;
  return askDestination(context.ledger.parts, {
    method,
    url: fillTemplate(url, args),
    body: method === 'GET' ? undefined : JSON.stringify(args),
    facts,
    traceparent,
    claims: { use: 'run', tenant, task: facts.task, call: answer.call, targets: targetsOf(gathered) },
    timeout_ms,
    most_bytes: LIMITS.result_bytes,
    // After the deadline, "I have no such call" counts as proof. So the request must not be taken any later.
    valid_until_ms: Date.parse(answer.run_by as string) + timeout_ms,
  });
}

async function outcomeOf(context: Context, decided: Decided, reply?: DestinationReply): Promise<Outcome> {
  const { answer, gathered, tool, timeout_ms, traceparent } = decided;
  const { facts } = gathered;
  if (!reply) return { status: 'unknown' };
  if (!isSuccess(reply)) {
    const refused = reply.status >= 400 && reply.status < 500 && reply.status !== 408 && reply.status !== 409;
    return { status: refused ? 'failed' : 'unknown' };
  }
  if (reply.text === undefined && isRead(facts)) return { status: 'errored' };
  const usage = isFetch(facts.effect) ? { bytes: Buffer.byteLength(reply.text ?? '') } : undefined;
  if (!tool?.receipt) return { status: reply.text === undefined ? 'unknown' : 'succeeded', usage };
  const { tenant } = context.credential;
  const question = { tenant, call: answer.call, facts, template: tool.receipt.url, timeout_ms, traceparent };
  const { answer: status, receipt } = await askForReceipt(context.ledger.parts, question);
  return status === 'succeeded' || status === 'failed' ? { status, receipt, usage } : { status: 'unknown' };
}

function describe(state: string | undefined, delivered: boolean, reply?: DestinationReply): string {
  if (state === 'unknown')
    return 'It is not known whether this took effect. Do not repeat it: wait until the call is settled.';
  if (state === 'failed')
    return `The destination ${reply ? `answered ${reply.status} and ` : ''}did nothing. Correct the call before you try again.`;
  if (delivered) return 'It ran. Do not repeat it.';
  return reply?.text === undefined
    ? 'It ran, but its result was too large or did not arrive.'
    : 'It ran, but its result is withheld: it is larger than the card allows, or was not confirmed. Ask for less.';
}

/** Decides, runs the tool at its destination, and confirms the effect there. It sends each permission once at most. */
export async function run(context: Context, input: ParsedCall): Promise<RunAnswer> {
  // A destination that knew the call by one spelling would answer "absent" for the other.
  if (input.id !== undefined && input.id.search(NOT_ASCII) !== -1) {
    throw invalid('must be ASCII, since the destination gets it as the Idempotency-Key header', 'id');
  }
  const decided = await decide(context, input, true);
  const { answer } = decided;
  if (answer.decision !== 'allow') return answer;

  const inTime = context.ledger.runtime.now() < Date.parse(answer.run_by as string);
  const reply = inTime ? await send(context, decided) : undefined;
  const outcome: Outcome = inTime ? await outcomeOf(context, decided, reply) : { status: 'failed' };
  // The ledger itself is the witness, so this is recorded even if the sender's key was revoked meanwhile.
  const { state, deliver } = await context.tenant
    .transact((tx) => recordEvidence(tx, 'system', 'run', answer.call, outcome))
    .catch((cause: unknown) => {
      const reason = `Call ${answer.call} was sent, but its outcome could not be recorded. Do not repeat it.`;
      throw new Problem('unavailable', reason, [], { cause });
    });

  const delivered = deliver && outcome.status === 'succeeded' && reply?.text !== undefined;
  return {
    ...answer,
    state: state ?? answer.state,
    message: describe(state, delivered, reply),
    deliver: delivered,
    ...(outcome.receipt && { receipt: outcome.receipt }),
    ...(delivered && { result: resultOf(reply.text as string) }),
  };
}
