import type { CallStory, LedgerEvent } from '@permit/contracts';
import type { JSX } from 'preact';
import { Entry, EvidenceEntry, ReconcilerEntry } from '../parts/timeline.tsx';
import { PROBES } from '../words.ts';

const DECISIONS = { allow: 'allowed', review: 'put to a person', deny: 'refused' };

function sentenceOf(event: LedgerEvent, first: boolean): string {
  switch (event.type) {
    case 'call.decided':
      return `Sent${first ? '' : ' again'}, and ${DECISIONS[event.decision]}${event.decision === 'deny' ? `: ${event.reason}` : ''}.`;
    case 'call.approved':
      return 'Approved.';
    case 'call.rejected':
      return 'Rejected.';
    case 'review.expired':
      return 'Its time ran out.';
    case 'call.extended':
      return 'The tool was still at work, and got more time.';
    case 'call.probed':
      return `The reconciler asked the destination, and ${PROBES[event.result]}.`;
    default:
      return event.type;
  }
}

export function StoryEvents({ story }: { story: CallStory }): JSX.Element {
  const { events, evidence, review, state, probes, truncated } = story;
  return (
    <ol class="timeline">
      {events.map((event, index) => {
        const { seq, at, by, type } = event;
        if (type === 'evidence.recorded') {
          // The call's own copy has its note and receipt in clear text. Not all evidence is kept with it.
          return (
            <EvidenceEntry key={seq} of={evidence.find((kept) => kept.seq === seq) ?? { ...event, note: undefined }} />
          );
        }
        return (
          <Entry key={seq} at={at} by={by} note={type === `call.${review?.verdict}` ? review?.note : undefined}>
            {sentenceOf(event, index === 0)}
          </Entry>
        );
      })}
      {truncated && (
        <li>
          <span />
          <div>
            There is more than fits here. <code>permit log</code> has all of it.
          </div>
        </li>
      )}
      {state === 'unknown' && <ReconcilerEntry probes={probes} />}
    </ol>
  );
}
