// Who must approve a call, and whether they have.

import { type Approvers, durationMs, PERIODS } from '@permit/contracts';
import { isOver } from './clock.ts';
import { keyBehind, keyEndMs, keyStands } from './keys.ts';
import type { ApprovalEntry, CallRow, View } from './state.ts';

/** What a rule asks for that names no approvers. */
export const ANY_APPROVER: Approvers[] = [{}];

/** A yes at a coding agent's prompt is recorded as `prompt:HOST` on a local ledger, and as `prompt:key:NAME` through a server. */
export const isPrompt = (by: string): boolean => by.startsWith('prompt:');
export const isExecutorsPrompt = (by: string): boolean => /^prompt:.+:/s.test(by);

export const isWaiting = ({ state }: CallRow): boolean => state === 'review' || state === 'approved';

/** The life of a review, and then of its verdict: the shortest that any of its rules gives. */
export const reviewLife = (approvers = ANY_APPROVER): number =>
  Math.min(...approvers.map(({ within }) => (within === undefined ? PERIODS.review_ms : durationMs(within))));

export const standingApprovals = (view: View, { review }: CallRow, now_ms: number): ApprovalEntry[] =>
  review?.approvals.filter((approval) => keyStands(view, approval, now_ms)) ?? [];

/** When the first of the keys that gave these approvals runs out. */
export const firstKeyEnd = (view: View, approvals: ApprovalEntry[]): number =>
  Math.min(...approvals.map(({ by }) => keyEndMs(keyBehind(view, by))));

export const isAmong = ({ groups: wanted }: Approvers, groups: readonly string[] = []): boolean =>
  !wanted || wanted.some((group) => groups.includes(group));

/** How many more people a rule needs. Precondition: each approval is by another person. */
export const missingFrom = (rule: Approvers, approvals: ApprovalEntry[]): number =>
  Math.max(0, (rule.count ?? 1) - approvals.filter(({ groups }) => isAmong(rule, groups)).length);

export function isApproved(view: View, call: CallRow, approvers: Approvers[] | undefined, now_ms: number): boolean {
  const approvals = standingApprovals(view, call, now_ms);
  const last = approvals.at(-1);
  if (!last || isOver(view, last, Date.parse(last.at) + reviewLife(approvers), now_ms)) return false;
  return (approvers ?? ANY_APPROVER).every((rule) => missingFrom(rule, approvals) === 0);
}

/** Whether the approval of a person in these groups could be needed. A rule with no groups is met by those that others name. */
export function mayJudge(approvers: Approvers[] | undefined, groups: readonly string[] | undefined): boolean {
  const rules = approvers ?? ANY_APPROVER;
  const named = Math.max(0, ...rules.map(({ groups: wanted, count = 1 }) => (wanted ? count : 0)));
  return rules.some((rule) => (rule.groups ? isAmong(rule, groups) : (rule.count ?? 1) > named));
}
