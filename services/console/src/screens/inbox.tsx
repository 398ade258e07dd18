import type { JSX } from 'preact';
import { QueueScreen } from '../parts/queue.tsx';
import { Empty } from '../parts/states.tsx';
import type { Queue } from '../state/queue.ts';
import { Review } from './review.tsx';

export function Inbox({ queue }: { queue: Queue }): JSX.Element {
  return (
    <QueueScreen
      queue={queue}
      title="Inbox"
      about="Calls that wait for a person, oldest first."
      done="decided"
      row={(row, place) => <Review key={`${row.item.id} ${row.item.digest}`} row={row} place={place} />}
      empty={
        <Empty icon="inbox" title="Nothing waits for a person">
          Leave this open. A call that needs approval appears here at once, and is counted in the tab's title.
        </Empty>
      }
    />
  );
}
