import type { Permit } from '@permit/client';
import type { Output } from '../output.ts';
import { signInLines } from '../serve/welcome.ts';
import type { Stage } from './stage.ts';
import type { SupportDesk } from './support-desk.ts';

const FOLLOW_UP = {
  tool: 'send_reply',
  args: {
    ticket_id: 784,
    to: 'ann@example.com',
    body: 'Hello Ann,\n\nThe refund should reach your account within three working days. If it has not by then, reply here and we will chase it.\n\nExample Support',
  },
};

/** A delegated payment that timed out, at a tool with no receipt URL. Only a person can settle it. */
async function leaveUnknown(stage: Stage, admin: Permit): Promise<void> {
  const rights = { tools: ['bank.refund'], operations: ['send'], scope: { resources: ['account:*'] }, ttl: '8h' };
  await admin.grant([
    { ...rights, id: 'refunds', subject: 'billing-agent', limit: { amount: { max: 500, per: 'day' } } },
    { ...rights, id: 'refund-784', parent: 'refunds', subject: 'refund-worker', limit: { amount: 60 } },
  ]);
  const refund = { subject: 'refund-worker', tool: 'bank.refund', operation: 'send', resource: 'account:ann' };
  const { call } = await admin.call({ ...refund, usage: { amount: 49 } });
  const { state } = await admin.report(call, { status: 'unknown' });
  stage.step('A refund is reported as timed out.', String(state), 'unknown');
}

/** Leaves work for a person, and then plays the agent's part. It ends only with the process. */
export async function openHouse(stage: Stage, admin: Permit, { agent, desk }: SupportDesk, out: Output): Promise<void> {
  stage.heading('Two things are left for you.');
  await leaveUnknown(stage, admin);
  const { call, reason } = await agent.run(FOLLOW_UP);
  stage.step('The agent asks to send a second reply.', reason, 'approval_required');
  out.result({ url: stage.url, sign_in: stage.signIn }, [
    ...signInLines(stage.signIn),
    '',
    'The reply waits in the inbox. Nobody approves a call that they sent: the agent sent this one with its own key,',
    'so you may. Ctrl-C stops the demo and removes its ledger.',
  ]);

  let state = 'review';
  while (state === 'review') ({ state } = await agent.getCall(call, { wait: '30s', state: 'review' }));
  if (state === 'approved') {
    const answer = await agent.run(FOLLOW_UP);
    state = answer.decision === 'allow' ? answer.state : answer.reason;
  }
  const replies = desk.rows('replies').length;
  out.result({ call, state, replies }, ['', `The second reply: ${state}. Replies that the desk has sent: ${replies}.`]);
  await new Promise(() => {});
}
