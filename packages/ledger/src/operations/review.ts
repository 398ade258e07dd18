import { type Approval, type CallView, durationMs, Problem, type Rejection, timeOf } from '@permit/contracts';
import {
  type ApprovalEntry,
  type CallRow,
  chainOf,
  findCall,
  firstKeyEnd,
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
type Judgement = Partial<Approval> & Rejection;

/** Targets are remembered once the call is approved, and only if everyone who approved it asked for that. */
function rememberTargets(tx: Transaction, by: string, call: CallRow): void {
  const { view, now_ms } = tx;
  if (call.state !== 'approved' || !standingApprovals(view, call, now_ms).every(({ remember }) => remember)) return;
  const keysEnd_ms = firstKeyEnd(view, standingApprovals(view, call, now_ms));
  for (const { card, facts, period } of toRemember(view, call, now_ms)) {
    const [effect, targets] = [call.facts.effect as string, [...new Set(facts.map(targetName))]];
    tx.record(by, {
      type: 'targets.remembered',
      card,
      effect,
      targets,
      call: call.id,
      until: timeOf(Math.min(now_ms + durationMs(period), keysEnd_ms)),
    });
  }
}

/** What was remembered with an approval goes when the approval is taken back. */
function forgetTargets(tx: Transaction, by: string, call: CallRow): void {
  for (const { card } of chainOf(tx.view, must(tx.view, 'cards', call.verdict.card as string))) {
    const entries = Object.entries(tx.view.get('remembered', card.id) ?? {});
    const keys = entries.filter(([, entry]) => entry.call === call.id).map(([key]) => key);
    if (keys.length > 0) tx.record(by, { type: 'targets.forgotten', card: card.id, keys });
  }
}

const approvalOf = (
  { view, now_ms }: Transaction,
  { actor, subject }: Access,
  call: CallRow,
): ApprovalEntry | undefined =>
  standingApprovals(view, call, now_ms).find(({ person }) => person === personOf(actor, subject));

function recordApproval(tx: Transaction, access: Access, call: CallRow, { note, remember }: Judgement): void {
  const { actor, subject } = access;
  const named = call.review?.approvers?.flatMap((rule) => rule.groups ?? []) ?? [];
  const groups = groupsOf(access).filter((group) => named.includes(group));
  const earlier = approvalOf(tx, access, call);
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

function recordRejection(tx: Transaction, { actor }: Access, call: CallRow, { note, seen }: Judgement): void {
  const unseen = standingApprovals(tx.view, call, tx.now_ms).filter(({ by }) => seen && !seen.includes(by));
  if (unseen.length > 0) {
    const names = unseen.map(({ by }) => by).join(' and ');
    throw new Problem(
      'conflict',
      `${names} approved call ${call.id} since you looked. Look again before you reject it.`,
    );
  }
  tx.record(actor, {
    type: 'call.rejected',
    call: call.id,
    digest: call.facts.digest,
    note: concealNote(tx, call.id, note),
  });
  forgetTargets(tx, actor, call);
}

/** Keeps the verdict and note of a person who finds the call decided, unless they have said the same before. */
function recordLateVerdict(tx: Transaction, access: Access, call: CallRow, verdict: Verdict, text?: string): void {
  const review = call.review as NonNullable<CallRow['review']>;
  const person = personOf(access.actor, access.subject);
  const approvals = review.approvals.filter((approval) => approval.person === person);
  const said = [
    ...approvals.map(({ note }) => ({ verdict: 'approved', note })),
    ...[review, ...(review.late ?? [])].filter(({ by }) => by === access.actor),
  ];
  const note = concealNote(tx, call.id, text);
  if (said.some((earlier) => earlier.verdict === verdict && (note ?? earlier.note) === earlier.note)) return;
  tx.record(access.actor, { type: 'review.noted', call: call.id, verdict, note });
}

/** An approval that is not used yet may still be rejected. One rejection ends a review, and is final. */
function recordVerdict(
  tx: Transaction,
  access: Access,
  call: CallRow,
  verdict: Verdict,
  judgement: Judgement,
): Problem | undefined {
  const { view, now_ms } = tx;
  const { id, review, facts } = call;
  // An admin may stop any call.
  const refusal =
    verdict === 'approved'
      ? review && whyNotApprover(view, call, access, now_ms)
      : !holds(access) && whyOutsider(call, access);
  if (refusal) throw new Problem('forbidden', refusal);
  const state = presentState(view, call, now_ms);
  const isSameAction = (judgement.digest ?? facts.digest) === facts.digest;
  if (state !== 'review' && state !== 'approved' && state !== verdict) {
    tx.recordAll('system', lapseOfCall(call, now_ms));
    if (review && isSameAction && judgement.note) recordLateVerdict(tx, access, call, verdict, judgement.note);
    const decided = review?.verdict ? ` It was ${review.verdict} by ${review.by}.` : '';
    return new Problem('conflict', `Call ${id} is not under review: its state is ${state}.${decided}`);
  }
  if (!isSameAction)
    throw new Problem('conflict', 'is not the digest of this call. Look at the call again', ['digest']);
  if (state === verdict) recordLateVerdict(tx, access, call, verdict, judgement.note);
  else (verdict === 'approved' ? recordApproval : recordRejection)(tx, access, call, judgement);
  return undefined;
}

/** An executor may pass on a person's yes at its prompt, for its own call, where every rule that asks lets it. */
function asJudge(access: Access, call: CallRow | undefined, { remember }: Judgement): Access {
  if (holds(access, 'approver')) return access;
  if (call?.review?.prompt && hasSent(access, call) && !remember)
    return { tenant: access.tenant, actor: `prompt:${access.actor}`, kinds: ['approver'] };
  throw new Problem('forbidden', 'This needs a key of kind approver, since no card lets this prompt approve.');
}

/** Runs `work` on a call, and answers with the call as it then is. */
async function changeReview(
  context: Context,
  id: string,
  judgement: Judgement,
  work: (tx: Transaction, access: Access, call: CallRow) => Problem | undefined,
): Promise<CallView> {
  const view = await context.transact((tx, asker) => {
    const call = findCall(tx.view, id);
    const access = asJudge(asker, call, judgement);
    if (!call) throw notFound('call', id);
    return work(tx, access, call) ?? callView(tx.view, must(tx.view, 'calls', call.id), tx.now_ms, access);
  });
  await revealCalls(context.tenant.vault, [view], () => false);
  return view;
}

export const judge = (context: Context, verdict: Verdict, id: string, judgement: Judgement): Promise<CallView> =>
  changeReview(context, id, judgement, (tx, access, call) => recordVerdict(tx, access, call, verdict, judgement));

/** Unlike a rejection, it leaves the call open to other approvers. */
export const withdrawApproval = (context: Context, id: string): Promise<CallView> =>
  changeReview(context, id, {}, (tx, access, call) => {
    const state = presentState(tx.view, call, tx.now_ms);
    if (state !== 'review' && state !== 'approved')
      return new Problem('conflict', `It is too late to withdraw an approval of call ${id}: its state is ${state}.`);
    if (!approvalOf(tx, access, call)) {
      const reason = `You have no approval of call ${id} to withdraw. To stop the call, reject it.`;
      return state === 'approved' ? new Problem('conflict', reason) : undefined;
    }
    tx.record(access.actor, { type: 'approval.withdrawn', call: call.id, person: access.subject });
    forgetTargets(tx, access.actor, call);
    return undefined;
  });
