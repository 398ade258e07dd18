import type { Stretch } from '@permit/audit';
import { type CardView, Problem } from '@permit/contracts';
import { evolve, setRows } from '@permit/core';
import { cardView } from '../views/card.ts';
import { isFrozen } from '../views/tenant.ts';
import { Scratch } from './scratch.ts';

export interface Past {
  frozen: boolean;
  /** A card as it stood then, with its scope as it can be read now. Nothing if it was granted later. */
  cardThen(card: CardView): CardView | undefined;
}

/**
 * The last event that had happened by `at`. A clock that jumped ahead stamped some events too late, so this is the last one
 * that is stamped by then, unless its own clock had stepped back behind an earlier event.
 */
export async function seqAt(history: AsyncIterable<Stretch>, at: string): Promise<number> {
  let last = { seq: 0, at: '' };
  for await (const { events } of history)
    for (const event of events) if (last.at <= event.at && event.at <= at) last = event;
  return last.seq;
}

/** Runs `work` on the state after event `seq`, as it looked at the time `at`. */
export function withPast<T>(
  history: AsyncIterable<Stretch>,
  seq: number,
  at: string,
  work: (past: Past) => Promise<T>,
): Promise<T> {
  return Scratch.use(async (scratch) => {
    // It is read to its end, because only that proves what came before.
    for await (const { events, rows, head } of history) {
      if (rows && head.seq > seq)
        throw new Problem('not_found', `The events of that time are archived. Ask about a later one.`);
      if (!rows && (events[0]?.seq ?? Infinity) > seq) continue;
      setRows(scratch.state, rows);
      for (const event of events) if (event.seq <= seq) evolve(scratch.state, event);
      await scratch.settle(head.seq);
    }
    const { state } = scratch;
    return work({
      frozen: isFrozen(state),
      cardThen({ id, scope }) {
        const row = state.get('cards', id);
        return row && { ...cardView(state, row, Date.parse(at)), scope };
      },
    });
  });
}
