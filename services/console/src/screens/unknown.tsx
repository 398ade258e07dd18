import type { JSX } from 'preact';
import { QueueScreen } from '../parts/queue.tsx';
import { Empty } from '../parts/states.tsx';
import type { Queue } from '../state/queue.ts';
import { Flagged } from './flagged.tsx';
import { UnknownCall } from './unknown-call.tsx';

export function Unknown({ queue }: { queue: Queue }): JSX.Element {
  return (
    <QueueScreen
      queue={queue}
      title="Unknown outcomes"
      about="Each keeps its budget and holds back a retry until it is settled."
      done="settled"
      row={(row) => <UnknownCall key={row.item.id} row={row} />}
      empty={
        <Empty icon="check" title="Every outcome is known">
          There is nothing to do. A call that times out or goes silent is listed here, oldest first.
        </Empty>
      }
    >
      <Flagged />
    </QueueScreen>
  );
}
