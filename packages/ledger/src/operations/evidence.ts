import {
  type CallView,
  type Evidence,
  type EvidenceSource,
  Id,
  type Outcome,
  type OutcomeAnswer,
  Problem,
  type Receipt,
  type Resolution,
  read,
  under,
} from '@permit/contracts';
import { decideEvidence, findCall, lapseOfCall, mapValues, stateAt, toAmount } from '@permit/core';
import type { Transaction } from '@permit/engine';
import { Concealer } from '@permit/policy';
import { hasStarted, holds, senderOf } from '../access.ts';
import { type Context, notFound } from '../context.ts';
import { callView, revealCalls } from '../views/call.ts';

/** A reference that is more than an identifier may be a URL with a token in it, or an error's text. */
export function concealReceipt(tx: Transaction, receipt: string | undefined): string | undefined {
  if (receipt === undefined || (/^[\w.:/-]{1,128}$/.test(receipt) && !receipt.includes('//'))) return receipt;
  const concealer = new Concealer(tx.secrets);
  const digest = concealer.keep('receipt', receipt);
  tx.keep(concealer.texts);
  return digest;
}

/** The digest covers the call too, so that erasing one call's note leaves the same words on another. */
export function concealNote(tx: Transaction, call: string, note: string | undefined): string | undefined {
  if (!note) return undefined;
  const digest = tx.secrets.digest('note', `${call}\n${note}`);
  tx.keep([[digest, note]]);
  return digest;
}

export function recordEvidence(
  tx: Transaction,
  by: string,
  source: EvidenceSource,
  call: string,
  outcome: Outcome & { note?: string; foreign?: true },
): OutcomeAnswer {
  const evidence: Evidence = { call, source, status: outcome.status };
  if (outcome.usage) evidence.usage = mapValues(outcome.usage, toAmount);
  if (outcome.receipt) evidence.receipt = concealReceipt(tx, outcome.receipt);
  if (outcome.note) evidence.note = concealNote(tx, call, outcome.note);
  if (outcome.foreign) evidence.foreign = true;
  const event = decideEvidence(tx.view, evidence, tx.now_ms);
  const seq = tx.record(by, event);
  const deliver = !event.withheld && event.flag !== 'unmatched' && event.flag !== 'never_allowed';
  return { call: event.call, state: event.state, deliver, ...(event.flag && { flag: event.flag }), seq };
}

/** An executor's own report. One about another's call, or one that was never allowed, is recorded, flagged, and an error. */
export const report = (context: Context, id: string, outcome: Outcome): Promise<OutcomeAnswer> =>
  context.transact((tx, access) => {
    const row = findCall(tx.view, id);
    const call = row ? id : under(['call'], () => read(Id, id));
    if (row && !hasStarted(access, row) && !holds(access)) {
      recordEvidence(tx, senderOf(access), 'executor', call, { ...outcome, foreign: true });
      return new Problem('forbidden', `Only the executor that sent call ${call} may report on it.`);
    }
    const answer = recordEvidence(tx, senderOf(access), 'executor', call, outcome);
    if (answer.flag === 'unmatched') return notFound('call', call);
    return answer.flag === 'never_allowed'
      ? new Problem('conflict', `Call ${call} was never allowed: its state is ${answer.state}.`)
      : answer;
  });

export const receipt = (context: Context, { call, ...outcome }: Receipt): Promise<OutcomeAnswer> =>
  context.transact((tx, access) => {
    const tool = findCall(tx.view, call)?.facts.tool;
    if (tool !== undefined && !holds(access) && !access.tools?.includes(tool)) {
      recordEvidence(tx, access.actor, 'receipt', call, { ...outcome, foreign: true });
      return new Problem('forbidden', `This key does not report for the tool of call ${call}.`);
    }
    return recordEvidence(tx, access.actor, 'receipt', call, outcome);
  });

export async function resolve(context: Context, id: string, ruling: Resolution): Promise<CallView> {
  const view = await context.transact((tx, { actor }) => {
    const call = findCall(tx.view, id);
    if (!call) throw notFound('call', id);
    const state = stateAt(call, tx.now_ms);
    if (state !== 'unknown' && state !== ruling.status) {
      throw new Problem('conflict', `Only an unknown outcome can be resolved, and call ${id} is ${state}.`);
    }
    tx.recordAll('system', lapseOfCall(call, tx.now_ms));
    recordEvidence(tx, actor, 'person', call.id, ruling);
    return callView(tx.view, findCall(tx.view, id) ?? call, tx.now_ms);
  });
  await revealCalls(context.tenant.vault, [view], () => false);
  return view;
}
