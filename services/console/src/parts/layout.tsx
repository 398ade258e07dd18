import type { ComponentChildren, JSX } from 'preact';
import { Chips, Text } from './text.tsx';

interface Titled {
  title: string;
  children?: ComponentChildren;
}

/** A screen's title. Its children are the screen's own actions. */
export function Heading({ title, about, children }: Titled & { about: string }): JSX.Element {
  return (
    <header class="heading">
      <h1 tabIndex={-1}>{title}</h1>
      <p>{about}</p>
      <div class="actions">{children}</div>
    </header>
  );
}

export function Panel({ title, aside, children }: Titled & { aside?: string }): JSX.Element {
  return (
    <section class="panel" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {aside && <span class="aside">{aside}</span>}
      </header>
      <div class="inside stack">{children}</div>
    </section>
  );
}

export function Section({ title, children }: Titled): JSX.Element {
  return (
    <section class="section">
      <h3>{title}</h3>
      {children}
    </section>
  );
}

interface FactProps {
  name: string;
  /** What someone else wrote: one text, or a list. */
  of?: string | string[];
  mono?: boolean;
  children?: ComponentChildren;
}

/** One term of a `<dl>`. With nothing to say, it is left out. */
export function Fact({ name, of, mono, children }: FactProps): JSX.Element | null {
  if (!children && !of?.length) return null;
  return (
    <div>
      <dt>
        <Text of={name} />
      </dt>
      <dd>{children ?? (Array.isArray(of) ? <Chips of={of} /> : <Text of={of} mono={mono} />)}</dd>
    </div>
  );
}
