import type { CallView, Page } from '@permit/contracts';
import type { JSX } from 'preact';
import { Heading } from '../parts/layout.tsx';
import { ClearButton, More } from '../parts/list-end.tsx';
import { Empty, Pending } from '../parts/states.tsx';
import type { Query } from '../state/query.ts';
import { useSteady } from '../state/steady.ts';
import { Flagged } from './flagged.tsx';
import { UnknownCall } from './unknown-call.tsx';

export function Unknown({ query, onMore }: { query: Query<Page<CallView>>; onMore(): void }): JSX.Element {
  const steady = useSteady(query.data?.items);
  return (
    <>
      <Heading title="Unknown outcomes" about="Each keeps its budget and holds back a retry until it is settled.">
        <ClearButton steady={steady} what="settled" />
      </Heading>
      <div class="stack roomy">
        {steady.rows.map(({ item, gone }) => (
          <UnknownCall key={item.id} call={item} gone={gone} />
        ))}
        {!query.data && <Pending query={query} what="unknown outcomes" />}
        {query.data && steady.rows.length === 0 && (
          <Empty icon="check" title="Every outcome is known">
            There is nothing to do. A call that times out or goes silent is listed here, oldest first.
          </Empty>
        )}
        <More steady={steady} page={query.data} onMore={onMore} />
        <Flagged />
      </div>
    </>
  );
}
