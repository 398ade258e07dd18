// Every operation of the ledger. The routes, the OpenAPI document and the methods of every client come from this table.
// To add one, write its entry here and its handler in packages/ledger/src/handlers.ts.

import type * as z from 'zod';
import * as A from './answers.ts';
import * as B from './bodies.ts';
import { EraseRequest, Erasure, Learned, LearnQuery, Retention } from './compliance.ts';
import { Exceptions, ExceptQuery, OfferQuery, Offers } from './executor.ts';
import * as G from './guardrails.ts';
import { Verification } from './integrity.ts';
import { PERIODS } from './limits.ts';
import { CountQuery, Counts, Head, HeadQuery, Trial, TrialRequest } from './overview.ts';
import * as R from './requests.ts';
import { CallStory } from './story.ts';

export interface Operation {
  method: 'GET' | 'POST';
  /** It may have one parameter, `{id}`. */
  path: string;
  summary: string;
  /** The kinds of key that may ask. An admin's always may. */
  keys: readonly R.KeyKind[];
  body?: z.ZodType;
  query?: z.ZodObject;
  answer: z.ZodType;
  /** Its name in the OpenAPI document, where that is not its method's. */
  operationId?: string;
  /** A second route that does the same. */
  alias?: { path: string; operationId: string };
  /** Over HTTP the body may be a list. Each item is then performed and answered by itself. */
  batch?: true;
  /** The method takes a list of such bodies, whole or not at all, and its handler checks each. HTTP also takes one, and YAML. */
  documents?: true;
  /** The answer is a stream, to be saved as a file. */
  download?: { type: string; name: string };
  /** It takes rights away, so it goes ahead of waiting calls and is served under overload. */
  urgent?: true;
  /** How long a client waits for the answer, where that is longer than usual. */
  timeout_ms?: number;
}

const route =
  (method: Operation['method']) =>
  <Path extends string, const Rest extends Omit<Operation, 'method' | 'path' | 'summary'>>(
    path: Path,
    summary: string,
    rest: Rest,
  ): Rest & Pick<Operation, 'method' | 'summary'> & { path: Path } => ({ ...rest, method, path, summary });
const get = route('GET');
const post = route('POST');

/** For what looks through all of history, or all of the vault. */
const SCAN = { timeout_ms: 3_600_000 };
const ENDS_A_RIGHT = { answer: A.ChangeAnswer, urgent: true } as const;
const CALL_READERS = ['auditor', 'executor', 'agent', 'approver'] as const;

