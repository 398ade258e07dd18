import type { CardView } from '@permit/contracts';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { counted } from '../format.ts';
import { Badge } from '../parts/badge.tsx';
import { Budget, RevokeButton, scopeLines } from '../parts/card.tsx';
import { CardLink } from '../parts/link.tsx';
import { Text } from '../parts/text.tsx';
import { TimeLeft } from '../parts/time.tsx';
import { tell } from '../state/action.ts';
import { api } from '../state/api.ts';
import { may } from '../state/session.ts';
import { type Row, type Source, useLatest } from '../state/steady.ts';

const MAX_NAMED = 3;

const CARDS: Source<CardView> = { name: 'card', read: api.getCard, mayChange: ({ state }) => state === 'live' };

const some = (names: string[]): string =>
  names.slice(0, MAX_NAMED).join(', ') + (names.length > MAX_NAMED ? ` +${names.length - MAX_NAMED}` : '');

/** `below` counts its children among the cards on this page. */
export function CardRow({ row, below }: { row: Row<CardView>; below: number }): JSX.Element {
  const { latest: card, ref } = useLatest<CardView, HTMLLIElement>(CARDS, row);
  const { id, subject, state, decision, tools, scope, parent, ends_at, requires_human_for, otherwise } = card;
  const end = useRef<HTMLDivElement>(null);
  const onRevoked = (): void => {
    tell(`Card ${id} is revoked, with any cards beneath it.`);
    end.current?.focus({ preventScroll: true });
  };
  return (
    <li ref={ref} class={state === 'live' ? undefined : 'done'}>
      <div class="whose">
        <strong>
          <Text of={subject} />
        </strong>
        <span>
          <CardLink id={id} />
        </span>
        <small>
          {parent && 'under '}
          {parent && <CardLink id={parent} />}
          {parent && below > 0 && ' · '}
          {below > 0 && `${counted(below, 'card')} beneath`}
        </small>
      </div>
      <div class="rights">
        <span>
          {decision === 'deny' && <span class="badge bad">Forbids</span>} <Text of={some(tools)} mono />
        </span>
        <span class="muted">
          <Text of={decision === 'deny' ? 'on any target' : some(scopeLines(scope)) || 'with no target'} mono />
        </span>
        <small>
          {requires_human_for?.length ? <Text of={`A person approves ${some(requires_human_for)}. `} /> : null}
          {card.requires_human_above && 'A person approves large amounts. '}
          {otherwise !== 'deny' && `Outside its scope: ${otherwise}.`}
        </small>
      </div>
      <Budget card={card} />
      <div class="left">{state === 'live' && <TimeLeft until={ends_at} />}</div>
      <div class="end" ref={end} tabIndex={-1}>
        {state === 'live' && may('issuer') ? <RevokeButton id={id} onDone={onRevoked} /> : <Badge state={state} />}
      </div>
    </li>
  );
}
