import type { CallState, CallView } from '@permit/contracts';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { quantities } from '../format.ts';
import { ActionButton } from '../parts/button.tsx';
import { Icon } from '../parts/icon.tsx';
import { Fact } from '../parts/layout.tsx';
import { CallLink, CardLink } from '../parts/link.tsx';
import { Lookalikes, Payload } from '../parts/payload.tsx';
import { QueueItem } from '../parts/queue-item.tsx';
import { TimeLeft } from '../parts/time.tsx';
import { useAction } from '../state/action.ts';
import { api } from '../state/api.ts';
import { CALLS, useLapsing } from '../state/calls.ts';
import { may } from '../state/session.ts';
import { type Row, useArmed, useLatest } from '../state/steady.ts';
import { causeOf, taskOf } from '../words.ts';

const AFTER_APPROVAL: Partial<Record<CallState, string>> = {
  approved: 'The agent may now run it, once.',
  started: 'It is running.',
  expired: 'The agent did not use the approval in time.',
  unknown: 'Its outcome is not known yet.',
  failed: 'It had no effect.',
};

function resultOf({ state, review }: CallView): string | undefined {
  if (state === 'review') return undefined;
  if (!review?.verdict) return 'It lapsed, or its sender withdrew it. The agent must ask again.';
  if (review.verdict === 'rejected') return `Rejected by ${review.by}. It will not run.`;
  return `Approved by ${review.by}. ${AFTER_APPROVAL[state] ?? 'It ran.'}`;
}

function Action({ call }: { call: CallView }): JSX.Element {
  const { payload } = call;
  const whyUnseen = may('approver')
    ? 'Its text was erased, so there is nothing to judge. Reject it, and the agent can ask again.'
    : 'Only an approver is shown the text of a call.';
  return (
    <div class="stack">
      <Lookalikes call={call} />
      {payload ? <Payload payload={payload} /> : <p class="muted">{whyUnseen}</p>}
    </div>
  );
}

export function Review({ row, place }: { row: Row<CallView>; place: number }): JSX.Element {
  // What is drawn and the digest that is sent come from this one reading, which never changes.
  const [shown] = useState(row.item);
  const { id, digest, card, payload, due_at } = shown;
  const [mine, setMine] = useState(false);
  const { latest: known, setLatest, ref } = useLatest(CALLS, row);
  const latest = useLapsing(known);
  const [note, setNote] = useState('');
  const action = useAction();
  const armed = useArmed(place);
  const judge = (verdict: 'approve' | 'reject') => async (): Promise<void> => {
    setLatest(await api[verdict](id, { digest, note: note.trim() || undefined }));
    setMine(true);
  };

  const result = resultOf(latest);
  const timeLeft = !result && due_at && (
    <>
      <Icon name="clock" /> <TimeLeft until={due_at} />
    </>
  );
  const controls = may('approver') ? (
    <>
      <input
        aria-label="Note"
        placeholder="Note (optional)"
        maxLength={4000}
        value={note}
        onInput={({ currentTarget }) => setNote(currentTarget.value)}
      />
      <ActionButton action={action} name="reject" class="danger" disabled={!armed} work={judge('reject')}>
        Reject
      </ActionButton>
      <ActionButton
        action={action}
        name="approve"
        class="primary"
        disabled={!armed || !payload}
        work={judge('approve')}
      >
        Approve
      </ActionButton>
    </>
  ) : (
    <span class="muted">This waits for an approver.</span>
  );
  return (
    <QueueItem
      call={latest}
      element={ref}
      verb="asks to run"
      aside={timeLeft}
      controls={controls}
      result={result}
      mine={mine}
    >
      <Action call={shown} />
      <dl class="facts">
        <Fact name="Why" of={causeOf(shown)} />
        <Fact name="Targets" of={shown.targets} />
        <Fact name="Uses">{quantities(shown.quantities)}</Fact>
        <Fact name="Task" of={taskOf(shown)} />
        <Fact name="Card">{card && <CardLink id={card} />}</Fact>
        <Fact name="Sent by" of={shown.by} />
        <Fact name="Call">
          <CallLink id={id} />
        </Fact>
        <Fact name="Digest">
          <code title={digest}>{digest.slice(0, 16)}…</code>
        </Fact>
      </dl>
    </QueueItem>
  );
}
