// The pieces of a card that its row and its drawer share.

import { type CardView, own, type Scope } from '@permit/contracts';
import type { JSX } from 'preact';
import { amount, fullTime } from '../format.ts';
import { useAction } from '../state/action.ts';
import { api } from '../state/api.ts';
import { plainly } from '../visible.ts';
import { ActionButton } from './button.tsx';
import { Gauge } from './gauge.tsx';

/** The lists of a scope that mean something other than "these are covered". */
const QUALIFIERS: Record<string, string> = {
  except: 'except ',
  read_only: 'read only ',
  review_writes: 'writes reviewed ',
  programs: 'programs: ',
  requested: 'requested ',
};

export function scopeLines({ args = {}, ...lists }: Scope): string[] {
  const rules = Object.entries(args).flatMap(([tool, byName]) =>
    Object.entries(byName).map(([name, rule]) => {
      const bounds = Array.isArray(rule) ? rule.map(String) : Object.entries(rule).map((bound) => bound.join(' '));
      return `${tool}.${name}: ${bounds.join(', ')}`;
    }),
  );
  const entries = Object.entries(lists).flatMap(([key, list]) => list.map((entry) => (QUALIFIERS[key] ?? '') + entry));
  // What is covered comes first, since a row has room for only a few.
  const covered = Object.entries(lists).flatMap(([key, list]) => (key in QUALIFIERS ? [] : list));
  return [...new Set([...covered, ...entries, ...rules])];
}

function Meter({ card, unit }: { card: CardView; unit: string }): JSX.Element {
  const [max, window] = [own(card.limit, unit), own(card.windows, unit)];
  const [used, left] = [own(card.used, unit) ?? 0, own(card.remaining, unit) ?? 0];
  const room = Number(used) + Number(left);
  // The margin is for sums such as 0.1 + 0.2.
  const isCapped = max === undefined || room < Number(max) * (1 - 1e-12);
  return (
    <Gauge used={used} of={room} title={window && `Renews ${fullTime(window.resets_at)}`}>
      {isCapped ? (
        <>
          <strong>{amount(left)}</strong> {unit} left under its ancestors
        </>
      ) : (
        <>
          <strong>{amount(used)}</strong> of {amount(max)} {unit}
          {window && ` per ${window.per}`}
        </>
      )}
    </Gauge>
  );
}

/** What the card can really spend: in each unit that it or an ancestor bounds, the least that any of them has left. */
export function Budget({ card }: { card: CardView }): JSX.Element {
  return (
    <div class="budget">
      {Object.keys(card.decision === 'deny' ? {} : { ...card.limit, ...card.remaining }).map((unit) => (
        <Meter key={unit} card={card} unit={unit} />
      ))}
    </div>
  );
}

export function RevokeButton({ id, onDone }: { id: string; onDone(): void }): JSX.Element {
  const action = useAction();
  const revoke = (): Promise<void> => api.revokeCard(id).then(onDone);
  return (
    <ActionButton action={action} name="revoke" class="danger" label={plainly(`Revoke ${id}`)} work={revoke}>
      Revoke
    </ActionButton>
  );
}
