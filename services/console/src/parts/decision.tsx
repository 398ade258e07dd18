import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

interface Props {
  /** Once there is one, it covers the controls, which keep their room so that nothing beneath them moves. */
  result: ComponentChildren;
  /** The person decided it here, so the focus was on a control that is now gone. */
  mine: boolean;
  children: ComponentChildren;
}

export function Decision({ result, mine, children }: Props): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (mine) element.current?.focus({ preventScroll: true });
  }, [mine]);
  return (
    <footer class={result ? 'decision made' : 'decision'}>
      <div class="controls">{children}</div>
      {result && (
        <div class="result" ref={element} tabIndex={-1}>
          {result}
        </div>
      )}
    </footer>
  );
}
