import type { CallView } from '@permit/contracts';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { quantities } from '../format.ts';
import { Fact } from '../parts/layout.tsx';
import { CallLink, CardLink } from '../parts/link.tsx';
import { QueueItem } from '../parts/queue-item.tsx';
import { TimeAgo } from '../parts/time.tsx';
import { EvidenceEntry, ReconcilerEntry } from '../parts/timeline.tsx';
import { useAction } from '../state/action.ts';
import { pathOf, post } from '../state/http.ts';
import { may } from '../state/session.ts';
import { type Row, useLatest } from '../state/steady.ts';

function RulingForm({ onSettle }: { onSettle(ruling: object): void }): JSX.Element {
  const onSubmit = (event: SubmitEvent): void => {
    event.preventDefault();
    onSettle(Object.fromEntries(new FormData(event.target as HTMLFormElement)));
  };
  if (!may('admin')) return <span class="muted">An admin can settle this, after checking at the destination.</span>;
  return (
    <form onSubmit={onSubmit}>
      <select name="status" aria-label="Outcome" required>
        <option value="">What happened?</option>
        <option value="succeeded">Succeeded: it ran</option>
        <option value="errored">Errored: it ran, with an error</option>
        <option value="failed">Failed: it had no effect</option>
      </select>
      <input name="note" aria-label="Note" placeholder="How do you know?" maxLength={4000} required />
      <button type="submit" class="primary">
        Settle
      </button>
    </form>
  );
}

function resultOf({ state, evidence }: CallView): string | undefined {
  if (state === 'unknown') return undefined;
  const settler = evidence.findLast(({ status }) => status === state)?.by;
  return settler ? `Settled by ${settler}.` : 'Settled.';
}

export function UnknownCall({ row }: { row: Row<CallView> }): JSX.Element {
  const { id, targets, charged, card, evidence, probes, at } = row.item;
  const [latest, setLatest] = useLatest('calls', row, ({ state }) => state === 'unknown');
  const [mine, setMine] = useState(false);
  const [, act] = useAction();
  const settle = (ruling: object): void =>
    act(async () => {
      setLatest(await post(pathOf('calls', id, 'resolve'), ruling));
      setMine(true);
    });
  return (
    <QueueItem
      call={latest}
      verb="may have run"
      aside={<TimeAgo at={at} />}
      controls={<RulingForm onSettle={settle} />}
      result={resultOf(latest)}
      mine={mine}
    >
      <ol class="timeline">
        {evidence.map((entry) => (
          <EvidenceEntry key={entry.seq} of={entry} />
        ))}
        <ReconcilerEntry probes={probes} />
      </ol>
      <dl class="facts">
        <Fact name="Targets" of={targets} />
        <Fact name="Holds">{quantities(charged)}</Fact>
        <Fact name="Card">{card && <CardLink id={card} />}</Fact>
        <Fact name="Call">
          <CallLink id={id} />
        </Fact>
      </dl>
    </QueueItem>
  );
}
