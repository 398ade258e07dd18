// How an HTTP request becomes an operation of the table.

import {
  type Input,
  listLimitOf,
  OPERATION_NAMES,
  OPERATIONS,
  type Operation,
  type OperationName,
  Problem,
  under,
} from '@permit/contracts';
import type { Session, SessionOptions } from '@permit/ledger';
import { noteProblem, problemOf } from './problems.ts';

export type Route = Operation & { name: OperationName };

export const ROUTES: Route[] = OPERATION_NAMES.flatMap((name) => {
  const route: Route = { ...OPERATIONS[name], name };
  return route.alias ? [route, { ...route, ...route.alias }] : route;
});

/** One document gets one answer, and a problem in it is not said to be in item 0. */
async function performOneDocument(session: Session, { name }: Route, input: Input<SessionOptions>): Promise<unknown> {
  try {
    const answer = await session.perform(name, { ...input, body: [input.body] });
    return Array.isArray(answer) ? answer[0] : answer;
  } catch (error) {
    throw error instanceof Problem && error.path[0] === 0
      ? new Problem(error.code, error.reason, error.path.slice(1))
      : error;
  }
}

/**
 * A malformed item refuses the whole list before any of it is decided. After that each item has its own answer, or
 * its own problem in place of one, unless nothing at all was taken.
 */
async function performEach(
  session: Session,
  { name }: Route,
  input: Input<SessionOptions>,
  list: unknown[],
): Promise<unknown[]> {
  const prepared = list.map((body, index) => under([index], () => session.prepare(name, { ...input, body })));
  const results = await Promise.allSettled(prepared.map((perform) => perform()));
  const [first] = results;
  const wholly = (result: PromiseSettledResult<unknown>): boolean =>
    result.status === 'rejected' && ![404, 409].includes(problemOf(result.reason).status);
  if (first?.status === 'rejected' && results.every(wholly)) throw first.reason;
  return results.map((result) =>
    result.status === 'fulfilled' ? result.value : noteProblem(session.ledger, 'An item of a list', result.reason),
  );
}

export function performRoute(session: Session, route: Route, input: Input<SessionOptions>): Promise<unknown> {
  const { body } = input;
  if (!Array.isArray(body))
    return route.documents ? performOneDocument(session, route, input) : session.perform(route.name, input);
  const most = listLimitOf(route.name);
  if (body.length > most) throw new Problem('too_large', `A list may have ${most} items at most.`);
  return route.batch ? performEach(session, route, input, body) : session.perform(route.name, input);
}
