// The rows of an `<ol class="timeline">`.

import type { CallView } from '@permit/contracts';
import type { ComponentChildren, JSX } from 'preact';
import { counted } from '../format.ts';
import { type Evidence, FLAGS, PROBES, SOURCES } from '../words.ts';
import { Text } from './text.tsx';
import { Time } from './time.tsx';

const DIGEST = /^hmac:[0-9a-f]{32}$/;

type EntryProps = Pick<Evidence, 'at' | 'by' | 'receipt' | 'note'> & { children: ComponentChildren };

export function Entry({ at, by, receipt, note, children }: EntryProps): JSX.Element {
  return (
    <li>
      <Time at={at} />
      <div>
        {children}
        <small>
          <Text of={by} />
          {receipt && ' · receipt '}
          {receipt && <Text of={receipt} mono />}
        </small>
        {note && <blockquote>{DIGEST.test(note) ? <em>The note was erased.</em> : <Text of={note} />}</blockquote>}
      </div>
    </li>
  );
}

/** Its children say which call it is about, where that is not plain. */
export function EvidenceEntry({ of, children }: { of: Evidence; children?: ComponentChildren }): JSX.Element {
  return (
    <Entry {...of}>
      {SOURCES[of.source]} <strong>{of.status}</strong>
      {children}. {of.flag && <span class="badge bad">{FLAGS[of.flag]}</span>}
    </Entry>
  );
}

function Tries({ probes }: Pick<CallView, 'probes'>): JSX.Element {
  if (!probes || (probes.count === 0 && !probes.next_at))
    return <div>It has no receipt URL to ask. Only a report, a receipt or a person can settle this.</div>;
  const { count, last, next_at } = probes;
  return (
    <div>
      {last ? `Asked the destination ${counted(count, 'time')}; last, ${PROBES[last]}. ` : 'Has not asked yet. '}
      {next_at ? 'Next try at ' : 'It has stopped asking.'}
      {next_at && <Time at={next_at} />}
    </div>
  );
}

/** What the reconciler has tried for an unknown call, and what it will do. */
export function ReconcilerEntry({ probes }: Pick<CallView, 'probes'>): JSX.Element {
  return (
    <li>
      <span>Reconciler</span>
      <Tries probes={probes} />
    </li>
  );
}
