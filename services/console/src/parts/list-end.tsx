import type { Page } from '@permit/contracts';
import type { JSX } from 'preact';
import { hrefWith, route } from '../state/route.ts';
import { MOST_ROWS, type Steady } from '../state/steady.ts';
import { Link } from './link.tsx';

export function ClearButton({ steady, what }: { steady: Steady<unknown>; what: string }): JSX.Element | null {
  const onClick = (): void => {
    steady.clear();
    document.querySelector('h1')?.focus();
  };
  return steady.gone === 0 ? null : (
    <button type="button" onClick={onClick}>
      Clear {steady.gone} {what}
    </button>
  );
}

interface MoreProps {
  steady: Steady<unknown>;
  page?: Page<unknown>;
  onMore(): void;
}

/** The end of a queue that is worked from its oldest call. */
export function More({ steady, page, onMore }: MoreProps): JSX.Element | null {
  if (steady.rows.length >= MOST_ROWS) {
    return <p class="pager muted">Only {MOST_ROWS} are shown at once. Deal with these, and clear them to see more.</p>;
  }
  return typeof page?.next !== 'number' ? null : (
    <p class="pager">
      <button type="button" onClick={onMore}>
        Show more
      </button>
    </p>
  );
}

/** The end of a list that is read from its newest item. The place is kept in the URL. */
export function Pager({ next }: { next: number | null }): JSX.Element | null {
  const { after } = route.value.search;
  return next === null && !after ? null : (
    <nav class="pager" aria-label="Pages">
      {after && (
        <Link class="button" href={hrefWith({ after: undefined })}>
          Newest
        </Link>
      )}
      {next !== null && (
        <Link class="button" href={hrefWith({ after: String(next) })}>
          Older
        </Link>
      )}
    </nav>
  );
}
