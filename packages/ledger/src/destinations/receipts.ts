import { type Facts, jsonOf } from '@permit/contracts';
import type { Probe } from '@permit/core';
import type { NodeParts } from '@permit/engine';
import { fillTemplate } from '@permit/policy';
import * as z from 'zod';
import { askDestination, isSuccess } from './request.ts';

const RECEIPT_TIMEOUT_MS = 10_000;

const ReceiptAnswer = z.object({
  status: z.enum(['succeeded', 'failed', 'pending', 'absent']),
  // A reference that cannot be kept takes nothing from the status.
  receipt: z
    .union([z.string().min(1).max(2000), z.number().transform(String)])
    .optional()
    .catch(undefined),
});

export interface ReceiptQuestion {
  tenant: string;
  call: string;
  facts: Facts;
  /** The receipt URL of the definition that the call ran under. */
  template: string;
  timeout_ms: number;
  traceparent?: string;
}

/** Asks a destination what became of a call. Only an explicit answer counts: a bare 404 may be a wrong URL. */
export async function askForReceipt(
  node: NodeParts,
  { tenant, call, facts, template, timeout_ms, traceparent }: ReceiptQuestion,
): Promise<Probe> {
  // A run's token ends on the first whole second after its deadline. Until then, the run may still be taken.
  const asked_ms = Math.floor(node.runtime.now() / 1000) * 1000;
  const reply = await askDestination(node, {
    method: 'GET',
    url: fillTemplate(template, { call }),
    facts,
    traceparent,
    claims: { use: 'receipt', tenant, call },
    timeout_ms: Math.min(timeout_ms, RECEIPT_TIMEOUT_MS),
    most_bytes: 64 * 1024,
  });
  const answer = ReceiptAnswer.safeParse(jsonOf(reply?.text)).data;
  const credible = reply && answer && (isSuccess(reply) || (reply.status === 404 && answer.status === 'absent'));
  return credible
    ? { call, asked_ms, answer: answer.status, receipt: answer.receipt?.toWellFormed() }
    : { call, asked_ms, answer: 'no_answer' };
}
