import type { CallState, CallView } from '@permit/contracts';
import type { JSX } from 'preact';
import { dayAndMinute } from '../format.ts';
import { ChoiceFilter, Filters, SetFilter, TextFilter } from '../parts/filters.tsx';
import { Heading } from '../parts/layout.tsx';
import { Pager } from '../parts/list-end.tsx';
import { Empty, Pending } from '../parts/states.tsx';
import { getPage } from '../state/http.ts';
import { useQuery } from '../state/query.ts';
import { route, type Search } from '../state/route.ts';
import { REASONS, STATES } from '../words.ts';
import { CallTable } from './call-table.tsx';
import { Overview } from './overview.tsx';

const PAGE = 50;
/** These narrow the chart too. The others pick from what it shows. */
const COUNTED = ['subject', 'tool', 'resource', 'task', 'card'];
const FILTERS = [...COUNTED, 'state', 'reason', 'since', 'until'];
const CALL_STATES = Object.keys(STATES).filter((state) => state !== 'live' && state !== 'revoked') as CallState[];

const pick = (names: string[]): Search => Object.fromEntries(names.map((name) => [name, route.value.search[name]]));
const timeOr = (at: string | undefined, otherwise: string): string =>
  at === undefined ? otherwise : Number.isNaN(Date.parse(at)) ? at : dayAndMinute(at);

export function Activity(): JSX.Element {
  const filter = pick([...FILTERS, 'after']);
  const key = JSON.stringify(filter);
  const query = useQuery(key, () => getPage<CallView>('calls', { ...filter, order: 'newest' }, PAGE));
  const { card, since, until } = filter;
  const page = query.data;
  return (
    <>
      <Heading title="Activity" about="Every call, as it is decided." />
      <div class="stack roomy">
        <Filters names={FILTERS}>
          <TextFilter name="subject" label="Subject" />
          <TextFilter name="tool" label="Tool" />
          <TextFilter name="resource" label="Target" />
          <TextFilter name="task" label="Task" />
          <ChoiceFilter
            name="state"
            label="State"
            choices={[['', 'Any state'], ...CALL_STATES.map((state): [string, string] => [state, STATES[state][0]])]}
          />
          <ChoiceFilter
            name="reason"
            label="Reason"
            choices={[['', 'Any reason'], ...Object.keys(REASONS).map((reason): [string, string] => [reason, reason])]}
          />
          {card && <SetFilter names={['card']} text={`Card ${card}`} />}
          {(since ?? until) && (
            <SetFilter names={['since', 'until']} text={`${timeOr(since, 'The start')} to ${timeOr(until, 'now')}`} />
          )}
        </Filters>
        <Overview filter={pick(COUNTED)} />
        {!page && <Pending query={query} what="calls" />}
        {page && page.items.length > 0 && <CallTable key={key} calls={page.items} />}
        {page?.items.length === 0 &&
          (key === '{}' ? (
            <Empty icon="activity" title="No calls yet">
              Grant a card, then have an agent call a tool, or send one with <code>permit call</code>.
            </Empty>
          ) : (
            <Empty icon="activity" title="No calls match">
              {page.next === null
                ? 'Names must match exactly. Change a filter, or clear them.'
                : 'None in this stretch of the log. Choose Older to look further back.'}
            </Empty>
          ))}
        {page && <Pager next={page.next} />}
      </div>
    </>
  );
}
