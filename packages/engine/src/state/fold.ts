import { type Changes, Draft, evolve, setRows } from '@permit/core';
import type { Position } from '@permit/history';
import type { Proven } from '../log/reader.ts';
import type { Projection } from './projection.ts';

/** A fold outruns its saves, and what waits for them is most of its memory. */
const MAX_UNSAVED_EVENTS = 16_000;
/** A stretch this long means a backlog. Its saves then go to their thread at once, while the next events are folded. */
const BACKLOG_EVENTS = 500;

/** Folds into `projection` the events that follow its position. `advanced` hears of each stretch. */
export async function fold(
  projection: Projection,
  stretches: AsyncIterable<Proven> | Proven[],
  advanced: (changes: Changes, position: Position) => void,
): Promise<void> {
  for await (const { events, rows, position } of stretches) {
    const draft = new Draft(projection);
    setRows(draft, rows);
    for (const event of events) evolve(draft, event);
    projection.advance(draft.changes, position);
    advanced(draft.changes, position);
    const isBacklog = (rows ?? events).length >= BACKLOG_EVENTS;
    projection.saveSoon(!isBacklog);
    await projection.keepUp(isBacklog && projection.file.savesOnThread ? MAX_UNSAVED_EVENTS : undefined);
  }
}
