import { CountQuery, Counts, Head, HeadQuery, Trial, TrialRequest } from '@permit/contracts';
import { countCalls, readHead, tryCard } from '@permit/ledger';
import type { Route } from './route.ts';

export const OVERVIEW_ROUTES: Route[] = [
  {
    method: 'GET',
    path: '/v1/head',
    name: 'getHead',
    summary: 'Read how long the log is, or wait for it to grow',
    keys: ['approver', 'auditor', 'issuer'],
    query: HeadQuery,
    answer: Head,
    handle: (session, { query, signal }) => readHead(session, query, signal()),
  },
  {
    method: 'GET',
    path: '/v1/counts',
    name: 'countCalls',
    summary: 'Count allowed, refused and reviewed calls over time, with their reasons',
    keys: ['auditor'],
    query: CountQuery,
    answer: Counts,
    handle: (session, { query }) => countCalls(session, query),
  },
  {
    method: 'POST',
    path: '/v1/trials',
    name: 'tryCard',
    summary: 'Check a draft card, and try a call against it, recording nothing',
    keys: ['issuer'],
    body: TrialRequest,
    answer: Trial,
    handle: (session, { body }) => tryCard(session, body),
  },
];
