import type { CallStory, LedgerEvent } from '@permit/contracts';
import type { JSX } from 'preact';
import { Evidence, Note, Probes } from '../parts/evidence.tsx';
import { Text } from '../parts/text.tsx';
import { Time } from '../parts/time.tsx';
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
    case 'call.probed':
      return `The reconciler asked the destination, and ${PROBES[event.result]}.`;
    default:
      return event.type;
  }
}

export function Timeline({ story }: { story: CallStory }): JSX.Element {
  const { events, evidence, review, state, probes, truncated } = story;
  return (
    <ol class="timeline">
      {events.map((event, index) => {
        // The call's own copy has its note and receipt in clear text. Not all evidence is kept with it.
        const entry =
          event.type === 'evidence.recorded' &&
          (evidence.find(({ seq }) => seq === event.seq) ?? { ...event, note: undefined });
        return (
          <li key={event.seq}>
            <Time at={event.at} />
            <div>
              {entry ? (
                <Evidence entry={entry} />
              ) : (
                <>
                  {sentenceOf(event, index === 0)}
                  <small>
                    <Text of={event.by} />
                  </small>
                  {event.type === `call.${review?.verdict}` && <Note text={review?.note} />}
                </>
              )}
            </div>
          </li>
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
      {state === 'unknown' && <Probes probes={probes} />}
    </ol>
  );
}
