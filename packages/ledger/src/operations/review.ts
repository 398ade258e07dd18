import { type Approval, type CallView, durationMs, Problem, timeOf } from '@permit/contracts';
import {
  type CallRow,
  chainOf,
  findCall,
  lapseOfCall,
  must,
  personOf,
  reviewLife,
  standingApprovals,
  targetName,
} from '@permit/core';
import type { Transaction } from '@permit/engine';
import { type Access, hasSent, holds } from '../access.ts';
import { type Context, notFound } from '../context.ts';
import { callView, revealCalls } from '../views/call.ts';
import { groupsOf, presentState, toRemember, whyNotApprover, whyOutsider } from '../views/review.ts';
import { concealNote } from './evidence.ts';

type Verdict = 'approved' | 'rejected';
type Judgement = Partial<Approval>;

/** Targets are remembered once the call is approved, and only if everyone who approved it asked for that. */
function rememberTargets(tx: Transaction, by: string, call: CallRow): void {
  const { view, now_ms } = tx;
  if (call.state !== 'approved' || !standingApprovals(view, call).every(({ remember }) => remember)) return;
  for (const { card, facts, period } of toRemember(view, call, now_ms)) {
    const [effect, targets] = [call.facts.effect as string, [...new Set(facts.map(targetName))]];
    tx.record(by, {
      type: 'targets.remembered',
      card,
      effect,
      targets,
      call: call.id,
      until: timeOf(now_ms + durationMs(period)),
    });
  }
}

/** What was remembered with an approval goes when the approval is taken back. */
export function forgetTargets(tx: Transaction, by: string, call: CallRow): void {
  for (const { card } of chainOf(tx.view, must(tx.view, 'cards', call.verdict.card as string))) {
    const entries = Object.entries(tx.view.get('remembered', card.id) ?? {});
    const keys = entries.filter(([, entry]) => entry.call === call.id).map(([key]) => key);
    if (keys.length > 0) tx.record(by, { type: 'targets.forgotten', card: card.id, keys });
  }
}

function recordApproval(tx: Transaction, access: Access, call: CallRow, { note, remember }: Judgement): void {
  const { actor, subject } = access;
  const named = call.review?.approvers?.flatMap((rule) => rule.groups ?? []) ?? [];
  const groups = groupsOf(access).filter((group) => named.includes(group));
  const earlier = standingApprovals(tx.view, call).find(({ person }) => person === personOf(actor, subject));
  // Nobody counts twice. They approve again only for a rule that has come since, or if their approval has run out.
  const isCounted = earlier && groups.every((group) => earlier.groups?.includes(group));
  if (isCounted && tx.now_ms < Date.parse(earlier.at) + reviewLife(call.review?.approvers)) return;
  tx.record(actor, {
    type: 'call.approved',
    call: call.id,
    digest: call.facts.digest,
    note: concealNote(tx, call.id, note),
    person: subject,
    groups: groups.length > 0 ? groups : undefined,
    remember: remember || undefined,
  });
  rememberTargets(tx, actor, must(tx.view, 'calls', call.id));
}

/** An approval that is not used yet may still be rejected. One rejection ends a review, and is final. */
function recordVerdict(
  tx: Transaction,
  access: Access,
  verdict: Verdict,
  id: string,
  judgement: Judgement,
): CallView | Problem {
  const { view, now_ms } = tx;
  const call = findCall(view, id);
  if (!call) throw notFound('call', id);
  // An admin may stop any call.
  const refusal =
    verdict === 'approved'
      ? call.review && whyNotApprover(view, call, access, now_ms)
      : !holds(access) && whyOutsider(call, access);
  if (refusal) throw new Problem('forbidden', refusal);
  const state = presentState(view, call, now_ms);
  if (state !== 'review' && state !== 'approved' && state !== verdict) {
    tx.recordAll('system', lapseOfCall(call, now_ms));
    return new Problem('conflict', `Call ${id} is not under review: its state is ${state}.`);
  }
  const { digest } = call.facts;
  if ((judgement.digest ?? digest) !== digest) {
    throw new Problem('conflict', 'is not the digest of this call. Look at the call again', ['digest']);
  }
  if (state !== verdict && verdict === 'approved') recordApproval(tx, access, call, judgement);
  else if (state !== verdict) {
    tx.record(access.actor, {
      type: 'call.rejected',
      call: call.id,
      digest,
      note: concealNote(tx, call.id, judgement.note),
    });
    forgetTargets(tx, access.actor, call);
  }
  return callView(view, must(view, 'calls', call.id), now_ms, access);
}

/** An executor may pass on a person's yes at its prompt, for its own call, where every rule that asks lets it. */
function asJudge(tx: Transaction, access: Access, id: string, { remember }: Judgement): Access {
  if (holds(access, 'approver')) return access;
  const call = findCall(tx.view, id);
  if (call?.review?.prompt && hasSent(access, call) && !remember)
    return { tenant: access.tenant, actor: `prompt:${access.actor}`, kinds: ['approver'] };
  throw new Problem('forbidden', 'This needs a key of kind approver, since no card lets this prompt approve.');
}

export async function judge(context: Context, verdict: Verdict, id: string, input: Judgement): Promise<CallView> {
  const view = await context.transact((tx, access) =>
    recordVerdict(tx, asJudge(tx, access, id, input), verdict, id, input),
  );
  await revealCalls(context.tenant.vault, [view], () => false);
  return view;
}
