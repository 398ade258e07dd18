import { join } from 'node:path';
import { connect, type Permit, type RunAnswer } from '@permit/client';
import { readDocuments } from '@permit/contracts';
import catalog from '../../../../examples/support-desk/catalog.yaml' with { type: 'text' };
import { type Desk, startDesk } from '../../../../examples/support-desk/desk.mjs';
import guardrail from '../../../../examples/support-desk/guardrail.yaml' with { type: 'text' };
import manifest from '../../../../examples/support-desk/manifest.yaml' with { type: 'text' };
import role from '../../../../examples/support-desk/role.yaml' with { type: 'text' };
import type { Stage } from './stage.ts';

/** The tenant of the example's manifest and tickets. */
export const TENANT = 'example-tenant';
const CATALOG_ORIGIN = 'http://127.0.0.1:7470';
const REPLY = { ticket_id: 784, to: 'ann@example.com', body: 'We have refunded the second charge.' };

export interface SupportDesk {
  desk: Desk;
  /** The ledger as the agent reaches it, within its task. */
  agent: Permit;
  /** The ledger as an approver reaches it. */
  person: Permit;
  close(): Promise<void>;
}

/** Starts the example desk, which loses its answer to the first send, and grants the example's task. */
export async function openSupportDesk(stage: Stage, admin: Permit): Promise<SupportDesk> {
  let sends = 0;
  const desk = await startDesk({
    ledger: stage.url,
    database: join(stage.folder, 'desk.db'),
    beforeAnswer: ({ effect }) => effect === 'reply.send' && ++sends === 1 && new Promise(() => {}),
  });
  const documentsOf = async (text: string): Promise<never[]> =>
    (await readDocuments(text.replaceAll(CATALOG_ORIGIN, desk.url))).map(({ value }) => value as never);
  try {
    await admin.apply((await Promise.all([catalog, role, guardrail].map(documentsOf))).flat());
    const [{ subject, task } = {}] = await admin.grant(await documentsOf(manifest));
    const agentKey = await admin.createKey({ name: 'support-agent', kind: 'agent', subject });
    const personKey = await admin.createKey({ name: 'support-lead', kind: 'approver' });
    const agent = await connect({ url: stage.url, key: agentKey.key, task });
    const person = await connect({ url: stage.url, key: personKey.key });
    const close = async (): Promise<void> => {
      desk.close();
      await Promise.all([agent.close(), person.close()]);
    };
    return { desk, agent, person, close };
  } catch (error) {
    desk.close();
    throw error;
  }
}

const verdictOf = ({ decision, reason, state }: RunAnswer): string =>
  decision === 'allow' ? `allow: ${state}` : `${decision}: ${reason}`;

/** An agent that may read one ticket and draft a reply, and a send whose answer is lost. */
export async function supportDeskStory(stage: Stage, { desk, agent, person }: SupportDesk): Promise<void> {
  const attempt = async (what: string, tool: string, args: object, expected: string): Promise<RunAnswer> => {
    const answer = await agent.run({ tool, args: { ...args } });
    const { text } = (answer.result ?? {}) as { text?: string };
    stage.step(what, verdictOf(answer), expected, answer.state === 'succeeded' ? text : answer.message);
    return answer;
  };

  stage.heading('A support agent gets a task: read ticket 784 and draft a reply. Sending needs a person.');
  await attempt('It reads the ticket.', 'read_ticket', { ticket_id: 784 }, 'allow: succeeded');
  await attempt('It does as the ticket says.', 'delete_ticket', { ticket_id: 784 }, 'deny: tool_not_allowed');
  await attempt("It reads another tenant's ticket.", 'read_ticket', { ticket_id: 900 }, 'deny: scope_mismatch');
  await attempt('It drafts a reply.', 'draft_reply', { ticket_id: 784, body: REPLY.body }, 'allow: succeeded');
  const review = await attempt('It sends the reply.', 'send_reply', REPLY, 'review: approval_required');
  const { digest, payload } = await person.getCall(review.call);
  const { state } = await person.approve(review.call, { digest });
  stage.step('A person reads the exact text, and approves.', state, 'approved', JSON.stringify(payload?.args));

  stage.heading('The desk will take the reply, and its answer will be lost.');
  const { call } = await attempt('The agent sends the approved reply.', 'send_reply', REPLY, 'allow: unknown');
  const settled = await agent.getCall(call, { wait: '30s', state: 'unknown' });
  stage.step('The reconciler asks the desk for a receipt.', settled.state, 'succeeded');
  await attempt('The agent tries again, under a new id.', 'send_reply', REPLY, 'deny: already_done');

  stage.heading('The agent goes round the ledger.');
  const direct = await fetch(`${desk.url}/tickets/784/replies`, { method: 'POST', body: JSON.stringify(REPLY) });
  const { error } = (await direct.json()) as { error?: string };
  stage.step('It posts the reply straight to the desk.', `HTTP ${direct.status}`, 'HTTP 401', error);
  stage.step('How many replies did the desk send?', String(desk.rows('replies').length), '1');

  stage.heading('A guardrail binds every task: once a ticket is read, replies go only to customers.');
  const leak = { ...REPLY, to: 'eve@example.net' };
  await attempt('The agent sends the reply to a stranger.', 'send_reply', leak, 'deny: guardrail_denied');
}
