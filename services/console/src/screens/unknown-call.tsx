import type { CallView, Resolution } from '@permit/contracts';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { quantities } from '../format.ts';
import { ActionButton } from '../parts/button.tsx';
import { Fact } from '../parts/layout.tsx';
import { CallLink, CardLink } from '../parts/link.tsx';
import { QueueItem } from '../parts/queue-item.tsx';
import { Text } from '../parts/text.tsx';
import { TimeAgo } from '../parts/time.tsx';
import { EvidenceEntry, ReconcilerEntry } from '../parts/timeline.tsx';
import { useAction } from '../state/action.ts';
import { api } from '../state/api.ts';
import { CALLS } from '../state/calls.ts';
import { may } from '../state/session.ts';
import { type Row, useLatest } from '../state/steady.ts';

function RulingForm({ settle }: { settle(ruling: Resolution): Promise<void> }): JSX.Element {
  const action = useAction();
  const onSubmit = (event: SubmitEvent): void => {
    event.preventDefault();
    const { status, note } = Object.fromEntries(new FormData(event.target as HTMLFormElement));
    void action.run('settle', () => settle({ status, note } as Resolution));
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
      <ActionButton action={action} name="settle" class="primary">
        Settle
      </ActionButton>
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
  const { latest, setLatest, ref } = useLatest(CALLS, row);
  const [mine, setMine] = useState(false);
  const settle = async (ruling: Resolution): Promise<void> => {
    setLatest(await api.resolve(id, ruling));
    setMine(true);
  };
  const result = resultOf(latest);
  return (
    <QueueItem
      call={latest}
      element={ref}
      verb="may have run"
      aside={<TimeAgo at={at} />}
      controls={<RulingForm settle={settle} />}
      covered={result !== undefined}
      result={<Text of={result} />}
      acted={mine}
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
