import type { CallView } from '@permit/contracts';
import type { JSX } from 'preact';
import { quantities } from '../format.ts';
import { Badge } from '../parts/badge.tsx';
import { AskingButton } from '../parts/button.tsx';
import { Heading } from '../parts/layout.tsx';
import { Link } from '../parts/link.tsx';
import { Pager, pageStart } from '../parts/pager.tsx';
import { Empty, Pending } from '../parts/states.tsx';
import { Text } from '../parts/text.tsx';
import { Time } from '../parts/time.tsx';
import { standingOf } from '../review-words.ts';
import { api, fullPage } from '../state/api.ts';
import { CALLS, useLapsing } from '../state/calls.ts';
import { mayWithdraw } from '../state/judging.ts';
import { useQuery } from '../state/query.ts';
import { hrefOf } from '../state/route.ts';
import { me } from '../state/session.ts';
import { type Row, useLatest, useSteady } from '../state/steady.ts';
import { plainly } from '../visible.ts';
import { RememberedPanel } from './remembered.tsx';
import { verdictsOf, withdrawal } from './verdicts.tsx';

const PAGE = 50;

function Decision({ row }: { row: Row<CallView> }): JSX.Element {
  const { latest, setLatest, ref } = useLatest<CallView, HTMLLIElement>(CALLS, row);
  const call = useLapsing(latest);
  const { id, subject, tool, targets, state } = call;
  const mine = verdictsOf(call).findLast(({ by }) => by === me()?.actor);
  return (
    <li ref={ref}>
      <div class="whose">
        <strong>
          <Text of={subject} />
        </strong>
        <span>
          <Link href={hrefOf('inbox', { review: id })} label={plainly(`${tool}, call ${id}`)}>
            <Text of={tool} mono />
          </Link>
        </span>
        <small>
          <Time at={mine?.at ?? call.at} />
        </small>
      </div>
      <div class="rights">
        <span>
          <Text of={[...targets, quantities(call.quantities)].filter(Boolean).join(', ')} mono />
        </span>
        <span>
          <Text of={mine ? `You: ${mine.said} ${mine.note ?? ''}` : 'Your approval no longer counts.'} />
        </span>
        <small>
          <Text of={standingOf(call)} />
        </small>
      </div>
      <div class="end">
        {mayWithdraw(call) ? (
          <AskingButton class="danger" question={withdrawal(call, setLatest)}>
            Withdraw
          </AskingButton>
        ) : (
          <Badge state={state} />
        )}
      </div>
    </li>
  );
}

export function Decided(): JSX.Element {
  const [approver, after] = [me()?.actor, pageStart()];
  const query = useQuery(['decided', after], (options) =>
    fullPage((page) => api.calls({ approver, order: 'newest', ...page }, options), PAGE, after),
  );
  const { rows } = useSteady(query.data?.items, `${after}`);
  const remembering = new Set(
    rows.flatMap(({ item }) => (item.review?.approvals.some(({ remember }) => remember) && item.card) || []),
  );
  return (
    <>
      <Heading title="Your decisions" about="The calls that you approved or rejected, newest first.">
        <Link class="button" href={hrefOf('inbox')}>
          Back to the inbox
        </Link>
      </Heading>
      <div class="stack roomy">
        {rows.length > 0 && (
          <ul class="panel cards decisions">
            {rows.map((row) => (
              <Decision key={row.item.id} row={row} />
            ))}
          </ul>
        )}
        {!query.data && <Pending query={query} what="your decisions" />}
        {query.data && rows.length === 0 && (
          <Empty icon="inbox" title="No decisions here">
            What you approve or reject in the inbox is listed here. You can withdraw an approval until it is used.
          </Empty>
        )}
        {query.data && <Pager next={query.data.next} from="newest" />}
        {remembering.size > 0 && <RememberedPanel cards={[...remembering].map((id) => ({ id }))} />}
      </div>
    </>
  );
}
