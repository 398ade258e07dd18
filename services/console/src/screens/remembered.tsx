import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { AskingButton, type Question } from '../parts/button.tsx';
import { Panel } from '../parts/layout.tsx';
import { CardLink } from '../parts/link.tsx';
import { Pending } from '../parts/states.tsx';
import { Text } from '../parts/text.tsx';
import { TimeLeft } from '../parts/time.tsx';
import { tell } from '../state/action.ts';
import { api } from '../state/api.ts';
import { useQuery } from '../state/query.ts';
import { may } from '../state/session.ts';
import { plainly } from '../visible.ts';

const PAGE = 25;

const forgetting = (card: string, key: string, target: string): Question => ({
  title: 'Forget this target?',
  about: (
    <p>
      The next call on <Text of={target} mono /> under card <Text of={card} mono /> asks a person again.
    </p>
  ),
  verb: 'Forget it',
  work: async () => tell((await api.forget(card, { target: key })).message),
});

/** The targets that approvers have added to what a card covers. */
export function Remembered({ card }: { card: string }): JSX.Element {
  const query = useQuery(['remembered', card], (options) => api.remembered(card, options));
  const [shown, setShown] = useState(PAGE);
  const items = query.data?.items;
  if (!items) return <Pending query={query} what="remembered targets" />;
  if (items.length === 0) return <p class="muted">It remembers no target.</p>;
  return (
    <>
      <ul class="remembered">
        {items.slice(0, shown).map(({ key, target, effect, until }) => (
          <li key={key}>
            <div>
              <Text of={target} mono />
              <small>
                <Text of={effect} /> · <TimeLeft until={until} />
              </small>
            </div>
            {may('issuer', 'approver') && (
              <AskingButton class="danger" label={plainly(`Forget ${target}`)} question={forgetting(card, key, target)}>
                Forget
              </AskingButton>
            )}
          </li>
        ))}
      </ul>
      {items.length > shown && (
        <button type="button" onClick={() => setShown(4 * shown)}>
          Show more of the {items.length}
        </button>
      )}
    </>
  );
}

interface PanelProps {
  cards: { id: string; subject?: string }[];
  children?: ComponentChildren;
}

export function RememberedPanel({ cards, children }: PanelProps): JSX.Element {
  return (
    <Panel title="Remembered targets">
      {cards.map(({ id, subject }) => (
        <div key={id} class="stack">
          <h3>
            Card <CardLink id={id} /> {subject && <Text of={`of ${subject}`} />}
          </h3>
          <Remembered card={id} />
        </div>
      ))}
      {children}
    </Panel>
  );
}
