import type { CardView } from '@permit/contracts';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { ChoiceFilter, Filters, TextFilter } from '../parts/filters.tsx';
import { Icon } from '../parts/icon.tsx';
import { Heading } from '../parts/layout.tsx';
import { Pager } from '../parts/list-end.tsx';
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

export function Cards(): JSX.Element {
  const { subject, tool, resource, state = 'live', after } = route.value.search;
  const filter = { subject, tool, resource, after, state: state === 'all' ? undefined : state };
  const key = JSON.stringify(filter);
  const query = useQuery(key, () => getPage<CardView>('cards', { ...filter, order: 'newest' }, PAGE));
  const steady = useSteady(query.data?.items, key);
  const [granting, setGranting] = useState(false);
  const cards = steady.rows.map(({ item }) => item);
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
          <ChoiceFilter
            name="state"
            label="State"
            choices={[
              ['', 'Live'],
              ['revoked', 'Revoked'],
              ['expired', 'Expired'],
              ['all', 'Any state'],
            ]}
          />
        </Filters>
        {cards.length > 0 && (
          <ul class="panel cards">
            {steady.rows.map(({ item, gone }) => (
              <CardRow
                key={item.id}
                listed={item}
                gone={gone}
                below={cards.filter(({ parent }) => parent === item.id)}
              />
            ))}
          </ul>
        )}
        {!query.data && <Pending query={query} what="cards" />}
        {query.data &&
          cards.length === 0 &&
          (key === '{"state":"live"}' ? (
            <Empty icon="cards" title="No card is live">
              Every call is refused until {may('issuer') ? 'you grant one' : 'an issuer grants one'}.
            </Empty>
          ) : (
            <Empty icon="cards" title="No cards match">
              Names must match exactly. Change a filter, or clear them.
            </Empty>
          ))}
        {query.data && <Pager next={query.data.next} />}
      </div>
      {granting && <Grant onClose={() => setGranting(false)} />}
    </>
  );
}
