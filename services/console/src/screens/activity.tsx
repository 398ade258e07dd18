import type { JSX } from 'preact';
import { ChoiceFilter, Filters, SetFilter, TextFilter, TimeFilter } from '../parts/filters.tsx';
import { Heading } from '../parts/layout.tsx';
import { Pager, pageStart } from '../parts/pager.tsx';
import { Empty, Pending } from '../parts/states.tsx';
import { api, fullPage } from '../state/api.ts';
import { useQuery } from '../state/query.ts';
import { filterOf, route } from '../state/route.ts';
import { CALL_STATES, REASONS } from '../words.ts';
import { CallTable } from './call-table.tsx';
import { Overview } from './overview.tsx';

const PAGE = 50;
/** These narrow the chart too. The others pick from what it shows. */
const COUNTED = ['subject', 'tool', 'resource', 'task', 'card', 'under'];
const FILTERS = [...COUNTED, 'state', 'reason', 'since', 'until'];
const STATE_CHOICES = Object.fromEntries(Object.entries(CALL_STATES).map(([state, [label]]) => [state, label]));
const REASON_CHOICES = Object.fromEntries(Object.keys(REASONS).map((reason) => [reason, reason]));

export function Activity(): JSX.Element {
  const [filter, after] = [filterOf(FILTERS), pageStart()];
  const key = JSON.stringify({ ...filter, after });
  const query = useQuery(['calls', key], (options) =>
    fullPage((page) => api.calls({ ...filter, ...page, order: 'newest' }, options), PAGE, after),
  );
  const { card, under, since, until } = route.value.search;
  const isBackwards = Date.parse(since ?? '') >= Date.parse(until ?? '');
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
          <ChoiceFilter name="state" label="State" unset="Any state" choices={STATE_CHOICES} />
          <ChoiceFilter name="reason" label="Reason" unset="Any reason" choices={REASON_CHOICES} />
          <div class="range">
            <TimeFilter name="since" label="From" />
            <TimeFilter name="until" label="Until" />
          </div>
          {card && <SetFilter names={['card']} text={`Card ${card}`} />}
          {under && <SetFilter names={['under']} text={`Card ${under}, and those beneath it`} />}
        </Filters>
        <Overview filter={filterOf(COUNTED)} />
        {!page && <Pending query={query} what="calls" />}
        {page && page.items.length > 0 && <CallTable key={key} calls={page.items} />}
        {page?.items.length === 0 &&
          (key === '{}' ? (
            <Empty icon="activity" title="No calls yet">
              Grant a card, then have an agent call a tool, or send one with <code>permit call</code>.
            </Empty>
          ) : (
            <Empty icon="activity" title="No calls match">
              {isBackwards
                ? 'The range ends before it begins.'
                : page.next === null
                  ? 'Names must match exactly. Change a filter, or clear them.'
                  : 'None in this stretch of the log. Choose Older to look further back.'}
            </Empty>
          ))}
        {page && <Pager next={page.next} from="newest" />}
      </div>
    </>
  );
}
