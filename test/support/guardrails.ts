// What guardrails promise to a client, whichever way it reaches the ledger.

import { expect } from 'vitest';
import { payTool, tool } from './fixtures.ts';

/** Defines three tools, and grants them to the subject `assistant`. */
export async function assistant(admin, card = {}) {
  await admin.apply([
    { tools: [payTool(), tool('browse', 'read', { url: 'url' }), tool('mail', 'send', { to: 'email' })] },
  ]);
  const scope = { resources: ['account:*'], domains: ['news.test'], emails: ['*@ours.test', '*@theirs.test'] };
  await admin.grant([
    {
      subject: 'assistant',
      tools: ['pay', 'browse', 'mail'],
      operations: ['read', 'send'],
      scope,
      limit: { calls: 99 },
      ttl: '1h',
      ...card,
    },
  ]);
}

/** `permit` is an executor's, for the subject `assistant`. */
export async function holdsGuardrails(admin, permit) {
  await assistant(admin);
  const effects = ['payment.send'];
  await admin.apply([
    { guardrail: 'large', when: { effects, above: { amount: 500 } }, then: 'deny' },
    { guardrail: 'daily', when: { effects }, limit: { amount: 100 }, each: 'account', then: 'deny' },
    {
      guardrail: 'no-leak',
      when: { tools: ['mail'], after: [{ tools: ['browse'] }] },
      unless: { emails: ['*@ours.test'] },
      then: 'review',
    },
  ]);
  const use = (name, args, options) =>
    permit
      .guard(name, () => 'ran')(args, options)
      .catch(({ reason, guardrail }) => `${reason} by ${guardrail}`);

  expect(await use('pay', { to: 'A', amount: 501 })).toBe('guardrail_denied by large');
  const raced = await Promise.all([40, 41, 42, 43].map((amount) => use('pay', { to: 'A', amount })));
  expect(raced.sort()).toEqual(['limit_exceeded by daily', 'limit_exceeded by daily', 'ran', 'ran']);
  expect(await use('pay', { to: 'B', amount: 40 })).toBe('ran');

  expect(await use('browse', { url: 'https://news.test/' }, { session: 'one' })).toBe('ran');
  expect(await use('mail', { to: 'eve@theirs.test' }, { session: 'one' })).toBe('approval_required by no-leak');
  expect(await use('mail', { to: 'ann@ours.test' }, { session: 'one' })).toBe('ran');
  expect(await use('mail', { to: 'bob@theirs.test' }, { session: 'two' })).toBe('ran');
}
