import * as C from '@permit/contracts';
import * as z from 'zod';
import type { Route } from './route.ts';

export const COMPLIANCE_ROUTES: Route[] = [
  {
    method: 'GET',
    path: '/v1/calls/{id}/story',
    name: 'getStory',
    summary: "Read a call's story: its gates, cards, approval and evidence",
    keys: ['auditor'],
    answer: C.CallStory,
    handle: (session, { id }) => session.story(id),
  },
  {
    method: 'GET',
    path: '/v1/learn',
    name: 'learn',
    summary: 'Draft a card from the calls that a subject was allowed',
    keys: ['auditor'],
    query: C.LearnQuery,
    answer: C.Learned,
    handle: (session, { query }) => session.learn(query),
  },
  {
    method: 'POST',
    path: '/v1/erase',
    name: 'erase',
    summary: 'Erase clear text from the vault, by address, resource or call',
    keys: [],
    body: C.EraseRequest,
    answer: C.Erasure,
    handle: (session, { body }) => session.erase(body),
  },
  {
    method: 'GET',
    path: '/v1/retention',
    name: 'getRetention',
    summary: 'Read how long the vault holds clear text',
    keys: ['auditor'],
    answer: C.Retention,
    handle: (session) => session.retention(),
  },
  {
    method: 'POST',
    path: '/v1/retention',
    name: 'setRetention',
    summary: 'Set how long the vault holds clear text, and erase what is older',
    keys: [],
    body: C.Retention,
    answer: C.Retention.extend({ erased: z.number() }),
    handle: (session, { body }) => session.setRetention(body),
  },
];
