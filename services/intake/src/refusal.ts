import { CallRequest, Problem, type ProblemCode, ReceiptRequest } from '@permit/contracts';
import type { Rejection } from '@permit/kafka';

/** A problem whose words hold nothing of the message, so that they can go into a dead letter. */
export class Refusal extends Problem {}

/** One wording for every cause, so that nobody learns from it which tenants and keys exist. */
export const forged = (): Refusal =>
  new Refusal('unauthenticated', 'The signature is not that of a live key of this tenant that has a public key.');

const WORDS: Partial<Record<ProblemCode, string>> = {
  invalid_request: 'The data has a field that is not known, or is not what its type takes.',
  unauthenticated: forged().message,
  forbidden: 'This key may not send that: it is of the wrong kind, or speaks for another subject, tool or executor.',
  not_found: 'There is no such call.',
  conflict: 'That call was never allowed.',
  too_large: 'The message, or its answer, is too large.',
  ledger_damaged: 'The tenant is stopped until an administrator has run permit recover for it.',
};

const FIELDS: unknown[] = Object.keys({ ...CallRequest.shape, ...ReceiptRequest.shape });

/** The ledger's own words may quote an id or a field's name, and a dead letter holds no content. */
export function explain(error: unknown): Pick<Rejection, 'reason' | 'message'> {
  if (!(error instanceof Problem)) return { reason: 'internal', message: 'The ledger failed on this message.' };
  const { code: reason, path } = error;
  if (error instanceof Refusal) return { reason, message: error.message };
  if (reason === 'invalid_request' && FIELDS.includes(path[0])) {
    return { reason, message: `data.${path[0]}: ${path.length === 1 ? error.reason : 'is not valid'}` };
  }
  return { reason, message: WORDS[reason] ?? 'The ledger refused this message.' };
}

/** It says nothing about the message, which is therefore kept and tried again. */
export const isPassing = (error: unknown): boolean =>
  error instanceof Problem && ['unavailable', 'overloaded', 'rate_limited'].includes(error.code);
