// A catalog that is written by hand has no fingerprint of a tool as its own server describes it. Each card then
// keeps the one under which it was first used.

import { type CallDecided, own } from '@permit/contracts';
import { type CardRow, chainOf, must, type State } from './state.ts';

export const upstreamOf = ({ upstreams }: CardRow, tool: string): string | undefined => own(upstreams, tool);

export function pinUpstream(state: State, { facts: { tool, upstream }, card, decision, repeat }: CallDecided): void {
  if (upstream === undefined || card === undefined || decision === 'deny' || repeat) return;
  for (const row of chainOf(state, must(state, 'cards', card))) {
    if (upstreamOf(row, tool) !== undefined) continue;
    state.set('cards', row.card.id, { ...row, upstreams: { ...row.upstreams, [tool]: upstream } });
  }
}
