import type { CallView } from '@permit/contracts';
import type { ComponentChildren, JSX, RefObject } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { Badge } from './badge.tsx';
import { Text } from './text.tsx';

interface Props {
  /** As it is now. */
  call: CallView;
  element: RefObject<HTMLElement | null>;
  verb: string;
  aside: ComponentChildren;
  /** A line of fixed height, above the controls. */
  standing?: ComponentChildren;
  controls: ComponentChildren;
  /** The call's state and `result` then cover the controls, which keep their room so that nothing beneath them moves. */
  covered: boolean;
  result: ComponentChildren;
  /** A new value means that the person has acted here, with a control that is now gone and had the focus. */
  acted: unknown;
  /** Two halves: what happened, and the call's facts. */
  children: ComponentChildren;
}

export function QueueItem(props: Props): JSX.Element {
  const { call, element, verb, aside, standing, controls, covered, result, acted, children } = props;
  const titleId = useId();
  const footer = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (acted) footer.current?.focus({ preventScroll: true });
  }, [acted]);
  return (
    <article ref={element} class={covered ? 'panel item done' : 'panel item'} aria-labelledby={titleId}>
      <header>
        <h2 id={titleId}>
          <Text of={call.subject} /> <span class="muted">{verb}</span> <Text of={call.tool} mono />
        </h2>
        <span class="aside">{aside}</span>
      </header>
      <div class="halves">{children}</div>
      <footer class="decision" ref={footer} tabIndex={-1}>
        {standing}
        <div class="controls">{controls}</div>
        {covered && (
          <div class="result">
            <Badge state={call.state} /> {result}
          </div>
        )}
      </footer>
    </article>
  );
}
