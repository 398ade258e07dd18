import type { Envelope, EvidenceRecorded } from '@permit/contracts';
import type { JSX } from 'preact';
import { Panel } from '../parts/layout.tsx';
import { CallLink } from '../parts/link.tsx';
import { Pager } from '../parts/pager.tsx';
import { Pending } from '../parts/states.tsx';
import { Text } from '../parts/text.tsx';
import { EvidenceEntry } from '../parts/timeline.tsx';
import { getPage } from '../state/http.ts';
import { useQuery } from '../state/query.ts';
import { route } from '../state/route.ts';

const PAGE = 25;

export function Flagged(): JSX.Element {
  const { after } = route.value.search;
  const query = useQuery(`${after}`, () =>
    getPage<EvidenceRecorded & Envelope>('events', { flagged: true, after }, PAGE),
  );
  const { items, next = null } = query.data ?? {};
  return (
    <Panel title="Flagged evidence">
      {!items && <Pending query={query} what="flagged evidence" />}
      {items?.length === 0 ? (
        <p class="muted">
          {after ? 'No more.' : 'None.'} Evidence is flagged when it contradicts an outcome, or names a call that was
          never allowed.
        </p>
      ) : (
        <ol class="timeline">
          {items?.map(({ call, note: _, ...evidence }) => (
            <EvidenceEntry key={evidence.seq} of={evidence}>
              {' for '}
              {evidence.flag === 'unmatched' ? <Text of={call} mono /> : <CallLink id={call} />}
            </EvidenceEntry>
          ))}
        </ol>
      )}
      <Pager next={next} from="oldest" />
    </Panel>
  );
}
