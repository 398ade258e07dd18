import type { Stretch } from '@permit/audit';
import type { CardView } from '@permit/contracts';
import { evolve } from '@permit/core';
import { cardView } from '../views/card.ts';
import { isFrozen } from '../views/tenant.ts';
import { Scratch } from './scratch.ts';

export interface Past {
  frozen: boolean;
  /** A card as it stood then, with its scope as it can be read now. Nothing if it was granted later. */
  cardThen(card: CardView): CardView | undefined;
}

/** Runs `work` on the state just before the first event that is stamped later than `at`. */
export function withPast<T>(history: AsyncIterable<Stretch>, at: string, work: (past: Past) => Promise<T>): Promise<T> {
  return Scratch.use(async (scratch) => {
    let reached = false;
    // It is read to its end, because only that proves what came before.
    for await (const { events, head } of history) {
      if (reached) continue;
      for (const event of events) {
        reached ||= event.at > at;
        if (!reached) evolve(scratch.state, event);
      }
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
