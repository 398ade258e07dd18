import type { CardState, CardView } from '@permit/contracts';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { ChoiceFilter, Filters, TextFilter } from '../parts/filters.tsx';
import { Icon } from '../parts/icon.tsx';
import { Heading } from '../parts/layout.tsx';
import { Pager, pageStart } from '../parts/pager.tsx';
import { Empty, Pending } from '../parts/states.tsx';
import { api, fullPage } from '../state/api.ts';
import { useQuery } from '../state/query.ts';
import { filterOf, route } from '../state/route.ts';
import { may } from '../state/session.ts';
import { useSteady } from '../state/steady.ts';
import { CardRow } from './card-row.tsx';
import { CloseTaskButton } from './close-task.tsx';
import { FreezeButton } from './freeze.tsx';
import { Grant } from './grant.tsx';

const PAGE = 50;
const TEXT_FILTERS = ['subject', 'tool', 'resource', 'task'];
const STATE_CHOICES = { revoked: 'Revoked', expired: 'Expired', all: 'Any state' };

export function Cards(): JSX.Element {
  const { state = 'live', task } = route.value.search;
  const [filter, after] = [filterOf(TEXT_FILTERS), pageStart()];
  const wanted = { ...filter, state: state === 'all' ? undefined : (state as CardState) };
  const key = JSON.stringify({ ...wanted, after });
  const query = useQuery(['cards', key], (options) =>
    fullPage((page) => api.cards({ ...wanted, ...page, order: 'newest' }, options), PAGE, after),
  );
  const { rows, clear } = useSteady(query.data?.items, key);
  const [granting, setGranting] = useState(false);
  const countBelow = ({ id }: CardView): number => rows.filter(({ item }) => item.parent === id).length;
  return (
    <>
      <Heading title="Cards" about="What each subject may do now. Anything else is refused.">
        {may('admin') && <FreezeButton />}
        {may('issuer') && (
          <button type="button" class="primary" onClick={() => setGranting(true)}>
            <Icon name="plus" /> Grant a card
          </button>
        )}
      </Heading>
      <div class="stack roomy">
        <Filters names={[...TEXT_FILTERS, 'state']}>
          <TextFilter name="subject" label="Subject" />
          <TextFilter name="tool" label="Tool" />
          <TextFilter name="resource" label="Target" />
          <TextFilter name="task" label="Task" />
          <ChoiceFilter name="state" label="State" unset="Live" choices={STATE_CHOICES} />
          {task && may('issuer') && <CloseTaskButton task={task} />}
        </Filters>
        {rows.length > 0 && (
          <ul class="panel cards">
            {rows.map((row) => (
              <CardRow key={row.item.id} row={row} below={countBelow(row.item)} />
            ))}
          </ul>
        )}
        {rows.length > PAGE && (
          <button type="button" onClick={clear}>
            Show the newest {PAGE}
          </button>
        )}
        {!query.data && <Pending query={query} what="cards" />}
        {query.data &&
          rows.length === 0 &&
          (key === '{"state":"live"}' ? (
            <Empty icon="cards" title="No card is live">
              Every call is refused until {may('issuer') ? 'you grant one' : 'an issuer grants one'}.
            </Empty>
          ) : (
            <Empty icon="cards" title="No cards match">
              Names must match exactly. Change a filter, or clear them.
            </Empty>
          ))}
        {query.data && <Pager next={query.data.next} from="newest" />}
      </div>
      {granting && <Grant onClose={() => setGranting(false)} />}
    </>
  );
}
