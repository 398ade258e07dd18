import type { JSX } from 'preact';
import { Panel } from '../parts/layout.tsx';
import { CallLink } from '../parts/link.tsx';
import { Pager, pageStart } from '../parts/pager.tsx';
import { Pending } from '../parts/states.tsx';
import { Text } from '../parts/text.tsx';
import { EvidenceEntry } from '../parts/timeline.tsx';
import { api, fullPage } from '../state/api.ts';
import { useQuery } from '../state/query.ts';

const PAGE = 25;

export function Flagged(): JSX.Element {
  const after = pageStart();
  const query = useQuery(['flagged', after], (options) =>
    fullPage((page) => api.events({ flagged: true, ...page }, options), PAGE, after),
  );
  const items = query.data?.items.filter((event) => event.type === 'evidence.recorded');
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
      <Pager next={query.data?.next ?? null} from="oldest" />
    </Panel>
  );
}
