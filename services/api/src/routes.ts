import * as C from '@permit/contracts';
import type { Session } from '@permit/ledger';
import * as z from 'zod';
import { COMPLIANCE_ROUTES } from './compliance-routes.ts';
import { EXECUTOR_ROUTES } from './executor-routes.ts';
import { INTEGRITY_ROUTES } from './integrity-routes.ts';
import { OVERVIEW_ROUTES } from './overview-routes.ts';

export interface RouteInput {
  id: string;
  body: unknown;
  query: unknown;
  /** Aborted when the client has gone. */
  signal(): AbortSignal;
}

/** One entry gives a route and its part of the OpenAPI document. The ledger checks input with the same schemas. */
export interface Route {
  method: 'GET' | 'POST';
  path: string;
  name: string;
  summary: string;
  /** The kinds of key, besides `admin`, that the ledger accepts here. */
  keys: C.KeyKind[];
  body?: z.ZodType;
  query?: z.ZodObject;
  answer: z.ZodType;
  /** The body may be YAML. */
  documents?: true;
  /** The answer is a stream, to be saved as a file. */
  download?: { type: string; name: string };
  /** It takes rights away, so it is served even under overload. */
  urgent?: true;
  handle(session: Session, input: RouteInput): Promise<unknown>;
}

const oneOrList = (schema: z.ZodType): z.ZodType => z.union([schema, z.array(schema).max(C.LIMITS.list)]);
const pageOf = (item: z.ZodType): z.ZodType => z.object({ items: z.array(item), next: z.number().nullable() });
const AnyObject = z.record(z.string(), z.unknown());

function assertList(body: unknown): asserts body is unknown[] {
  if (!Array.isArray(body)) throw C.invalid('must be a list');
  if (body.length > C.LIMITS.list) throw new C.Problem('too_large', `A list may have ${C.LIMITS.list} items at most.`);
}

/** Takes one document or a list. A problem in a single one is not said to be in item 0. */
async function withDocuments<T>(body: unknown, send: (documents: unknown[]) => Promise<T>): Promise<T> {
  if (Array.isArray(body)) {
    assertList(body);
    return send(body);
  }
  return send([body]).catch((error: unknown) => {
    throw error instanceof C.Problem ? new C.Problem(error.code, error.reason, error.path.slice(1)) : error;
  });
}

/**
 * A malformed item refuses the whole list before any of it is decided. After that each item has its own answer, or
 * its own problem in place of one, unless nothing at all was taken.
 */
async function eachOf<Item>(
  list: unknown,
  schema: z.ZodType<Item>,
  send: (item: Item) => Promise<unknown>,
): Promise<unknown[]> {
  assertList(list);
  const items = list.map((item, index) => C.under([index], () => C.read(schema, item)));
  const results = await Promise.allSettled(items.map(send));
  const problemOf = (error: unknown): C.Problem =>
    error instanceof C.Problem ? error : new C.Problem('internal', 'The ledger failed on this item.');
  const [first] = results;
  const wholly = (result: PromiseSettledResult<unknown>): boolean =>
    result.status === 'rejected' && ![404, 409].includes(problemOf(result.reason).status);
  if (first?.status === 'rejected' && results.every(wholly)) throw first.reason;
  return results.map((result) => (result.status === 'fulfilled' ? result.value : problemOf(result.reason)));
}

const Definitions = oneOrList(z.union([C.CatalogDocument, C.RoleDocument]));
const applying = {
  method: 'POST',
  keys: [],
  body: Definitions,
  answer: C.ApplyAnswer,
  documents: true,
  handle: (session, { body }) => withDocuments(body, (documents) => session.apply(documents)),
} satisfies Partial<Route>;
const ending = { method: 'POST', answer: C.ChangeAnswer, urgent: true } as const;
const CALL_READERS: C.KeyKind[] = ['auditor', 'executor', 'agent', 'approver'];

