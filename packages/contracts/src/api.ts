// The methods that the table of operations gives, and the HTTP request that each of them is.

import type * as z from 'zod';
import { assertPlainJson } from './json.ts';
import { PERIODS } from './limits.ts';
import { OPERATION_NAMES, OPERATIONS, type Operation, type OperationName } from './operations.ts';
import { parse, under } from './problem.ts';
import { Id } from './values.ts';

type Entry<Name extends OperationName> = (typeof OPERATIONS)[Name];
type IdOf<Op> = Op extends { path: `${string}{id}${string}` } ? [id: string] : [];
/** An input with no required field may be left out. */
type Given<Schema> =
  Record<never, never> extends z.input<Schema> ? [input?: z.input<Schema>] : [input: z.input<Schema>];
type BodyOf<Op> = Op extends { body: infer Body }
  ? Op extends { documents: true }
    ? [documents: z.input<Body>[]]
    : Given<Body>
  : [];
type QueryOf<Op> = Op extends { query: infer Query } ? Given<Query> : [];

export type AnswerOf<Name extends OperationName> = z.output<Entry<Name>['answer']>;

/** An operation's arguments once they are checked, as its handler gets them. */
export type CheckedArguments<Name extends OperationName, Op = Entry<Name>> = [
  ...IdOf<Op>,
  ...(Op extends { body: infer Body } ? [Op extends { documents: true } ? unknown[] : z.output<Body>] : []),
  ...(Op extends { query: infer Query } ? [z.output<Query>] : []),
];

export interface RequestOptions {
  /** Gives up on the answer. What was asked may still be done. */
  signal?: AbortSignal;
}

/**
 * What one credential can ask of one tenant, the same in process and over HTTP. A method takes the route's id, its
 * body and its query, each only if the operation has one, and then options. It rejects with a `Problem`.
 */
export type Api<Options = RequestOptions> = {
  [Name in OperationName]: (
    ...args: [...IdOf<Entry<Name>>, ...BodyOf<Entry<Name>>, ...QueryOf<Entry<Name>>, options?: Options]
  ) => Promise<AnswerOf<Name>>;
};

/** A method's arguments by name, not yet checked. */
export interface Input<Options = RequestOptions> {
  id?: unknown;
  body?: unknown;
  query?: unknown;
  options?: Options;
}

export function inputOf<Options>({ path, body, query }: Operation, args: unknown[]): Input<Options> {
  let next = 0;
  return {
    id: path.includes('{id}') ? args[next++] : undefined,
    body: body && args[next++],
    query: query && args[next++],
    options: args[next] as Options | undefined,
  };
}

export interface HttpRequest extends RequestOptions {
  method: Operation['method'];
  /** From `/v1` on, with the query. */
  path: string;
  /** JSON. */
  body?: string;
  timeout_ms: number;
  /** The answer is the bytes of a file, and not JSON. */
  download?: Operation['download'];
}

export const REQUEST_TIMEOUT_MS = 15_000;

function requestOf(operation: Operation, { id, body = {}, query, options }: Input): HttpRequest {
  const { method, download, timeout_ms = REQUEST_TIMEOUT_MS } = operation;
  assertPlainJson(body);
  // An id such as `..` would change the route.
  const path = operation.path.replace('{id}', () => encodeURIComponent(under(['id'], () => parse(Id, id))));
  const search = new URLSearchParams(Object.entries(query ?? {}).filter(([, value]) => value !== undefined));
  return {
    method,
    path: search.size > 0 ? `${path}?${search}` : path,
    body: method === 'POST' ? JSON.stringify(body) : undefined,
    timeout_ms: timeout_ms + (search.has('wait') ? PERIODS.longest_wait_ms : 0),
    download,
    signal: options?.signal,
  };
}

/** Every method, for a client that can send one HTTP request and give back its answer. */
export function apiOver(send: (request: HttpRequest) => Promise<unknown>): Api {
  const methods = OPERATION_NAMES.map((name) => {
    const operation: Operation = OPERATIONS[name];
    return [name, async (...args: unknown[]) => send(requestOf(operation, inputOf(operation, args)))];
  });
  return Object.fromEntries(methods);
}
