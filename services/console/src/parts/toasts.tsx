import type { JSX } from 'preact';
import { dismiss, toast } from '../state/action.ts';
import { trouble } from '../state/head.ts';
import { stale } from '../state/query.ts';
import { Icon, IconButton } from './icon.tsx';
import { Text } from './text.tsx';

/** These float above the page, since a banner that pushed it down would move its buttons. */
export function Toasts(): JSX.Element {
  const told = toast.value;
  const failure = trouble.value ?? stale.value;
  return (
    <div class="toasts" aria-live="assertive">
      {failure && (
        <div class="toast">
          <Icon name="warning" />
          <span>
            <Text of={failure.message} /> What you see may be out of date.{' '}
            {failure.status === 0 && 'Check your connection, and that the server runs.'} This page keeps trying.
          </span>
        </div>
      )}
      {told && (
        <div class="toast">
          <Icon name={told.failed ? 'warning' : 'check'} />
          <Text of={told.text} />
          <IconButton icon="cross" label="Dismiss" onClick={dismiss} />
        </div>
      )}
    </div>
  );
}
