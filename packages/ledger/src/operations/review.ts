import { type CallView, Problem, type Rejection } from '@permit/contracts';
import { type CallRow, findCall, lapseOfCall, must, stateAt } from '@permit/core';
import type { Access } from '../access.ts';
import { type Context, notFound } from '../context.ts';
import type { Transaction } from '../log/transaction.ts';
import { callView, revealCalls } from '../views/call.ts';
import { concealNote } from './evidence.ts';

const isOwnCall = ({ review, facts }: CallRow, { actor, subject }: Access): boolean =>
  (review?.senders.includes(actor) ?? false) || (subject !== undefined && subject === facts.subject);

type Verdict = 'approved' | 'rejected';

/** An approval that is not used yet may still be rejected. A rejection is final. */
function recordVerdict(
  tx: Transaction,
  access: Access,
  verdict: Verdict,
  id: string,
  { digest, note }: Rejection,
): CallView | Problem {
  const call = findCall(tx.view, id);
  if (!call) throw notFound('call', id);
  if (verdict === 'approved' && isOwnCall(call, access)) {
    const reason = 'Nobody approves a call that they sent, or that was sent as them. Ask another approver.';
    throw new Problem('forbidden', reason);
  }
  const state = stateAt(call, tx.now_ms);
  if (state !== 'review' && state !== 'approved' && state !== verdict) {
    tx.recordAll('system', lapseOfCall(call, tx.now_ms));
    return new Problem('conflict', `Call ${id} is not under review: its state is ${state}.`);
  }
  if (digest !== undefined && digest !== call.facts.digest) {
    throw new Problem('conflict', 'is not the digest of this call. Look at the call again', ['digest']);
  }
  if (state !== verdict) {
    tx.record(access.actor, {
      type: `call.${verdict}`,
      call: call.id,
      digest: call.facts.digest,
      note: concealNote(tx, call.id, note),
    });
  }
  return callView(tx.view, must(tx.view, 'calls', call.id), tx.now_ms);
}

export async function judge(context: Context, verdict: Verdict, id: string, input: Rejection): Promise<CallView> {
  const view = await context.transact((tx, access) => recordVerdict(tx, access, verdict, id, input));
  await revealCalls(context.tenant.vault, [view], () => false);
  return view;
}
