import type { ComponentChildren, JSX } from 'preact';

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

export function Section({ title, children }: Titled): JSX.Element {
  return (
    <section class="section">
      <h3>{title}</h3>
      {children}
    </section>
  );
}

/** One term of a `<dl>`. With nothing to say, it is left out. */
export function Fact({
  name,
  children,
}: {
  name: ComponentChildren;
  children?: ComponentChildren;
}): JSX.Element | null {
  return children === undefined || children === false || children === '' ? null : (
    <div>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}
