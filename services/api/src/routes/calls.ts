import * as C from '@permit/contracts';
import * as z from 'zod';
import { eachOf, oneOrList } from './lists.ts';
import type { Route } from './route.ts';

export const CALL_ROUTES: Route[] = [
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
];
