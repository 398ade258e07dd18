import * as C from '@permit/contracts';
import type { Route } from './route.ts';

export const EXECUTOR_ROUTES: Route[] = [
  {
    method: 'GET',
    path: '/v1/offers',
    name: 'getOffers',
    summary: "The tools that a subject's cards name",
    keys: ['executor', 'issuer', 'auditor'],
    query: C.OfferQuery,
    answer: C.Offers,
    handle: (session, { query }) => session.offers(query),
  },
  {
    method: 'GET',
    path: '/v1/exceptions',
    name: 'getExceptions',
    summary: "List the paths that a subject's cards except for a tool",
    keys: ['executor'],
    query: C.ExceptQuery,
    answer: C.Exceptions,
    handle: (session, { query }) => session.exceptions(query),
  },
  {
    method: 'POST',
    path: '/v1/calls/{id}/withdraw',
    name: 'withdraw',
    summary: 'End the review of a call that its sender no longer wants',
    keys: ['executor'],
    answer: C.ChangeAnswer,
    handle: (session, { id }) => session.withdraw(id),
  },
];
