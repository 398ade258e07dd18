import type { CallView } from '@permit/contracts';
import type { JSX } from 'preact';
import { quantities } from '../format.ts';
import { Fact } from '../parts/layout.tsx';
import { CallLink, CardLink } from '../parts/link.tsx';
import { Lookalikes, Payload } from '../parts/payload.tsx';
import { causeOf } from '../review-words.ts';
import { isWaiting } from '../state/calls.ts';
import { taskOf } from '../words.ts';

function whyUnseen(call: CallView): string {
  if (!isWaiting(call)) return 'Its text is shown only while it waits.';
  return call.review?.may_approve
    ? 'Its text was erased, so there is nothing to judge. Reject it, and the agent can ask again.'
    : 'Only an approver is shown the text of a call, and only one whom its rules name.';
}

/** The two halves of a review: the action, and its facts. */
export function ReviewDetails({ call }: { call: CallView }): JSX.Element {
  const { id, digest, card, payload } = call;
  return (
    <>
      <div class="stack">
        <Lookalikes call={call} />
        {payload ? <Payload payload={payload} /> : <p class="muted">{whyUnseen(call)}</p>}
      </div>
      <dl class="facts">
        <Fact name="Why" of={causeOf(call)} />
        <Fact name="Targets" of={call.targets} />
        <Fact name="Uses">{quantities(call.quantities)}</Fact>
        <Fact name="Task" of={taskOf(call)} />
        <Fact name="Card">{card && <CardLink id={card} />}</Fact>
        <Fact name="Sent by" of={call.by} />
        <Fact name="Call">
          <CallLink id={id} />
        </Fact>
        <Fact name="Digest">
          <code title={digest}>{digest.slice(0, 16)}…</code>
        </Fact>
      </dl>
    </>
  );
}
