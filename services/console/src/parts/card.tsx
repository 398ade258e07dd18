// The pieces of a card that its row and its drawer share.

import type { CardView, Scope } from '@permit/contracts';
import type { JSX } from 'preact';
import { amount, fullTime } from '../format.ts';
import { useAction } from '../state/action.ts';
import { pathOf, post } from '../state/http.ts';
import { plainly } from '../visible.ts';

const NEARLY_SPENT = 0.8;

export function scopeLines({ args = {}, except = [], ...lists }: Scope): string[] {
  const rules = Object.entries(args).flatMap(([tool, byName]) =>
    Object.entries(byName).map(([name, rule]) => {
      const bounds = Array.isArray(rule) ? rule.map(String) : Object.entries(rule).map((bound) => bound.join(' '));
      return `${tool}.${name}: ${bounds.join(', ')}`;
    }),
  );
  return [...Object.values(lists).flat(), ...except.map((path) => `except ${path}`), ...rules];
}

export function Budget({ card: { limit, used, windows, remaining } }: { card: CardView }): JSX.Element {
  return (
    <div class="budget">
      {Object.entries(limit).map(([unit, most]) => {
        const share = Number(most) === 0 ? 1 : Math.min(1, Number(used[unit] ?? 0) / Number(most));
        const window = Object.hasOwn(windows, unit) ? windows[unit] : undefined;
        const spent = Number(remaining[unit]) === 0;
        return (
          <div key={unit} title={window && `Renews ${fullTime(window.resets_at)}`}>
            <span>
              <strong>{amount(used[unit] ?? 0)}</strong> of {amount(most)} {unit}
              {window && ` per ${window.per}`}
              {spent && share < 1 && ', but a parent has none left'}
            </span>
            <span class="meter">
              <span
                class={spent ? 'refused' : share >= NEARLY_SPENT ? 'reviewed' : undefined}
                style={{ width: `${100 * share}%` }}
              />
            </span>
          </div>
        );
      })}
    </div>
  );
}

export function RevokeButton({ id, onDone }: { id: string; onDone(): void }): JSX.Element {
  const [, act] = useAction();
  return (
    <button
      type="button"
      class="danger"
      aria-label={plainly(`Revoke ${id}`)}
      // The second half of a double click was meant for a dialog or a message that has just closed.
      onClick={({ detail }) => detail < 2 && act(() => post(pathOf('cards', id, 'revoke')).then(onDone))}
    >
      Revoke
    </button>
  );
}
