import type { CallView } from '@permit/contracts';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { ActionButton, Confirm, type Question } from '../parts/button.tsx';
import { Dialog } from '../parts/dialog.tsx';
import { Icon } from '../parts/icon.tsx';
import { QueueItem } from '../parts/queue-item.tsx';
import { Text } from '../parts/text.tsx';
import { TimeLeft } from '../parts/time.tsx';
import { approversOf, standingOf } from '../review-words.ts';
import { useAction } from '../state/action.ts';
import { CALLS, isWaiting, useLapsing } from '../state/calls.ts';
import { type Judgement, judge, mayWithdraw } from '../state/judging.ts';
import { may, me } from '../state/session.ts';
import { type Row, useArmed, useLatest } from '../state/steady.ts';
import { ReviewDetails } from './review-details.tsx';
import { overturning, remembering, Verdicts, verdictsOf, withdrawal } from './verdicts.tsx';

function NotesButton({ call }: { call: CallView }): JSX.Element | null {
  const [open, setOpen] = useState(false);
  if (!verdictsOf(call).some(({ note }) => note)) return null;
  return (
    <>
      <button type="button" class="small" onClick={() => setOpen(true)}>
        Notes
      </button>
      {open && (
        <Dialog shape="box" title="Notes" onClose={() => setOpen(false)}>
          <Verdicts call={call} />
        </Dialog>
      )}
    </>
  );
}

/** An approval is of no use once the call's card has ended. */
function Deadline({ call }: { call: CallView }): JSX.Element | null {
  const [until] = [call.due_at, call.review?.card_ends_at].sort();
  if (!until || !isWaiting(call)) return null;
  return (
    <>
      <Icon name="clock" /> <TimeLeft until={until} />
    </>
  );
}

function lateness(call: CallView, noted: boolean): string {
  const kept = noted && verdictsOf(call).some(({ by, note }) => by === me()?.actor && note);
  const late = call.review?.verdict ? 'It was decided before you did' : 'Your verdict came too late';
  return kept ? `${late}, and your note is kept. ` : `${late}. `;
}

export function Review({ row, place }: { row: Row<CallView>; place: number }): JSX.Element {
  // What is drawn comes from this one reading, which never changes. The row's key holds it to one digest.
  const [shown] = useState(row.item);
  const { latest, setLatest, ref } = useLatest(CALLS, row);
  const call = useLapsing(latest);
  const [note, setNote] = useState('');
  const [question, ask] = useState<Question>();
  /** What the person last did here. */
  const [acted, setActed] = useState<{ told?: string }>();
  const action = useAction();

  const finish = (answer: CallView, told?: string): void => {
    setLatest(answer);
    setNote('');
    setActed({ told });
  };
  const send = async (saw: CallView, judgement: Judgement): Promise<void> => {
    const written = note.trim() || undefined;
    const { call: answer, result } = await judge({ ...saw, digest: shown.digest }, judgement, written);
    if (result !== 'contested') return finish(answer, result === 'late' ? lateness(answer, !!written) : undefined);
    setLatest(answer);
    await reject(answer);
  };
  const reject = async (saw: CallView): Promise<void> => {
    const work = (): Promise<void> => send(saw, { verdict: 'reject' });
    if (isWaiting(saw) && approversOf(saw).length > 0) ask(overturning(saw, work));
    else await work();
  };

  const isEligible = shown.review?.may_approve === true;
  // An admin may stop any call.
  const mayJudge = isEligible || may('admin');
  // A colleague's verdict does not take away the note that this person is writing.
  const isCovered = mayWithdraw(call) || (call.state !== 'review' && note === '');
  const armed = useArmed(`${place} ${isCovered}`);
  const mayApprove = armed && isEligible && shown.payload !== undefined;
  const controls = mayJudge ? (
    <>
      <input
        aria-label="Note"
        placeholder="Note (optional)"
        maxLength={4000}
        value={note}
        onInput={({ currentTarget }) => setNote(currentTarget.value)}
      />
      {!!shown.review?.remembers?.length && (
        <button
          type="button"
          class="remember"
          disabled={!mayApprove || !call.review?.remembers?.length}
          onClick={() => ask(remembering(call, () => send(call, { verdict: 'approve', remember: true })))}
        >
          Approve and remember
        </button>
      )}
      <ActionButton action={action} name="reject" class="danger" disabled={!armed} work={() => reject(call)}>
        Reject
      </ActionButton>
      <ActionButton
        action={action}
        name="approve"
        class="primary"
        disabled={!mayApprove}
        work={() => send(call, { verdict: 'approve' })}
      >
        Approve
      </ActionButton>
    </>
  ) : (
    <span class="muted">{may('approver') ? 'This waits for another approver.' : 'This waits for an approver.'}</span>
  );
  const told = (isCovered && acted?.told) || '';
  const limited = mayJudge && !isEligible && call.state === 'review' ? ' You may only reject it.' : '';
  const standing = (
    <div class={call.review?.obstacle && isWaiting(call) ? 'standing blocked' : 'standing'}>
      <Text of={told + standingOf(call) + limited} />
      {!isCovered && <NotesButton call={call} />}
    </div>
  );
  const undo = mayWithdraw(call) ? (
    <button type="button" class="small" onClick={({ detail }) => detail < 2 && ask(withdrawal(call, finish))}>
      Withdraw
    </button>
  ) : (
    call.state === 'approved' &&
    mayJudge && (
      <button type="button" class="small" onClick={({ detail }) => detail < 2 && reject(call)}>
        Overturn
      </button>
    )
  );
  return (
    <>
      <QueueItem
        call={call}
        element={ref}
        verb="asks to run"
        aside={<Deadline call={call} />}
        standing={standing}
        controls={controls}
        covered={isCovered}
        result={
          <>
            {undo} <NotesButton call={call} />
          </>
        }
        acted={question ? undefined : acted}
      >
        <ReviewDetails call={shown} />
      </QueueItem>
      {question && (
        <Confirm question={question} onClose={() => ask((open) => (open === question ? undefined : open))} />
      )}
    </>
  );
}
