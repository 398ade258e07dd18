import type { CallStory, LedgerEvent } from '@permit/contracts';
import type { JSX } from 'preact';
import { Text } from '../parts/text.tsx';
import { Entry, EvidenceEntry, ReconcilerEntry } from '../parts/timeline.tsx';
import { PROBES } from '../words.ts';
import { LATE, verdictsOf } from './verdicts.tsx';

const DECISIONS = { allow: 'allowed', review: 'put to a person', deny: 'refused' };

function sentenceOf(event: LedgerEvent, { attempts }: CallStory): string {
  switch (event.type) {
    case 'call.decided': {
      const other = attempts.find(({ seq }) => seq === event.seq)?.action;
      const again = event.seq === attempts[0]?.seq ? 'Sent' : 'Sent again';
      const sent = other ? `Sent with another action (${[other.tool, ...other.targets].join(' ')})` : again;
      return `${sent}, and ${DECISIONS[event.decision]}${event.decision === 'deny' ? `: ${event.reason}` : ''}.`;
    }
    case 'call.approved':
      return 'Approved.';
    case 'call.rejected':
      return 'Rejected.';
    case 'approval.withdrawn':
      return 'An approval was withdrawn.';
    case 'review.noted':
      return LATE[event.verdict];
    case 'review.expired':
      return event.by === 'system' ? 'Its time ran out.' : 'Its sender withdrew it.';
    case 'call.extended':
      return 'The tool was still at work, and got more time.';
    case 'call.probed':
      return `The reconciler asked the destination, and ${PROBES[event.result]}.`;
    default:
      return event.type;
  }
}

export function StoryEvents({ story }: { story: CallStory }): JSX.Element {
  const { events, evidence, state, probes, truncated } = story;
  const verdicts = verdictsOf(story);
  return (
    <ol class="timeline">
      {events.map((event) => {
        const { seq, at, by, type } = event;
        if (type === 'evidence.recorded') {
          // The call's own copy has its note and receipt in clear text. Not all evidence is kept with it.
          return (
            <EvidenceEntry key={seq} of={evidence.find((kept) => kept.seq === seq) ?? { ...event, note: undefined }} />
          );
        }
        return (
          <Entry
            key={seq}
            at={at}
            by={by}
            note={verdicts.find((verdict) => verdict.by === by && verdict.at === at)?.note}
          >
            <Text of={sentenceOf(event, story)} />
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
