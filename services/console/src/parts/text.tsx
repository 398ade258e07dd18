import type { JSX } from 'preact';
import { piecesOf, plainly } from '../visible.ts';

/** Past this, a text is marked in plain brackets, so that it cannot bury the page in elements. */
const MAX_PIECES = 400;

/** Shows anything that someone else wrote. It stays text, hides nothing, and cannot reorder what is around it. */
export function Text({ of, mono }: { of: string | undefined; mono?: boolean }): JSX.Element {
  const pieces = piecesOf(of ?? '');
  return (
    <bdi dir="ltr" class={mono ? 'mono' : undefined}>
      {pieces.length > MAX_PIECES
        ? plainly(of ?? '')
        : pieces.map(({ text, hidden }) => (hidden ? <mark class="unseen">{text}</mark> : text))}
    </bdi>
  );
}

export function Chips({ of }: { of: string[] }): JSX.Element {
  return (
    <span class="chips">
      {of.map((text) => (
        <span key={text} class="chip">
          <Text of={text} />
        </span>
      ))}
    </span>
  );
}
