import type { CallState, CallView } from '@permit/contracts';
import { api } from './api.ts';
import { type Pages, usePages } from './query.ts';

const PAGE = 25;

export interface Queue extends Pages<CallView> {
  /** Such as `25+`. Absent when it is empty. */
  count?: string;
}

/** The oldest calls in a state. */
export function useQueue(state: CallState, permitted: boolean): Queue {
  const pages = usePages(permitted ? ['queue', state] : undefined, PAGE, (page) => api.calls({ state, ...page }));
  const length = pages.data?.length ?? 0;
  return { ...pages, count: pages.showMore ? `${length}+` : length > 0 ? `${length}` : undefined };
}