export const OPERATIONS = {
  // Policy
  apply: post('/v1/catalog', 'Add or change tools, object types, roles and guardrails', {
    keys: ['admin'],
    body: B.AppliedDocument,
    query: G.ApplyQuery,
    answer: A.ApplyAnswer,
    documents: true,
    operationId: 'applyCatalog',
    alias: { path: '/v1/roles', operationId: 'applyRoles' },
  }),
  catalog: get('/v1/catalog', 'Read the catalog', {
    keys: ['issuer', 'executor', 'approver', 'auditor'],
    answer: A.CatalogView,
    operationId: 'getCatalog',
  }),
  grant: post('/v1/cards', 'Grant a card or a task manifest; of a list, all or none', {
    keys: ['issuer'],
    body: B.GrantedDocument,
    query: G.GrantQuery,
    answer: B.GrantAnswers,
    documents: true,
  }),
  plan: post('/v1/plan', 'Say what applying and granting these documents would change, recording nothing', {
    keys: ['auditor'],
    body: G.PlanRequest,
    answer: G.Plan,
  }),
  guardrails: get('/v1/guardrails', 'List the guardrails, with what each has counted and stopped', {
    keys: ['auditor', 'issuer'],
    query: G.GuardrailQuery,
    answer: G.GuardrailPage,
    operationId: 'listGuardrails',
  }),
  revokeGuardrail: post('/v1/guardrails/{id}/revoke', 'Lift a guardrail', { keys: ['admin'], answer: A.ChangeAnswer }),
  remembered: get('/v1/cards/{id}/remembered', 'List the targets that approvers have added to a card', {
    keys: ['auditor', 'issuer', 'approver'],
    answer: G.RememberedPage,
    operationId: 'listRemembered',
  }),
  forget: post('/v1/cards/{id}/forget', 'Have a card forget one remembered target, or all', {
    keys: ['issuer', 'approver'],
    body: G.ForgetRequest,
    ...ENDS_A_RIGHT,
  }),
  tryCard: post('/v1/trials', 'Check a draft card, and try a call against it, recording nothing', {
    keys: ['issuer'],
    body: TrialRequest,
    answer: Trial,
  }),
  getCard: get('/v1/cards/{id}', 'Read a card, with what it has used', {
    keys: ['auditor', 'issuer'],
    answer: A.CardView,
  }),
  cards: get('/v1/cards', 'List cards', {
    keys: ['auditor', 'issuer'],
    query: R.CardFilter,
    answer: B.CardPage,
    operationId: 'listCards',
  }),
  revokeCard: post('/v1/cards/{id}/revoke', 'End a card and its children', { keys: ['issuer'], ...ENDS_A_RIGHT }),
  revokeRole: post('/v1/roles/{id}/revoke', "End a role's cards", { keys: ['issuer'], ...ENDS_A_RIGHT }),
  closeTask: post('/v1/tasks/{id}/close', "End a task's cards", { keys: ['issuer'], ...ENDS_A_RIGHT }),
  freeze: post('/v1/freeze', 'Refuse every call of this tenant', { keys: ['admin'], ...ENDS_A_RIGHT }),
  unfreeze: post('/v1/unfreeze', 'Let cards apply again', { keys: ['admin'], ...ENDS_A_RIGHT }),
  learn: get('/v1/learn', 'Draft a card from the calls that a subject was allowed', {
    keys: ['auditor'],
    query: LearnQuery,
    answer: Learned,
    ...SCAN,
  }),

  // Keys
  whoami: get('/v1/whoami', 'What this credential is', { keys: R.KEY_KINDS, answer: A.Identity }),
  createKey: post('/v1/keys', 'Create a key, which is shown once', {
    keys: ['admin'],
    body: R.KeyRequest,
    answer: A.NewKey,
  }),
  keys: get('/v1/keys', 'List keys', { keys: ['auditor'], answer: B.KeyPage, operationId: 'listKeys' }),
  revokeKey: post('/v1/keys/{id}/revoke', 'End a key', { keys: ['admin'], ...ENDS_A_RIGHT }),

  // Calls
  call: post('/v1/calls', 'Decide a call, or a list of them in order', {
    keys: ['executor'],
    body: R.CallRequest,
    answer: A.Answer,
    batch: true,
    operationId: 'decide',
  }),
  run: post('/v1/run', 'Decide a call, run it at its destination, and confirm it there', {
    keys: ['executor', 'agent'],
    body: R.CallRequest,
    answer: A.RunAnswer,
    // The ledger bounds a run by the tool's own timeout, and then asks for its receipt.
    timeout_ms: PERIODS.longest_tool_timeout_ms + 60_000,
  }),
  report: post('/v1/calls/{id}/outcome', 'Report the outcome of your own call', {
    keys: ['executor'],
    body: R.OutcomeRequest,
    answer: A.OutcomeAnswer,
  }),
  outcome: post('/v1/outcomes', 'Report an outcome that names its call, or a list of them', {
    keys: ['executor'],
    body: R.ReceiptRequest,
    answer: A.OutcomeAnswer,
    batch: true,
    operationId: 'reportAll',
  }),
  receipt: post('/v1/receipts', "Record a destination's receipt, or a list of them", {
    keys: ['reporter'],
    body: R.ReceiptRequest,
    answer: A.OutcomeAnswer,
    batch: true,
  }),
  withdraw: post('/v1/calls/{id}/withdraw', 'End the review of a call that its sender no longer wants', {
    keys: ['executor'],
    answer: A.ChangeAnswer,
  }),
  extend: post('/v1/calls/{id}/extend', 'Move the deadline of your own call, whose tool is still at work', {
    keys: ['executor'],
    answer: A.ChangeAnswer,
  }),
  approve: post('/v1/calls/{id}/approve', 'Approve the action with this digest, once', {
    // An executor may approve only its own call, and only where the review has `prompt`.
    keys: ['approver', 'executor'],
    body: R.ApproveRequest,
    answer: A.CallView,
  }),
  reject: post('/v1/calls/{id}/reject', 'Reject a call under review', {
    keys: ['approver'],
    body: R.RejectRequest,
    answer: A.CallView,
    urgent: true,
  }),
  withdrawApproval: post('/v1/calls/{id}/approval/withdraw', 'Take back your approval of a call that has not run', {
    keys: ['approver'],
    answer: A.CallView,
    urgent: true,
  }),
  resolve: post('/v1/calls/{id}/resolve', 'Settle an unknown outcome', {
    keys: ['admin'],
    body: R.ResolveRequest,
    answer: A.CallView,
  }),
  offers: get('/v1/offers', "List the tools that a subject's cards name", {
    keys: ['executor', 'issuer', 'auditor'],
    query: OfferQuery,
    answer: Offers,
    operationId: 'getOffers',
  }),
  exceptions: get('/v1/exceptions', "List the paths that a subject's cards except for a tool", {
    keys: ['executor'],
    query: ExceptQuery,
    answer: Exceptions,
    operationId: 'getExceptions',
  }),

  // History
  getCall: get('/v1/calls/{id}', 'Read a call, or wait for it to change', {
    keys: CALL_READERS,
    query: R.WaitQuery,
    answer: A.CallView,
  }),
  calls: get('/v1/calls', 'List the calls that this credential may see', {
    keys: CALL_READERS,
    query: R.CallFilter,
    answer: B.CallPage,
    operationId: 'listCalls',
  }),
  story: get('/v1/calls/{id}/story', "Read a call's story: its gates, cards, approval and evidence", {
    keys: ['auditor'],
    answer: CallStory,
    operationId: 'getStory',
  }),
  counts: get('/v1/counts', 'Count allowed, refused and reviewed calls over time, with their reasons', {
    keys: ['auditor'],
    query: CountQuery,
    answer: Counts,
    operationId: 'countCalls',
  }),
  events: get('/v1/events', 'Read the log', {
    keys: ['auditor'],
    query: R.EventFilter,
    answer: B.EventPage,
    operationId: 'listEvents',
  }),
  head: get('/v1/head', 'Read how long the log is, or wait for it to grow', {
    keys: ['approver', 'auditor', 'issuer'],
    query: HeadQuery,
    answer: Head,
    operationId: 'getHead',
  }),
  checkpoint: get('/v1/checkpoint', 'Read the newest signed checkpoint', {
    keys: ['auditor'],
    answer: B.SignedCheckpoint,
    operationId: 'getCheckpoint',
  }),
  verify: get('/v1/verify', 'Check the whole log against its signatures. A verdict is a 200, whichever way it went', {
    keys: ['auditor'],
    answer: Verification,
    ...SCAN,
  }),
  export: get('/v1/export', "Download the log: each event's stored bytes on a line, then a signed checkpoint", {
    keys: ['auditor'],
    answer: B.FileBytes,
    download: { type: 'application/x-ndjson', name: 'permit-export.jsonl' },
  }),

  // The vault
  erase: post('/v1/erase', 'Erase clear text from the vault, by address, resource or call', {
    keys: ['admin'],
    body: EraseRequest,
    answer: Erasure,
    ...SCAN,
  }),
  retention: get('/v1/retention', 'Read how long the vault holds clear text', {
    keys: ['auditor'],
    answer: Retention,
    operationId: 'getRetention',
  }),
  setRetention: post('/v1/retention', 'Set how long the vault holds clear text, and erase what is older', {
    keys: ['admin'],
    body: Retention,
    answer: B.RetentionAnswer,
    ...SCAN,
  }),
} satisfies Record<string, Operation>;

export type OperationName = keyof typeof OPERATIONS;
export const OPERATION_NAMES = Object.keys(OPERATIONS) as OperationName[];
