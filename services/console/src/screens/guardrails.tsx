import type { JSX } from 'preact';
import { Filters, TextFilter } from '../parts/filters.tsx';
import { Heading } from '../parts/layout.tsx';
import { Pager, pageStart } from '../parts/pager.tsx';
import { Empty, Pending } from '../parts/states.tsx';
import { api, fullPage } from '../state/api.ts';
import { useQuery } from '../state/query.ts';
import { route } from '../state/route.ts';
import { Guardrail } from './guardrail.tsx';
import { RememberedPanel } from './remembered.tsx';

const MAX_SHOWN = 50;
/** Each of these cards is asked for its targets by itself. */
const CARDS_PAGE = 5;

function RememberedTargets(): JSX.Element {
  const after = pageStart();
  const query = useQuery(['remembering', after], (options) =>
    fullPage(
      (page) => api.cards({ remembers: true, state: 'live', order: 'newest', ...page }, options),
      CARDS_PAGE,
      after,
    ),
  );
  const { data } = query;
  return (
    <RememberedPanel cards={data?.items ?? []}>
      {!data && <Pending query={query} what="remembered targets" />}
      {data?.items.length === 0 && (
        <p class="muted">None. Where a card has a remember period, an approver can add a target to what it covers.</p>
      )}
      {data && <Pager next={data.next} from="newest" />}
    </RememberedPanel>
  );
}

export function Guardrails(): JSX.Element {
  const { name = '', each } = route.value.search;
  const query = useQuery(['guardrails', each], (options) => api.guardrails({ each }, options));
  const all = query.data?.items;
  const named = all?.filter((guardrail) => guardrail.name.toLowerCase().includes(name.toLowerCase())) ?? [];
  return (
    <>
      <Heading title="Guardrails" about="Standing rules that bind every card, and the targets that cards remember." />
      <div class="stack roomy">
        <Filters names={['name', 'each']}>
          <TextFilter name="name" label="Name" />
          <TextFilter name="each" label="Count for, such as customer:7" />
        </Filters>
        {!all && <Pending query={query} what="guardrails" />}
        {named.slice(0, MAX_SHOWN).map((guardrail) => (
          <Guardrail key={guardrail.name} guardrail={guardrail} asked={each} />
        ))}
        {named.length > MAX_SHOWN && (
          <p class="pager muted">
            These are {MAX_SHOWN} of {named.length}. Filter by name to find the others.
          </p>
        )}
        {all && named.length === 0 && (
          <Empty
            icon="guardrails"
            title={all.length === 0 ? 'No guardrail is applied' : 'No guardrail has such a name'}
          >
            An admin applies one with <code>permit apply</code>.
          </Empty>
        )}
        <RememberedTargets />
      </div>
    </>
  );
}
