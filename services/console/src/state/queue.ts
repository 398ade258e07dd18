import type { CallState, CallView, Page } from '@permit/contracts';
import { useRef } from 'preact/hooks';
import { getPage } from './http.ts';
import { type Query, reload, useQuery } from './query.ts';
import { MOST_ROWS } from './steady.ts';

const PAGE = 25;

export interface Queue {
  query: Query<Page<CallView>>;
  /** Absent when no more calls wait. */
  showMore?(): void;
  /** Such as `25+`. Absent when it is empty. */
  count?: string;
}

/** The oldest calls in a state. */
export function useQueue(state: CallState, permitted: boolean): Queue {
  const limit = useRef(PAGE);
  const query = useQuery(permitted ? state : undefined, () => getPage<CallView>('calls', { state }, limit.current));
  const { items = [], next = null } = query.data ?? {};
  const showMore = (): void => {
    limit.current = Math.min(MOST_ROWS, limit.current + PAGE);
    reload();
  };
  if (next !== null) return { query, showMore, count: `${items.length}+` };
  return { query, count: items.length > 0 ? `${items.length}` : undefined };
}
