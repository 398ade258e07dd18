import type { ComponentChildren, JSX } from 'preact';

const NEARLY_SPENT = 0.8;

interface Props {
  used: number | string;
  of: number | string;
  title?: string;
  children: ComponentChildren;
}

/** One line of a `.budget`: its words, above a bar. */
export function Gauge({ used, of, title, children }: Props): JSX.Element {
  const share = Number(of) === 0 ? 1 : Number(used) / Number(of);
  return (
    <div title={title}>
      <span>{children}</span>
      <span class="meter">
        <span
          class={share >= 1 ? 'refused' : share >= NEARLY_SPENT ? 'reviewed' : undefined}
          style={{ width: `${100 * Math.min(1, share)}%` }}
        />
      </span>
    </div>
  );
}
