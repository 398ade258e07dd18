import { invalid, LIMITS, Problem } from '@permit/contracts';
import type { Ledger } from '@permit/ledger';
import type { FastifyReply } from 'fastify';

/** Fastify's own messages may quote the request, so none of them is passed on. */
export function problemOf(error: unknown): Problem {
  if (error instanceof Problem) return error;
  const { statusCode = 500 } = error as { statusCode?: number };
  if (statusCode === 413) return new Problem('too_large', `A body may have ${LIMITS.body_bytes / 1024} KiB at most.`);
  if (statusCode < 500) return invalid('The request is malformed.');
  return new Problem('internal', 'The ledger failed on this request, so nothing is allowed.', [], { cause: error });
}

/** As `problemOf`, and it tells the operator of a bug. */
export function noteProblem(ledger: Pick<Ledger, 'parts'>, where: string | undefined, error: unknown): Problem {
  const problem = problemOf(error);
  if (problem.code === 'internal') ledger.parts.warn(`${where} failed: ${(error as Error).stack}`);
  return problem;
}

export function sendProblem(reply: FastifyReply, problem: Problem): FastifyReply {
  if (problem.status === 401) reply.header('www-authenticate', 'Bearer');
  if (problem.status === 503 || problem.status === 429) reply.header('retry-after', '1');
  return reply.code(problem.status).type('application/problem+json').send(JSON.stringify(problem));
}
