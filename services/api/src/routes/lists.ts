import * as C from '@permit/contracts';
import type { Session } from '@permit/ledger';
import * as z from 'zod';
import { noteProblem, problemOf } from '../problems.ts';

export const oneOrList = (schema: z.ZodType): z.ZodType => z.union([schema, z.array(schema).max(C.LIMITS.list)]);
export const pageOf = (item: z.ZodType): z.ZodType => z.object({ items: z.array(item), next: z.number().nullable() });

function assertList(body: unknown): asserts body is unknown[] {
  if (!Array.isArray(body)) throw C.invalid('must be a list');
  if (body.length > C.LIMITS.list) throw new C.Problem('too_large', `A list may have ${C.LIMITS.list} items at most.`);
}

/** Takes one document or a list. A problem in a single one is not said to be in item 0. */
export async function withDocuments<T>(body: unknown, send: (documents: unknown[]) => Promise<T>): Promise<T> {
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
export async function eachOf<Item>(
  { ledger }: Session,
  list: unknown,
  schema: z.ZodType<unknown, Item>,
  send: (item: Item) => Promise<unknown>,
): Promise<unknown[]> {
  assertList(list);
  for (const [index, item] of list.entries()) C.under([index], () => C.read(schema, item));
  const results = await Promise.allSettled((list as Item[]).map(send));
  const [first] = results;
  const wholly = (result: PromiseSettledResult<unknown>): boolean =>
    result.status === 'rejected' && ![404, 409].includes(problemOf(result.reason).status);
  if (first?.status === 'rejected' && results.every(wholly)) throw first.reason;
  return results.map((result) =>
    result.status === 'fulfilled' ? result.value : noteProblem(ledger, 'An item of a list', result.reason),
  );
}

/** One item gets one answer, and a list a list. */
export const oneOrEach = (
  session: Session,
  body: unknown,
  schema: z.ZodType,
  send: (item: unknown) => Promise<unknown>,
): Promise<unknown> => (Array.isArray(body) ? eachOf(session, body, schema, send) : send(body));
