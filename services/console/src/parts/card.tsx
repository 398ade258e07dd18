// The pieces of a card that its row and its drawer share.

import { type CardView, own, type Scope } from '@permit/contracts';
import type { JSX } from 'preact';
import { amount, fullTime } from '../format.ts';
import { useAction } from '../state/action.ts';
import { api } from '../state/api.ts';
import { plainly } from '../visible.ts';
import { ActionButton } from './button.tsx';
import { Gauge } from './gauge.tsx';

export function scopeLines({ args = {}, except = [], ...lists }: Scope): string[] {
  const rules = Object.entries(args).flatMap(([tool, byName]) =>
    Object.entries(byName).map(([name, rule]) => {
      const bounds = Array.isArray(rule) ? rule.map(String) : Object.entries(rule).map((bound) => bound.join(' '));
      return `${tool}.${name}: ${bounds.join(', ')}`;
    }),
  );
  return [...Object.values(lists).flat(), ...except.map((path) => `except ${path}`), ...rules];
}

function Meter({ card, unit }: { card: CardView; unit: string }): JSX.Element {
  const [max, window] = [own(card.limit, unit), own(card.windows, unit)];
  const [used, left] = [own(card.used, unit) ?? 0, own(card.remaining, unit) ?? 0];
  const room = Number(used) + Number(left);
  // The margin is for sums such as 0.1 + 0.2.
  const isCapped = max === undefined || room < Number(max) * (1 - 1e-12);
  return (
    <Gauge share={room === 0 ? 1 : Number(used) / room} title={window && `Renews ${fullTime(window.resets_at)}`}>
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
