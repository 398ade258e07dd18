import type { ComponentChildren, JSX } from 'preact';
import { Failure } from '../state/api.ts';
import { type Query, reload } from '../state/query.ts';
import type { Tone } from '../words.ts';
import { Icon, type IconName } from './icon.tsx';
import { Text } from './text.tsx';

interface Props {
  icon: IconName;
  title: string;
  children: ComponentChildren;
}

export function Empty({ icon, title, children }: Props): JSX.Element {
  return (
    <div class="empty">
      <Icon name={icon} />
      <strong>{title}</strong>
      <p>{children}</p>
    </div>
  );
}

export function Notice({ tone, children }: { tone: Tone; children: ComponentChildren }): JSX.Element {
  return (
    <div class={`notice ${tone}`}>
      <Icon name={tone === 'good' ? 'check' : 'warning'} />
      <div>{children}</div>
    </div>
  );
}

export function Spinner({ text }: { text: string }): JSX.Element {
  return (
    <div class="empty" role="status">
      <span class="spinner" />
      <p>
        <Text of={text} />
      </p>
    </div>
  );
}

function adviceFor(error: Error): string {
  const status = error instanceof Failure ? error.status : 500;
  if (status === 0) return 'Check your connection, and that the server runs.';
  if (status === 403) return 'Sign in with a key that may see this.';
  return status < 500 ? 'Check the filters, or the link that led here.' : "If it lasts, look at the server's log.";
}

/** What stands in for a query's data until there is some. */
export function Pending({ query: { error }, what }: { query: Query<unknown>; what: string }): JSX.Element {
  if (!error) return <Spinner text={`Loading ${what}…`} />;
  return (
    <div class="empty" role="alert">
      <Icon name="warning" />
      <strong>Could not load {what}</strong>
      <p>
        <Text of={error.message} /> {adviceFor(error)}
      </p>
      <button type="button" onClick={reload}>
        Try again
      </button>
    </div>
  );
}
