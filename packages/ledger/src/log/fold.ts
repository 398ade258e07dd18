import { crc32 } from 'node:zlib';
import { type Changes, Draft, evolve, type View } from '@permit/core';
import type { Projection } from '../projection/projection.ts';
import type { Position, Proven } from './reader.ts';

const ID_BITS = 2 ** 26;
/** A fold outruns its writer, and what waits to be written is most of its memory. */
const MOST_LAG_EVENTS = 8000;
/** A stretch this long means a backlog. The thread then writes one flush while the next is folded. */
const BACKLOG_EVENTS = 500;

/** Answers for call ids that it has never been asked about, which spares a fold from the start one search for each call. */
function rememberingIds(projection: Projection): View {
  const asked = new Uint8Array(ID_BITS / 8);
  return {
    get(table, key) {
      if (table === 'calls') {
        // A call's row is always looked for before it is made.
        const bit = crc32(key) % ID_BITS;
        const byte = asked[bit >> 3] as number;
        asked[bit >> 3] = byte | (1 << (bit & 7));
        if (asked[bit >> 3] !== byte) return undefined;
      }
      return projection.get(table, key);
    },
  };
}

/** Folds into `projection` the events that follow its position. `advanced` hears of each stretch. */
export async function fold(
  projection: Projection,
  stretches: AsyncIterable<Proven>,
  advanced?: (changes: Changes, position: Position) => void,
): Promise<void> {
  let view: View | undefined;
  for await (const { events, position } of stretches) {
    view ??= projection.position.seq === 0 && events.length > 100 ? rememberingIds(projection) : projection;
    const draft = new Draft(view);
    projection.read(() => {
      for (const event of events) evolve(draft, event);
    });
    projection.advance(draft.changes, position);
    advanced?.(draft.changes, position);
    await projection.keepUp(MOST_LAG_EVENTS, events.length >= BACKLOG_EVENTS);
  }
}
