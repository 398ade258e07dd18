import type { CallView, Page } from '@permit/contracts';
import type { JSX } from 'preact';
import { Heading } from '../parts/layout.tsx';
import { ClearButton, More } from '../parts/list-end.tsx';
import { Empty, Pending } from '../parts/states.tsx';
import type { Query } from '../state/query.ts';
import { useSteady } from '../state/steady.ts';
import { Review } from './review.tsx';

export function Inbox({ query, onMore }: { query: Query<Page<CallView>>; onMore(): void }): JSX.Element {
  const steady = useSteady(query.data?.items);
  return (
    <>
      <Heading title="Inbox" about="Calls that wait for a person, oldest first.">
        <ClearButton steady={steady} what="decided" />
      </Heading>
      <div class="stack roomy">
        {steady.rows.map(({ item, gone }, place) => (
          <Review key={`${item.id} ${item.digest}`} listed={item} waiting={!gone} place={place} />
        ))}
        {!query.data && <Pending query={query} what="reviews" />}
        {query.data && steady.rows.length === 0 && (
          <Empty icon="inbox" title="Nothing waits for a person">
            Leave this open. A call that needs approval appears here at once, and is counted in the tab's title.
          </Empty>
        )}
        <More steady={steady} page={query.data} onMore={onMore} />
      </div>
    </>
  );
}
