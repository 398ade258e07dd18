import type { JSX } from 'preact';
import { Heading } from '../parts/layout.tsx';
import { Link } from '../parts/link.tsx';
import { QueueScreen } from '../parts/queue.tsx';
import { Empty, Pending } from '../parts/states.tsx';
import { api, failedWith } from '../state/api.ts';
import { useQuery } from '../state/query.ts';
import type { Queue } from '../state/queue.ts';
import { hrefOf, route } from '../state/route.ts';
import { may } from '../state/session.ts';
import { Review } from './review.tsx';

/** Where a notice's link leads. It stands alone, so that it cannot be taken for its neighbour. */
function OneReview({ id }: { id: string }): JSX.Element {
  const query = useQuery(['review', id], (options) => api.getCall(id, {}, options));
  const call = query.data;
  return (
    <>
      <Heading title="Review" about="The call that your link names.">
        <Link class="button" href={hrefOf('inbox')}>
          Show the whole inbox
        </Link>
      </Heading>
      {call?.review ? (
        <Review key={call.digest} row={{ item: call, gone: false }} place={0} />
      ) : call || failedWith(query.error, 404) ? (
        <Empty icon="inbox" title="There is no such review for you">
          It may be for another group of approvers, or in another tenant.
        </Empty>
      ) : (
        <Pending query={query} what="this review" />
      )}
    </>
  );
}

export function Inbox({ queue }: { queue: Queue }): JSX.Element {
  const { review } = route.value.search;
  if (review) return <OneReview key={review} id={review} />;
  return (
    <QueueScreen
      queue={queue}
      title="Inbox"
      about="Calls that wait for a person, oldest first."
      done="decided"
      link={
        may('approver') && (
          <Link class="button" href={hrefOf('decided')}>
            Your decisions
          </Link>
        )
      }
      row={(row, place) => <Review key={`${row.item.id} ${row.item.digest}`} row={row} place={place} />}
      empty={
        <Empty icon="inbox" title="Nothing waits for a person">
          Leave this open. A call that needs approval appears here at once, and is counted in the tab's title.
        </Empty>
      }
    />
  );
}
