import type { CallState, CallView } from '@permit/contracts';
import type { JSX } from 'preact';
import { useId, useState } from 'preact/hooks';
import { quantities } from '../format.ts';
import { Badge } from '../parts/badge.tsx';
import { Decision } from '../parts/decision.tsx';
import { Icon } from '../parts/icon.tsx';
import { Fact } from '../parts/layout.tsx';
import { CallLink, CardLink } from '../parts/link.tsx';
import { Payload } from '../parts/payload.tsx';
import { Notice } from '../parts/states.tsx';
import { Chips, Text } from '../parts/text.tsx';
import { TimeLeft } from '../parts/time.tsx';
import { useAction } from '../state/action.ts';
import { get, pathOf, post } from '../state/http.ts';
import { useQuery } from '../state/query.ts';
import { may } from '../state/session.ts';
import { useArmed } from '../state/steady.ts';
import { causeOf } from '../words.ts';

const UNDER_WAY: CallState[] = ['approved', 'started', 'unknown'];

function resultOf({ state, review }: CallView): string {
  if (state === 'review') return 'This call no longer waits.';
  if (!review?.verdict) return 'Nobody decided in time. The agent must ask again.';
  if (review.verdict === 'rejected') return `Rejected by ${review.by}. It will not run.`;
  const after: Partial<Record<CallState, string>> = {
    approved: 'The agent may now run it, once.',
    started: 'It is running.',
    expired: 'The agent did not use the approval in time.',
    unknown: 'Its outcome is not known yet.',
    failed: 'It had no effect.',
  };
  return `Approved by ${review.by}. ${after[state] ?? 'It ran.'}`;
}

export function Review({ listed, waiting, place }: { listed: CallView; waiting: boolean; place: number }): JSX.Element {
  // What is drawn and the digest that is sent come from this one reading, which never changes.
  const [shown] = useState(listed);
  const { id, digest, subject, tool, task, purpose, card, targets, payload, by } = shown;
  const [latest, setLatest] = useState(shown);
  const [mine, setMine] = useState(false);
  const [note, setNote] = useState('');
  const [, act] = useAction();
  const armed = useArmed(place);
  const titleId = useId();

  const follows = latest.state === 'review' ? !waiting : mine && UNDER_WAY.includes(latest.state);
  useQuery(follows ? id : undefined, async () => setLatest(await get<CallView>(pathOf('calls', id))));
  const decided = !waiting || latest.state !== 'review';
  const judge = (verdict: 'approve' | 'reject'): void =>
    act(async () => {
      setLatest(await post<CallView>(pathOf('calls', id, verdict), { digest, note: note.trim() || undefined }));
      setMine(true);
    });

  return (
    <article class={decided ? 'panel item done' : 'panel item'} aria-labelledby={titleId}>
      <header>
        <h2 id={titleId}>
          <Text of={subject} /> <span class="muted">asks to run</span> <Text of={tool} mono />
        </h2>
        <span class="aside">
          {!decided && <Icon name="clock" />}
          {!decided && shown.due_at && <TimeLeft until={shown.due_at} />}
        </span>
      </header>
      <div class="halves">
        <div class="stack">
          {targets.some((target) => /^\S*@\S*$/.test(target) && /\P{ASCII}/u.test(target)) && (
            <Notice tone="wait">An address has letters from outside ASCII. It may imitate one that you know.</Notice>
          )}
          {payload ? (
            <Payload payload={payload} />
          ) : (
            <p class="muted">
              {may('approver')
                ? 'Its text was erased, so there is nothing to judge. Reject it, and the agent can ask again.'
                : 'Only an approver is shown the text of a call.'}
            </p>
          )}
        </div>
        <dl class="facts">
          <Fact name="Why">
            <Text of={causeOf(shown)} />
          </Fact>
          <Fact name="Targets">{targets.length > 0 && <Chips of={targets} />}</Fact>
          <Fact name="Uses">{quantities(shown.quantities)}</Fact>
          <Fact name="Task">{task && <Text of={purpose ? `${purpose} (${task})` : task} />}</Fact>
          <Fact name="Card">{card && <CardLink id={card} />}</Fact>
          <Fact name="Sent by">
            <Text of={by} />
          </Fact>
          <Fact name="Call">
            <CallLink id={id} />
          </Fact>
          <Fact name="Digest">
            <span class="mono" title={digest}>
              {digest.slice(0, 16)}…
            </span>
          </Fact>
        </dl>
      </div>
      <Decision
        mine={mine}
        result={
          decided && (
            <>
              {latest.state !== 'review' && <Badge state={latest.state} />} <Text of={resultOf(latest)} />
            </>
          )
        }
      >
        {may('approver') ? (
          <>
            <input
              aria-label="Note"
              placeholder="Note (optional)"
              maxLength={4000}
              value={note}
              onInput={({ currentTarget }) => setNote(currentTarget.value)}
            />
            <button type="button" class="danger" disabled={!armed} onClick={() => judge('reject')}>
              Reject
            </button>
            <button type="button" class="primary" disabled={!armed || !payload} onClick={() => judge('approve')}>
              Approve
            </button>
          </>
        ) : (
          <span class="muted">This waits for an approver.</span>
        )}
      </Decision>
    </article>
  );
}
