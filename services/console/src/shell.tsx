import type { CallState, CallView, Identity, KeyKind, Page } from '@permit/contracts';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Icon } from './parts/icon.tsx';
import { Link } from './parts/link.tsx';
import { Empty } from './parts/states.tsx';
import { Status, Toasts } from './parts/status.tsx';
import { Text } from './parts/text.tsx';
import { Activity } from './screens/activity.tsx';
import { Audit } from './screens/audit.tsx';
import { CardDrawer } from './screens/card-drawer.tsx';
import { Cards } from './screens/cards.tsx';
import { Inbox } from './screens/inbox.tsx';
import { Story } from './screens/story.tsx';
import { Unknown } from './screens/unknown.tsx';
import { getPage } from './state/http.ts';
import { type Query, reload, useQuery } from './state/query.ts';
import { hrefOf, route } from './state/route.ts';
import { may, signOut } from './state/session.ts';
import { MOST_ROWS } from './state/steady.ts';
import { useStore } from './state/store.ts';
import { switchTheme } from './state/theme.ts';

const QUEUE_PAGE = 25;

const SCREENS = [
  { name: 'inbox', title: 'Inbox', kinds: ['approver', 'auditor'] },
  { name: 'activity', title: 'Activity', kinds: ['auditor'] },
  { name: 'cards', title: 'Cards', kinds: ['auditor', 'issuer'] },
  { name: 'unknown', title: 'Unknown', kinds: ['auditor'] },
  { name: 'audit', title: 'Audit', kinds: ['auditor'] },
] as const satisfies { name: string; title: string; kinds: KeyKind[] }[];

interface Queue {
  query: Query<Page<CallView>>;
  onMore(): void;
  count?: string;
}

/** The oldest calls in a state. They are loaded on every screen, for the count beside its name. */
function useQueue(state: CallState, permitted: boolean): Queue {
  const limit = useRef(QUEUE_PAGE);
  const query = useQuery(permitted ? state : undefined, () => getPage<CallView>('calls', { state }, limit.current));
  const { items = [], next = null } = query.data ?? {};
  const onMore = (): void => {
    limit.current = Math.min(MOST_ROWS, limit.current + QUEUE_PAGE);
    reload();
  };
  return { query, onMore, count: items.length > 0 ? `${items.length}${next === null ? '' : '+'}` : undefined };
}

export function Shell({ identity }: { identity: Identity }): JSX.Element {
  const { screen, search } = useStore(route);
  const offered = SCREENS.filter(({ kinds }) => may(...kinds));
  const current = screen === '' ? offered[0] : offered.find(({ name }) => name === screen);
  const reviews = useQueue('review', may('approver', 'auditor'));
  const unknowns = useQueue('unknown', may('auditor'));
  const counts: Record<string, string | undefined> = { inbox: reviews.count, unknown: unknowns.count };

  useEffect(() => {
    document.title = `${reviews.count ? `(${reviews.count}) ` : ''}${current ? `${current.title} · ` : ''}Permit Ledger`;
  }, [current, reviews.count]);
  const [first] = useState(screen);
  const moved = useRef(false);
  useEffect(() => {
    moved.current ||= screen !== first;
    if (!moved.current) return;
    scrollTo(0, 0);
    document.querySelector('h1')?.focus({ preventScroll: true });
  }, [screen]);

  return (
    <div class="shell">
      <header class="bar">
        <span class="brand">
          <img src="icon.svg" alt="" /> <span class="wide-only">Permit Ledger</span>
        </span>
        <span class="tenant">
          <span class="unsighted">Tenant</span> <Text of={identity.tenant} />
        </span>
        <Status />
        <span class="actor wide-only">
          <Text of={identity.actor} /> <span class="badge plain">{identity.kinds.join(', ')}</span>
        </span>
        <button type="button" class="quiet square" aria-label="Switch theme" title="Switch theme" onClick={switchTheme}>
          <Icon name="theme" />
        </button>
        <button type="button" class="quiet square" aria-label="Sign out" title="Sign out" onClick={signOut}>
          <Icon name="leave" />
        </button>
      </header>
      <nav class="screens" aria-label="Screens">
        {offered.map(({ name, title }) => (
          <Link key={name} href={hrefOf(name)} current={name === current?.name}>
            <Icon name={name} /> {title} {counts[name] && <span class={`count ${name}`}>{counts[name]}</span>}
          </Link>
        ))}
      </nav>
      <main>
        {current?.name === 'inbox' && <Inbox {...reviews} />}
        {current?.name === 'activity' && <Activity />}
        {current?.name === 'cards' && <Cards />}
        {current?.name === 'unknown' && <Unknown {...unknowns} />}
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
