import type { JSX } from 'preact';
import { filterOf, hrefWith, route } from '../state/route.ts';
import { Link } from './link.tsx';

/** Where the page that the URL names begins. */
export const pageStart = (): number | undefined => filterOf(['after']).after;

const LABELS = { newest: ['Newest', 'Older'], oldest: ['Oldest', 'Newer'] };

/** The end of a list that is read page by page. The place is kept in the URL. */
export function Pager({ next, from }: { next: number | null; from: keyof typeof LABELS }): JSX.Element | null {
  const { after } = route.value.search;
  const [first, onward] = LABELS[from];
  return next === null && !after ? null : (
    <nav class="pager" aria-label="Pages">
      {after && (
        <Link class="button" href={hrefWith({ after: undefined })}>
          {first}
        </Link>
      )}
      {next !== null && (
        <Link class="button" href={hrefWith({ after: String(next) })}>
          {onward}
        </Link>
      )}
    </nav>
  );
}
