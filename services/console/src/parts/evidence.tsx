import type { CallView } from '@permit/contracts';
import type { JSX } from 'preact';
import { counted } from '../format.ts';
import { FLAGS, PROBES, SOURCES } from '../words.ts';
import { Text } from './text.tsx';
import { Time } from './time.tsx';

export function Evidence({ entry }: { entry: CallView['evidence'][number] }): JSX.Element {
  const { source, status, by, receipt, note, flag } = entry;
  return (
    <>
      {SOURCES[source]} <strong>{status}</strong>. {flag && <span class="badge bad">{FLAGS[flag]}</span>}
      <small>
        <Text of={by} />
        {receipt && ' · receipt '}
        {receipt && <Text of={receipt} mono />}
      </small>
      <Note text={note} />
    </>
  );
}

export function Note({ text }: { text?: string }): JSX.Element | null {
  if (!text) return null;
  return (
    <blockquote>{/^hmac:[0-9a-f]{32}$/.test(text) ? <em>The note was erased.</em> : <Text of={text} />}</blockquote>
  );
}

function Tries({ probes }: Pick<CallView, 'probes'>): JSX.Element {
  if (!probes || (probes.count === 0 && !probes.next_at))
    return <>It has no receipt URL to ask. Only a report, a receipt or a person can settle this.</>;
  const { count, last, next_at } = probes;
  return (
    <>
      {last ? `Asked the destination ${counted(count, 'time')}; last, ${PROBES[last]}. ` : 'Has not asked yet. '}
      {next_at ? 'Next try at ' : 'It has stopped asking.'}
      {next_at && <Time at={next_at} />}
    </>
  );
}

/** A timeline's row on what the reconciler has tried for an unknown call, and what it will do. */
export function Probes({ probes }: Pick<CallView, 'probes'>): JSX.Element {
  return (
    <li>
      <span class="muted">Reconciler</span>
      <div>
        <Tries probes={probes} />
      </div>
    </li>
  );
}
