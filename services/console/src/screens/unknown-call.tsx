import type { CallView } from '@permit/contracts';
import type { JSX } from 'preact';
import { useId, useState } from 'preact/hooks';
import { quantities } from '../format.ts';
import { Badge } from '../parts/badge.tsx';
import { Decision } from '../parts/decision.tsx';
import { Evidence, Probes } from '../parts/evidence.tsx';
import { Fact } from '../parts/layout.tsx';
import { CallLink, CardLink } from '../parts/link.tsx';
import { Chips, Text } from '../parts/text.tsx';
import { Time, TimeAgo } from '../parts/time.tsx';
import { useAction } from '../state/action.ts';
import { get, pathOf, post } from '../state/http.ts';
import { useQuery } from '../state/query.ts';
import { may } from '../state/session.ts';

const RULINGS = {
  succeeded: 'Succeeded: it ran',
  errored: 'Errored: it ran, with an error',
  failed: 'Failed: it had no effect',
};

export function UnknownCall({ call, gone }: { call: CallView; gone: boolean }): JSX.Element {
  const { id, subject, tool, targets, card, evidence, probes, at } = call;
  const [settled, setSettled] = useState<CallView>();
  const [mine, setMine] = useState(false);
  const [, act] = useAction();
  const titleId = useId();
  useQuery(gone && !settled ? id : undefined, async () => setSettled(await get<CallView>(pathOf('calls', id))));

  const settle = (event: SubmitEvent): void => {
    event.preventDefault();
    const ruling = Object.fromEntries(new FormData(event.target as HTMLFormElement));
    act(async () => {
      setSettled(await post<CallView>(pathOf('calls', id, 'resolve'), ruling));
      setMine(true);
    });
  };
  const settler = settled?.evidence.findLast(({ status }) => status === settled.state)?.by;
  const result = (settled || gone) && (
    <>
      {settled && <Badge state={settled.state} />} <Text of={settler ? `Settled by ${settler}.` : 'Settled.'} />
    </>
  );

  return (
    <article class={result ? 'panel item done' : 'panel item'} aria-labelledby={titleId}>
      <header>
        <h2 id={titleId}>
          <Text of={subject} /> <span class="muted">may have run</span> <Text of={tool} mono />
        </h2>
        <span class="aside">
          <TimeAgo at={at} />
        </span>
      </header>
      <div class="halves">
        <ol class="timeline">
          {evidence.map((entry) => (
            <li key={entry.seq}>
              <Time at={entry.at} />
              <div>
                <Evidence entry={entry} />
              </div>
            </li>
          ))}
          <Probes probes={probes} />
        </ol>
        <dl class="facts">
          <Fact name="Targets">{targets.length > 0 && <Chips of={targets} />}</Fact>
          <Fact name="Holds">{quantities(call.charged)}</Fact>
          <Fact name="Card">{card && <CardLink id={card} />}</Fact>
          <Fact name="Call">
            <CallLink id={id} />
          </Fact>
        </dl>
      </div>
      <Decision result={result} mine={mine}>
        {may('admin') ? (
          <form onSubmit={settle}>
            <select name="status" aria-label="Outcome" required>
              <option value="">What happened?</option>
              {Object.entries(RULINGS).map(([status, label]) => (
                <option key={status} value={status}>
                  {label}
                </option>
              ))}
            </select>
            <input name="note" aria-label="Note" placeholder="How do you know?" maxLength={4000} required />
            <button type="submit" class="primary">
              Settle
            </button>
          </form>
        ) : (
          <span class="muted">An admin can settle this, after checking at the destination.</span>
        )}
      </Decision>
    </article>
  );
}
