import { effectCovers, type Facts, jsonOf, type OwnerVerdict } from '@permit/contracts';
import type { NodeParts } from '@permit/engine';
import { fillTemplate } from '@permit/policy';
import * as z from 'zod';
import { askDestination, isSuccess } from './request.ts';

const AT_ONCE = 8;
export const OWNER_TIMEOUT_MS = 5000;

const OwnerAnswer = z.object({ tenant: z.string(), allow: z.array(z.string()) });

export interface OwnerQuestion {
  tenant: string;
  facts: Facts;
  /** Each `type:id`, and its type's URL if the catalog has one. */
  objects: Map<string, string | undefined>;
  timeout_ms: number;
  traceparent?: string;
}

export type AskOwners = (node: NodeParts, question: OwnerQuestion) => Promise<OwnerVerdict>;

async function askOwner(
  node: NodeParts,
  question: OwnerQuestion,
  object: string,
  timeout_ms: number,
): Promise<OwnerVerdict> {
  const { tenant, facts, traceparent } = question;
  const template = question.objects.get(object);
  if (template === undefined || timeout_ms <= 0) return 'unverified';
  const reply = await askDestination(node, {
    method: 'GET',
    url: fillTemplate(template, { id: object.slice(object.indexOf(':') + 1) }),
    facts,
    traceparent,
    claims: { use: 'owner', tenant, task: facts.task, targets: [object] },
    timeout_ms,
    most_bytes: 64 * 1024,
  });
  if (reply?.status === 403 || reply?.status === 404) return 'forbidden';
  const answer = reply && isSuccess(reply) ? OwnerAnswer.safeParse(jsonOf(reply.text)).data : undefined;
  if (!answer) return 'unverified';
  const hasEffect = answer.allow.some((allowed) => effectCovers(allowed, facts.effect as string));
  return answer.tenant === tenant && hasEffect ? 'allowed' : 'forbidden';
}

/** Allowed only if every owner says so within the time. */
export const askOwners: AskOwners = async (node, question) => {
  const objects = [...question.objects.keys()];
  const end = performance.now() + question.timeout_ms;
  for (let from = 0; from < objects.length; from += AT_ONCE) {
    const left_ms = Math.floor(end - performance.now());
    const verdicts = await Promise.all(
      objects.slice(from, from + AT_ONCE).map((object) => askOwner(node, question, object, left_ms)),
    );
    if (verdicts.includes('forbidden')) return 'forbidden';
    if (verdicts.includes('unverified')) return 'unverified';
  }
  return 'allowed';
};
