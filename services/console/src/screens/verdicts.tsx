// What people have said of a review, and the questions that come before a change to it.

import type { CallView } from '@permit/contracts';
import type { JSX } from 'preact';
import { fullTime } from '../format.ts';
import type { Question } from '../parts/button.tsx';
import { Lookalikes } from '../parts/payload.tsx';
import { Chips, Text } from '../parts/text.tsx';
import { Entry } from '../parts/timeline.tsx';
import { approvedBy } from '../review-words.ts';
import { api } from '../state/api.ts';
import { me } from '../state/session.ts';

interface Verdict {
  by: string;
  at: string;
  note?: string;
  said: string;
}

export const LATE = { approved: 'Approved, after it was decided.', rejected: 'Rejected, after it was decided.' };

/** Oldest first. */
export function verdictsOf({ review }: CallView): Verdict[] {
  const { approvals = [], late = [], verdict, by = '', at = '', note } = review ?? {};
  return [
    ...approvals.map((approval) => ({ ...approval, said: 'Approved.' })),
    ...(verdict === 'rejected' ? [{ by, at, note, said: 'Rejected.' }] : []),
    ...late.map((entry) => ({ ...entry, said: LATE[entry.verdict] })),
  ].sort((one, other) => one.at.localeCompare(other.at));
}

export function Verdicts({ call }: { call: CallView }): JSX.Element {
  return (
    <ol class="timeline">
      {verdictsOf(call).map(({ said, ...entry }) => (
        <Entry key={`${entry.by} ${entry.at}`} {...entry}>
          {said}
        </Entry>
      ))}
    </ol>
  );
}

export const withdrawal = (call: CallView, onDone?: (call: CallView) => void): Question => ({
  title: 'Withdraw your approval?',
  about: (
    <p>
      <Text of={call.subject} /> has not run <Text of={call.tool} mono /> yet. The call goes back to waiting for a
      person, and whatever this approval had remembered is forgotten.
    </p>
  ),
  verb: 'Withdraw the approval',
  work: () => api.withdrawApproval(call.id).then(onDone),
});

/** `reject` must name the approvers that this question shows. */
export const overturning = (call: CallView, reject: () => Promise<unknown>): Question => ({
  title: 'Overturn an approval?',
  about: (
    <>
      <p>
        <Text of={approvedBy(call)} /> Your rejection would end the review, and <Text of={call.tool} mono /> would not
        run.
      </p>
      <Verdicts call={call} />
    </>
  ),
  verb: 'Reject all the same',
  work: reject,
});

const needsSeveral = ({ review }: CallView): boolean =>
  (review?.needs ?? []).reduce((sum, { count }) => sum + count, 0) > 1;

export const remembering = (call: CallView, approve: () => Promise<unknown>): Question => ({
  title: 'Approve and remember?',
  about: (
    <>
      <Lookalikes call={call} />
      {call.review?.remembers?.map(({ card, period, targets }) => (
        <div key={card} class="stack">
          <p>
            For {period}, card <Text of={card} mono /> will allow <Text of={call.effect} mono /> on these without asking
            anyone, whatever else the call says:
          </p>
          <Chips of={targets} />
        </div>
      ))}
      <p class="muted">
        Budgets, guardrails and other reviews still apply.{' '}
        {needsSeveral(call) && 'Each approver must choose to remember. '}
        The targets are forgotten when you say so, or when an approver's key ends
        {me()?.expires_at && `, as yours does on ${fullTime(me()?.expires_at as string)}`}.
      </p>
    </>
  ),
  verb: 'Approve and remember',
  harmless: true,
  work: approve,
});
