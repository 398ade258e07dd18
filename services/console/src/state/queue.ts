import type { CallState, CallView } from '@permit/contracts';
import { api } from './api.ts';
import { mayWithdraw } from './judging.ts';
import { type Pages, usePages } from './query.ts';
import { may } from './session.ts';

const PAGE = 25;

export interface Queue extends Pages<CallView> {
  /** Such as `25+`. Absent when it is empty. */
  count?: string;
}

/** The oldest calls in a state. An approver is shown only the reviews that they may approve, but an admin may stop any. */
export function useQueue(state: CallState, permitted: boolean): Queue {
  const filter = { state, may_approve: (state === 'review' && may('approver') && !may('admin')) || undefined };
  const pages = usePages(permitted ? ['queue', state] : undefined, PAGE, (page) => api.calls({ ...filter, ...page }));
  // A review that this person has approved waits for somebody else.
  const length = pages.data?.filter((call) => state !== 'review' || !mayWithdraw(call)).length ?? 0;
  return { ...pages, count: pages.showMore ? `${length}+` : length > 0 ? `${length}` : undefined };
}
