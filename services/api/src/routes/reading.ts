import * as C from '@permit/contracts';
import * as z from 'zod';
import { pageOf } from './lists.ts';
import type { Route } from './route.ts';

const AnyObject = z.record(z.string(), z.unknown());
const CALL_READERS: C.KeyKind[] = ['auditor', 'executor', 'agent', 'approver'];

export const READING_ROUTES: Route[] = [
  {
    method: 'GET',
    path: '/v1/catalog',
    name: 'getCatalog',
    summary: 'Read the catalog',
    keys: ['issuer', 'executor', 'approver', 'auditor'],
    answer: C.CatalogView,
    handle: (session) => session.catalog(),
  },
  {
    method: 'GET',
    path: '/v1/keys',
    name: 'listKeys',
    summary: 'List keys',
    keys: ['auditor'],
    answer: pageOf(C.KeyView),
    handle: (session) => session.keys(),
  },
  {
    method: 'GET',
    path: '/v1/whoami',
    name: 'whoami',
    summary: 'What this credential is',
    keys: C.KEY_KINDS.slice(1),
    answer: C.Identity,
    handle: (session) => session.whoami(),
  },
  {
    method: 'GET',
    path: '/v1/cards/{id}',
    name: 'getCard',
    summary: 'Read a card, with what it has used',
    keys: ['auditor', 'issuer'],
    answer: C.CardView,
    handle: (session, { id }) => session.getCard(id),
  },
  {
    method: 'GET',
    path: '/v1/cards',
    name: 'listCards',
    summary: 'List cards',
    keys: ['auditor', 'issuer'],
    query: C.CardFilter,
    answer: pageOf(C.CardView),
    handle: (session, { query }) => session.cards(query),
  },
  {
    method: 'GET',
    path: '/v1/calls/{id}',
    name: 'getCall',
    summary: 'Read a call, or wait for it to change',
    keys: CALL_READERS,
    query: C.WaitQuery,
    answer: C.CallView,
    handle: (session, { id, query, signal }) => session.getCall(id, query, signal()),
  },
  {
    method: 'GET',
    path: '/v1/calls',
    name: 'listCalls',
    summary: 'List the calls that this credential may see',
    keys: CALL_READERS,
    query: C.CallFilter,
    answer: pageOf(C.CallView),
    handle: (session, { query, signal }) => session.calls(query, signal()),
  },
  {
    method: 'GET',
    path: '/v1/events',
    name: 'listEvents',
    summary: 'Read the log',
    keys: ['auditor'],
    query: C.EventFilter,
    answer: pageOf(AnyObject),
    handle: (session, { query, signal }) => session.events(query, signal()),
  },
  {
    method: 'GET',
    path: '/v1/checkpoint',
    name: 'getCheckpoint',
    summary: 'Read the newest signed checkpoint',
    keys: ['auditor'],
    answer: AnyObject,
    handle: (session) => session.checkpoint(),
  },
];