export const ROUTES: Route[] = [
  { ...applying, path: '/v1/catalog', name: 'applyCatalog', summary: 'Add or change tools and object types' },
  { ...applying, path: '/v1/roles', name: 'applyRoles', summary: 'Add or change roles' },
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
    path: '/v1/offers',
    name: 'getOffers',
    summary: "The tools that a subject's cards name",
    keys: ['executor', 'issuer', 'auditor'],
    query: C.OfferQuery,
    answer: C.Offers,
    handle: (session, { query }) => session.offers(query),
  },
  {
    method: 'POST',
    path: '/v1/cards',
    name: 'grant',
    summary: 'Grant a card or a task manifest; of a list, all or none',
    keys: ['issuer'],
    body: oneOrList(z.union([C.CardDocument, C.ManifestDocument])),
    answer: oneOrList(C.GrantAnswer),
    documents: true,
    handle: async (session, { body }) => {
      const answers = await withDocuments(body, (documents) => session.grant(documents));
      return Array.isArray(body) ? answers : answers[0];
    },
  },
  {
    ...ending,
    path: '/v1/cards/{id}/revoke',
    name: 'revokeCard',
    summary: 'End a card and its children',
    keys: ['issuer'],
    handle: (session, { id }) => session.revokeCard(id),
  },
  {
    ...ending,
    path: '/v1/roles/{id}/revoke',
    name: 'revokeRole',
    summary: "End a role's cards",
    keys: ['issuer'],
    handle: (session, { id }) => session.revokeRole(id),
  },
  {
    ...ending,
    path: '/v1/tasks/{id}/close',
    name: 'closeTask',
    summary: "End a task's cards",
    keys: ['issuer'],
    handle: (session, { id }) => session.closeTask(id),
  },
  {
    ...ending,
    path: '/v1/keys/{id}/revoke',
    name: 'revokeKey',
    summary: 'End a key',
    keys: [],
    handle: (session, { id }) => session.revokeKey(id),
  },
  {
    ...ending,
    path: '/v1/freeze',
    name: 'freeze',
    summary: 'Refuse every call of this tenant',
    keys: [],
    handle: (session) => session.freeze(),
  },
  {
    ...ending,
    path: '/v1/unfreeze',
    name: 'unfreeze',
    summary: 'Let cards apply again',
    keys: [],
    handle: (session) => session.unfreeze(),
  },
  {
    method: 'POST',
    path: '/v1/keys',
    name: 'createKey',
    summary: 'Create a key, which is shown once',
    keys: [],
    body: C.KeyRequest,
    answer: C.NewKey,
    handle: (session, { body }) => session.createKey(body),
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
    method: 'POST',
    path: '/v1/calls',
    name: 'decide',
    summary: 'Decide a call, or a list of them in order',
    keys: ['executor'],
    body: oneOrList(C.CallRequest),
    answer: oneOrList(C.Answer),
    handle: (session, { body }) =>
      Array.isArray(body) ? eachOf(body, C.CallRequest, (call) => session.call(call)) : session.call(body),
  },
  {
    method: 'POST',
    path: '/v1/calls/{id}/outcome',
    name: 'report',
    summary: 'Report the outcome of your own call',
    keys: ['executor'],
    body: C.OutcomeRequest,
    answer: C.OutcomeAnswer,
    handle: (session, { id, body }) => session.report(id, body),
  },
  {
    method: 'POST',
    path: '/v1/outcomes',
    name: 'reportAll',
    summary: 'Report a list of outcomes',
    keys: ['executor'],
    body: z.array(C.ReceiptRequest),
    answer: z.array(C.OutcomeAnswer),
    handle: (session, { body }) =>
      eachOf(body, C.ReceiptRequest, ({ call, ...outcome }) => session.report(call, outcome)),
  },
  {
    method: 'POST',
    path: '/v1/run',
    name: 'run',
    summary: 'Decide a call, run it at its destination, and confirm it there',
    keys: ['executor', 'agent'],
    body: C.CallRequest,
    answer: C.RunAnswer,
    handle: (session, { body }) => session.run(body),
  },
  {
    method: 'POST',
    path: '/v1/calls/{id}/approve',
    name: 'approve',
    summary: 'Approve the action with this digest, once',
    keys: ['approver'],
    body: C.ApproveRequest,
    answer: C.CallView,
    handle: (session, { id, body }) => session.approve(id, body),
  },
  {
    method: 'POST',
    path: '/v1/calls/{id}/reject',
    name: 'reject',
    summary: 'Reject a call under review',
    keys: ['approver'],
    body: C.RejectRequest.optional(),
    answer: C.CallView,
    urgent: true,
    handle: (session, { id, body }) => session.reject(id, body),
  },
  {
    method: 'POST',
    path: '/v1/receipts',
    name: 'receipt',
    summary: "Record a destination's receipt, or a list of them",
    keys: ['reporter'],
    body: oneOrList(C.ReceiptRequest),
    answer: oneOrList(C.OutcomeAnswer),
    handle: (session, { body }) =>
      Array.isArray(body) ? eachOf(body, C.ReceiptRequest, (item) => session.receipt(item)) : session.receipt(body),
  },
  {
    method: 'POST',
    path: '/v1/calls/{id}/resolve',
    name: 'resolve',
    summary: 'Settle an unknown outcome',
    keys: [],
    body: C.ResolveRequest,
    answer: C.CallView,
    handle: (session, { id, body }) => session.resolve(id, body),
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
  ...EXECUTOR_ROUTES,
  ...COMPLIANCE_ROUTES,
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
  ...INTEGRITY_ROUTES,
  ...OVERVIEW_ROUTES,
];
