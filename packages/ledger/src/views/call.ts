import { type CallView, type Facts, isTarget, timeOf } from '@permit/contracts';
import { type CallRow, chargeOf, mapArgument, showTarget, toQuantities, type View } from '@permit/core';
import { payloadId, type TenantVault } from '@permit/engine';
import { reasonOf } from '@permit/history';
import { commandWords, type Secrets } from '@permit/policy';
import type { Access } from '../access.ts';
import { digestsIn, withClearText } from './digests.ts';
import { presentState, reviewView } from './review.ts';

type Action = Pick<CallView, 'subject' | 'tool' | 'effect' | 'targets' | 'quantities'>;

export const actionOf = ({ subject, tool, effect, items, quantities }: Facts): Action => ({
  subject,
  tool,
  effect,
  targets: items.filter(isTarget).map(showTarget),
  quantities: toQuantities(quantities),
});

export function callView(view: View, row: CallRow, now_ms: number, reader?: Access): CallView {
  const { id, facts, verdict, due_ms } = row;
  const { task } = facts;
  const state = presentState(view, row, now_ms);
  const probes = row.state === 'unknown' ? view.get('probes', id) : undefined;
  const reason = reasonOf(row, state);
  return {
    id,
    call: id,
    state,
    decision: reason === verdict.reason ? verdict.decision : 'deny',
    reason,
    seq: row.seq,
    at: row.at,
    by: row.by,
    ...actionOf(facts),
    task,
    card: verdict.card ?? verdict.refused_by,
    trace: facts.trace,
    guardrail: verdict.guardrail,
    session: facts.session,
    digest: facts.digest,
    owner: facts.owner,
    purpose: task === undefined ? undefined : view.get('tasks', task)?.task.purpose,
    facts: facts.items.map((fact) => ({ ...fact })),
    charged: toQuantities(verdict.decision === 'allow' ? { calls: '1', ...chargeOf(row) } : {}),
    observed: verdict.observed,
    run_by: verdict.run_by,
    due_at: due_ms === undefined ? undefined : timeOf(due_ms),
    review: reviewView(view, row, state, now_ms, reader),
    evidence: (row.evidence ?? []).map((entry) => ({ ...entry })),
    flagged: row.flagged ?? false,
    withheld: row.withheld,
    probes: probes && {
      count: probes.count,
      last: probes.last,
      next_at: probes.due_ms === undefined ? undefined : timeOf(probes.due_ms),
    },
  };
}

/** Puts back the addresses that the vault still has. */
export async function revealTargets(vault: TenantVault, actions: Action[]): Promise<void> {
  const clear = await vault.get(actions.flatMap(({ targets }) => digestsIn(targets.join(' '))));
  for (const action of actions) action.targets = action.targets.map((target) => withClearText(target, clear));
}

/** The argument with a command line that its executor has read. The vault has that line. */
const lineArgument = ({ facts: [first] }: CallView): string | undefined => first?.does && first.arg;

const saidOf = (review: CallView['review']): { note?: string }[] =>
  review ? [review, ...review.approvals, ...(review.late ?? [])] : [];

/** Puts back addresses, notes and receipts, and adds the payload where `mayShow` says, if the vault still has them. */
export async function revealCalls(
  vault: TenantVault,
  calls: CallView[],
  mayShow: (call: CallView) => boolean,
): Promise<void> {
  const textsOf = ({ targets, review, evidence }: CallView): string[] =>
    digestsIn(
      [
        ...targets,
        ...saidOf(review).map(({ note }) => note),
        ...evidence.flatMap(({ note, receipt }) => [note, receipt]),
      ].join(' '),
    );
  const shown = calls.filter((call) => (call.review ?? lineArgument(call)) && mayShow(call));
  const clear = await vault.get([...calls.flatMap(textsOf), ...shown.map(({ digest }) => payloadId(digest))]);
  if (clear.size === 0) return;
  const reveal = (text?: string): string | undefined => text && withClearText(text, clear);
  for (const call of calls) {
    call.targets = call.targets.map((target) => withClearText(target, clear));
    for (const entry of saidOf(call.review)) entry.note = reveal(entry.note);
    for (const entry of call.review?.remembers ?? [])
      entry.targets = entry.targets.map((one) => withClearText(one, clear));
    for (const entry of call.evidence) [entry.note, entry.receipt] = [reveal(entry.note), reveal(entry.receipt)];
  }
  for (const call of shown) {
    const payload = clear.get(payloadId(call.digest));
    if (payload !== undefined) call.payload = JSON.parse(payload) as CallView['payload'];
    const line = (call.payload?.args as Record<string, unknown> | undefined)?.[lineArgument(call) ?? ''];
    // A line's commands are its first targets.
    if (typeof line === 'string') call.targets.splice(0, call.facts.filter(({ does }) => does).length, line);
  }
}

/** The vault has no words of a call's commands. Whoever sees the payload is shown those that would be remembered. */
export function revealRememberedCommands(secrets: Secrets, { review, payload, facts }: CallView): void {
  if (!review?.remembers || !payload) return;
  const clear = new Map<string, string>();
  for (const arg of new Set(facts.flatMap(({ kind, arg }) => (kind === 'command' && arg) || []))) {
    mapArgument(payload.args, arg.split('.'), (line) => {
      if (typeof line === 'string') for (const [digest, word] of commandWords(line, secrets)) clear.set(digest, word);
      return line;
    });
  }
  for (const entry of review.remembers) entry.targets = entry.targets.map((target) => withClearText(target, clear));
}
