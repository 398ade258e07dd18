import type { Identity, KeyKind } from '@permit/contracts';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { Bar } from './parts/bar.tsx';
import { Icon } from './parts/icon.tsx';
import { Link } from './parts/link.tsx';
import { Empty } from './parts/states.tsx';
import { Toasts } from './parts/toasts.tsx';
import { Activity } from './screens/activity.tsx';
import { Audit } from './screens/audit.tsx';
import { CardDrawer } from './screens/card-drawer.tsx';
import { Cards } from './screens/cards.tsx';
import { Decided } from './screens/decided.tsx';
import { Guardrails } from './screens/guardrails.tsx';
import { Inbox } from './screens/inbox.tsx';
import { Story } from './screens/story.tsx';
import { Unknown } from './screens/unknown.tsx';
import { useQueue } from './state/queue.ts';
import { hrefOf, route } from './state/route.ts';
import { may } from './state/session.ts';

const SCREENS = [
  { name: 'inbox', title: 'Inbox', kinds: ['approver', 'auditor'] },
  { name: 'activity', title: 'Activity', kinds: ['auditor'] },
  { name: 'cards', title: 'Cards', kinds: ['auditor', 'issuer'] },
  { name: 'guardrails', title: 'Guardrails', kinds: ['auditor', 'issuer'] },
  { name: 'unknown', title: 'Unknown', kinds: ['auditor'] },
  { name: 'audit', title: 'Audit', kinds: ['auditor'] },
] as const satisfies { name: string; title: string; kinds: KeyKind[] }[];

export function Shell({ identity }: { identity: Identity }): JSX.Element {
  const { screen, search } = route.value;
  const offered = SCREENS.filter(({ kinds }) => may(...kinds));
  const isDecided = screen === 'decided' && may('approver');
  const current = screen === '' ? offered[0] : offered.find(({ name }) => name === (isDecided ? 'inbox' : screen));
  // The queues are loaded on every screen, for the counts beside their names.
  const reviews = useQueue('review', may('approver', 'auditor'));
  const unknowns = useQueue('unknown', may('auditor'));
  const counts: Record<string, string | undefined> = { inbox: reviews.count, unknown: unknowns.count };

  useEffect(() => {
    document.title = `${reviews.count ? `(${reviews.count}) ` : ''}${current ? `${current.title} · ` : ''}Permit Ledger`;
  }, [current, reviews.count]);
  const shown = useRef(screen);
  useEffect(() => {
    if (shown.current === screen) return;
    shown.current = screen;
    scrollTo(0, 0);
    document.querySelector('h1')?.focus({ preventScroll: true });
  }, [screen]);

  return (
    <div class="shell">
      <Bar identity={identity} />
      <nav class="screens" aria-label="Screens">
        {offered.map(({ name, title }) => (
          <Link key={name} href={hrefOf(name)} current={name === current?.name}>
            <Icon name={name} /> {title} {counts[name] && <span class={`count ${name}`}>{counts[name]}</span>}
          </Link>
        ))}
      </nav>
      <main>
        {current?.name === 'inbox' && (isDecided ? <Decided /> : <Inbox queue={reviews} />)}
        {current?.name === 'activity' && <Activity />}
        {current?.name === 'cards' && <Cards />}
        {current?.name === 'guardrails' && <Guardrails />}
        {current?.name === 'unknown' && <Unknown queue={unknowns} />}
        {current?.name === 'audit' && <Audit />}
        {!current && (
          <Empty icon="warning" title="Your key may not see this screen">
            Choose another, or sign out and use an auditor's key.
          </Empty>
        )}
      </main>
      {search.call ? <Story key={search.call} id={search.call} /> : null}
      {search.show && !search.call ? <CardDrawer key={search.show} id={search.show} /> : null}
      <Toasts />
    </div>
  );
}
