import type { CardView, Page } from '@permit/contracts';
import type { JSX } from 'preact';
import { fullTime, quantities } from '../format.ts';
import { Badge } from '../parts/badge.tsx';
import { Budget, RevokeButton, scopeLines } from '../parts/card.tsx';
import { Dialog } from '../parts/dialog.tsx';
import { Fact, Section } from '../parts/layout.tsx';
import { CardLink, Link } from '../parts/link.tsx';
import { Pending } from '../parts/states.tsx';
import { Chips, Text } from '../parts/text.tsx';
import { TimeLeft } from '../parts/time.tsx';
import { get, pathOf } from '../state/http.ts';
import { useQuery } from '../state/query.ts';
import { go, hrefOf, hrefWith } from '../state/route.ts';
import { may } from '../state/session.ts';
import { taskOf } from '../words.ts';

const MOST_CHILDREN = 50;
const OTHERWISE = { deny: 'Refused', review: 'A person decides', observe: 'Allowed, and marked as observed' };

function Details({ card, below }: { card: CardView; below: Page<CardView> }): JSX.Element {
  const { id, state, decision, role, owner, parent, ended_by, expires_at } = card;
  const scope = scopeLines(card.scope);
  return (
    <>
      <p class="lead">
        <Badge state={state} />
        {state === 'live' && <TimeLeft until={expires_at} />}
        {ended_by && <Text of={`It ended with ${ended_by}.`} />}
      </p>
      <dl class="facts">
        <Fact name="Subject" of={card.subject} />
        <Fact name={decision === 'deny' ? 'Forbids' : 'Tools'} of={card.tools} />
        <Fact name="Effects" of={card.operations} />
        <Fact name="Scope">{scope.length > 0 ? <Chips of={scope} /> : 'Only calls with no target'}</Fact>
        <Fact name="Outside it">{decision === 'allow' && OTHERWISE[card.otherwise]}</Fact>
        <Fact name="Review for" of={card.requires_human_for} />
        <Fact name="Review above">{quantities(card.requires_human_above ?? {})}</Fact>
        <Fact name="Task" of={taskOf(card)} />
        <Fact name="Role" of={role} />
        <Fact name="Owner" of={owner} />
        <Fact name="Granted">
          {fullTime(card.granted_at)} by <Text of={card.granted_by} />
        </Fact>
        <Fact name="Expires">{fullTime(expires_at)}</Fact>
      </dl>
      <Section title="Budget">
        <Budget card={card} />
      </Section>
      <Section title="Delegation">
        <dl class="facts">
          <Fact name="Parent">{parent ? <CardLink id={parent} /> : 'None'}</Fact>
          <Fact name="Children">
            {below.items.length === 0 && 'None'}
            {below.items.map((child) => (
              <p key={child.id}>
                <CardLink id={child.id} /> <Text of={`for ${child.subject}`} /> <Badge state={child.state} />
              </p>
            ))}
            {below.next !== null && <small>Only the newest {MOST_CHILDREN} are shown.</small>}
          </Fact>
        </dl>
      </Section>
      <p class="actions section">
        {may('auditor') && (
          <Link class="button" href={hrefOf('activity', { card: id })}>
            Show its calls
          </Link>
        )}
        {state === 'live' && may('issuer') && (
          <RevokeButton id={id} onDone={() => document.querySelector<HTMLElement>('dialog .content')?.focus()} />
        )}
      </p>
    </>
  );
}

export function CardDrawer({ id }: { id: string }): JSX.Element {
  const query = useQuery(id, async () => ({
    card: await get<CardView>(pathOf('cards', id)),
    below: await get<Page<CardView>>('cards', { parent: id, order: 'newest', limit: MOST_CHILDREN }),
  }));
  return (
    <Dialog shape="drawer" title="Card" of={id} onClose={() => go(hrefWith({ show: undefined }))}>
      {query.data ? <Details {...query.data} /> : <Pending query={query} what="this card" />}
    </Dialog>
  );
}
