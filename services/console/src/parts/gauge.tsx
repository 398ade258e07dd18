import type { ComponentChildren, JSX } from 'preact';

const NEARLY_SPENT = 0.8;

interface Props {
  /** How much is spent, from 0 to 1. */
  share: number;
  title?: string;
  children: ComponentChildren;
}

/** One line of a `.budget`: its words, above a bar. */
export function Gauge({ share, title, children }: Props): JSX.Element {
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
