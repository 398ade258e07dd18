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
import { approversLine } from '../review-words.ts';
import { api } from '../state/api.ts';
import { useQuery } from '../state/query.ts';
import { go, hrefOf, hrefWith } from '../state/route.ts';
import { may } from '../state/session.ts';
import { taskOf } from '../words.ts';
import { CloseTaskButton } from './close-task.tsx';
import { Remembered } from './remembered.tsx';

const MAX_CHILDREN = 50;
const OTHERWISE = { deny: 'Refused', review: 'A person decides', observe: 'Allowed, and marked as observed' };

interface Loaded {
  card: CardView;
  /** Its children. */
  below: Page<CardView>;
}

function Rights({ card }: { card: CardView }): JSX.Element {
  if (card.decision === 'deny') {
    return (
      <>
        <Fact name="Forbids" of={card.tools} />
        <Fact name="Where">On any target, whatever another card allows. It also binds the subject's delegates.</Fact>
      </>
    );
  }
  const scope = scopeLines(card.scope);
  return (
    <>
      <Fact name="Tools" of={card.tools} />
      <Fact name="Effects" of={card.operations} />
      <Fact name="Scope">{scope.length > 0 ? <Chips of={scope} /> : 'Only calls with no target'}</Fact>
      <Fact name="Outside it">{OTHERWISE[card.otherwise]}</Fact>
      <Fact name="Review for" of={card.requires_human_for} />
      <Fact name="Review above">{quantities(card.requires_human_above ?? {})}</Fact>
      <Fact name="Approvers" of={card.approvers && approversLine(card.approvers)} />
    </>
  );
}

function Delegation({ card: { parent }, below }: Loaded): JSX.Element {
  return (
    <dl class="facts">
      <Fact name="Parent">
        {parent ? <CardLink id={parent} /> : 'None'}
        {parent && <small>A call must also fit the scope, and meet the reviews, of each ancestor.</small>}
      </Fact>
      <Fact name="Children">
        {below.items.length === 0 && 'None'}
        {below.items.map((child) => (
          <p key={child.id}>
            <CardLink id={child.id} /> <Text of={`for ${child.subject}`} /> <Badge state={child.state} />
          </p>
        ))}
        {below.next !== null && <small>Only the newest {MAX_CHILDREN} are shown.</small>}
      </Fact>
    </dl>
  );
}

function Details({ card, below }: Loaded): JSX.Element {
  const { id, state, decision, role, owner, task, ended_by, expires_at, ends_at } = card;
  const mayEnd = state === 'live' && may('issuer');
  return (
    <>
      <p class="lead">
        <Badge state={state} />
        {state === 'live' && <TimeLeft until={ends_at} />}
        {ended_by && <Text of={`It ended with ${ended_by}.`} />}
      </p>
      <dl class="facts">
        <Fact name="Subject" of={card.subject} />
        <Rights card={card} />
        <Fact name="Task" of={taskOf(card)} />
        <Fact name="Project" of={card.project} mono />
        <Fact name="Role" of={role} />
        <Fact name="Owner" of={owner} />
        <Fact name="Granted">
          {fullTime(card.granted_at)} by <Text of={card.granted_by} />
        </Fact>
        <Fact name="Expires">
          {fullTime(ends_at)}
          {ends_at !== expires_at && (
            <small>An ancestor or its task ends then. By itself it would last until {fullTime(expires_at)}.</small>
          )}
        </Fact>
      </dl>
      {decision === 'allow' && (
        <>
          <Section title="Budget">
            <Budget card={card} />
          </Section>
          {card.remember && state === 'live' && (
            <Section title={`Remembered targets, each for ${card.remember}`}>
              <Remembered card={id} />
            </Section>
          )}
          <Section title="Delegation">
            <Delegation card={card} below={below} />
          </Section>
        </>
      )}
      <div class="actions section">
        {may('auditor') && (
          <Link class="button" href={hrefOf('activity', decision === 'deny' ? { card: id } : { under: id })}>
            {decision === 'deny' ? 'Show what it refused' : 'Show its calls'}
          </Link>
        )}
        {mayEnd && task && <CloseTaskButton task={task} />}
        {mayEnd && (
          <RevokeButton id={id} onDone={() => document.querySelector<HTMLElement>('dialog .content')?.focus()} />
        )}
      </div>
    </>
  );
}

export function CardDrawer({ id }: { id: string }): JSX.Element {
  const query = useQuery<Loaded>(['card', id], async (options) => ({
    card: await api.getCard(id, options),
    below: await api.cards({ parent: id, order: 'newest', limit: MAX_CHILDREN }, options),
  }));
  return (
    <Dialog
      shape="drawer"
      title={query.data?.card.decision === 'deny' ? 'Deny card' : 'Card'}
      of={id}
      onClose={() => go(hrefWith({ show: undefined }))}
    >
      {query.data ? <Details {...query.data} /> : <Pending query={query} what="this card" />}
    </Dialog>
  );
}
