import type { Envelope, EvidenceRecorded } from '@permit/contracts';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { CallLink } from '../parts/link.tsx';
import { Pending } from '../parts/states.tsx';
import { Text } from '../parts/text.tsx';
import { Time } from '../parts/time.tsx';
import { getPage } from '../state/http.ts';
import { useQuery } from '../state/query.ts';
import { FLAGS, SOURCES } from '../words.ts';

const PAGE = 25;

export function Flagged(): JSX.Element {
  const [cursors, setCursors] = useState<number[]>([]);
  const after = cursors.at(-1);
  const query = useQuery(`${after}`, () =>
    getPage<EvidenceRecorded & Envelope>('events', { flagged: true, after }, PAGE),
  );
  const { items, next = null } = query.data ?? {};
  return (
    <section class="panel" aria-labelledby="flagged">
      <header>
        <h2 id="flagged">Flagged evidence</h2>
      </header>
      <div class="inside">
        {!items && <Pending query={query} what="flagged evidence" />}
        {items?.length === 0 && (
          <p class="muted">
            {after ? 'No more.' : 'None.'} Evidence is flagged when it contradicts an outcome, or names a call that was
            never allowed.
          </p>
        )}
        <ol class="timeline">
          {items?.map(({ seq, at, by, call, source, status, flag }) => (
            <li key={seq}>
              <Time at={at} />
              <div>
                {SOURCES[source]} <strong>{status}</strong> for{' '}
                {flag === 'unmatched' ? <Text of={call} mono /> : <CallLink id={call} />}.{' '}
                {flag && <span class="badge bad">{FLAGS[flag]}</span>}
                <small>
                  <Text of={by} />
                </small>
              </div>
            </li>
          ))}
        </ol>
        {(after !== undefined || next !== null) && (
          <p class="pager">
            <button type="button" disabled={after === undefined} onClick={() => setCursors(cursors.slice(0, -1))}>
              Older
            </button>
            <button type="button" disabled={next === null} onClick={() => setCursors([...cursors, next as number])}>
              Newer
            </button>
          </p>
        )}
      </div>
    </section>
  );
}
