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
  controls: ComponentChildren;
  /** Once there is one, it covers the controls, which keep their room so that nothing beneath them moves. */
  result?: string;
  /** The person decided it here, so the focus was on a control that is now gone. */
  mine: boolean;
  /** Two halves: what happened, and the call's facts. */
  children: ComponentChildren;
}

export function QueueItem({ call, element, verb, aside, controls, result, mine, children }: Props): JSX.Element {
  const titleId = useId();
  const cover = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (mine) cover.current?.focus({ preventScroll: true });
  }, [mine]);
  return (
    <article ref={element} class={result ? 'panel item done' : 'panel item'} aria-labelledby={titleId}>
      <header>
        <h2 id={titleId}>
          <Text of={call.subject} /> <span class="muted">{verb}</span> <Text of={call.tool} mono />
        </h2>
        <span class="aside">{aside}</span>
      </header>
      <div class="halves">{children}</div>
      <footer class="decision">
        <div class="controls">{controls}</div>
        {result && (
          <div class="result" ref={cover} tabIndex={-1}>
            <Badge state={call.state} /> <Text of={result} />
          </div>
        )}
      </footer>
    </article>
  );
}
