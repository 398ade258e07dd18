import type { CardView } from '@permit/contracts';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { ChoiceFilter, Filters, TextFilter } from '../parts/filters.tsx';
import { Icon } from '../parts/icon.tsx';
import { Heading } from '../parts/layout.tsx';
import { Pager } from '../parts/pager.tsx';
import { Empty, Pending } from '../parts/states.tsx';
import { getPage } from '../state/http.ts';
import { useQuery } from '../state/query.ts';
import { route } from '../state/route.ts';
import { may } from '../state/session.ts';
import { useSteady } from '../state/steady.ts';
import { CardRow } from './card-row.tsx';
import { FreezeButton } from './freeze.tsx';
import { Grant } from './grant.tsx';

const PAGE = 50;
const STATE_CHOICES = { revoked: 'Revoked', expired: 'Expired', all: 'Any state' };

export function Cards(): JSX.Element {
  const { subject, tool, resource, state = 'live', after } = route.value.search;
  const filter = { subject, tool, resource, after, state: state === 'all' ? undefined : state };
  const key = JSON.stringify(filter);
  const query = useQuery(key, () => getPage<CardView>('cards', { ...filter, order: 'newest' }, PAGE));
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
        <Filters names={['subject', 'tool', 'resource', 'state']}>
          <TextFilter name="subject" label="Subject" />
          <TextFilter name="tool" label="Tool" />
          <TextFilter name="resource" label="Target" />
          <ChoiceFilter name="state" label="State" unset="Live" choices={STATE_CHOICES} />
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
