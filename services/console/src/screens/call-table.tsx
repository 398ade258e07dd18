import type { CallView } from '@permit/contracts';
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { Badge } from '../parts/badge.tsx';
import { Panel } from '../parts/layout.tsx';
import { Link, storyHref } from '../parts/link.tsx';
import { Text } from '../parts/text.tsx';
import { Time } from '../parts/time.tsx';
import { CALLS, useLapsing } from '../state/calls.ts';
import { type Row, useLatest } from '../state/steady.ts';
import { plainly } from '../visible.ts';

const MAX_LETTERS = 200;

function CallRow({ row }: { row: Row<CallView> }): JSX.Element {
  const { latest, ref } = useLatest<CallView, HTMLTableRowElement>(CALLS, row);
  const { id, at, state, subject, tool, targets, reason, flagged, observed } = useLapsing(latest);
  return (
    <tr ref={ref}>
      <td class="when">
        <Time at={at} />
      </td>
      <td class="state">
        <Badge state={state} />
      </td>
      <td class="who">
        <Text of={subject ?? 'nobody'} />
      </td>
      <td class="what">
        <Link class="cover" href={storyHref(id)} label={plainly(`${tool}, call ${id}`)}>
          <Text of={tool} mono />
        </Link>
      </td>
      <td class="where">
        <Text of={targets.join(', ').slice(0, MAX_LETTERS)} mono />
      </td>
      <td class="why">
        {reason !== 'allowed' && <span class="mono">{reason}</span>}
        {observed && <span class="badge wait">Observed</span>}
        {flagged && <span class="badge bad">Flagged</span>}
      </td>
    </tr>
  );
}

/** While the pointer or the keyboard is among the rows, they are updated in place and new ones wait. */
export function CallTable({ calls }: { calls: CallView[] }): JSX.Element {
  const [hovered, setHovered] = useState(false);
  const [focused, setFocused] = useState(false);
  const rows = useRef(calls);
  const fresh = new Map(calls.map((call) => [call.id, call]));
  rows.current = hovered || focused ? rows.current.map((call) => fresh.get(call.id) ?? call) : calls;
  const behind = rows.current[0]?.id !== calls[0]?.id;
  return (
    <Panel title="Calls" aside={behind ? 'Newer calls wait while you are in the list' : 'Newest first'}>
      <table
        class="calls"
        onPointerEnter={() => setHovered(true)}
        onPointerLeave={() => setHovered(false)}
        onFocusIn={({ target }) => setFocused((target as Element).matches(':focus-visible'))}
        onFocusOut={() => setFocused(false)}
      >
        <thead>
          <tr>
            <th class="when">Time</th>
            <th class="state">State</th>
            <th class="who">Subject</th>
            <th class="what">Tool</th>
            <th class="where">Targets</th>
            <th class="why">Reason</th>
          </tr>
        </thead>
        <tbody>
          {rows.current.map((call) => (
            <CallRow key={call.id} row={{ item: call, gone: !fresh.has(call.id) }} />
          ))}
        </tbody>
      </table>
    </Panel>
  );
}
