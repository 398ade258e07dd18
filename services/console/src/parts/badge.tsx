import type { JSX } from 'preact';
import { STATES } from '../words.ts';

export function Badge({ state }: { state: keyof typeof STATES }): JSX.Element {
  const [label, tone] = STATES[state];
  return <span class={`badge ${tone}`}>{label}</span>;
}
