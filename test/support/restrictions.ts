// One of each restriction and hold, for the tests of whatever must not lose them.

import { expect } from 'vitest';
import { payCard, payment, payTool, tool } from './fixtures.ts';

const card = (id) =>
  payCard({
    id,
    tools: ['pay', 'browse'],
    operations: ['send', 'read'],
    scope: { resources: ['account:*'], domains: ['news.test'] },
    requires_human_above: { amount: 90 },
  });

export async function restrict(admin) {
  await admin.apply([{ tools: [payTool(), tool('browse', 'read', { url: 'url' })] }]);
  await admin.apply([
    { guardrail: 'daily', when: { tools: ['pay'] }, limit: { amount: 100 }, each: 'account', then: 'deny' },
    { guardrail: 'tainted', when: { tools: ['pay'], after: [{ tools: ['browse'] }] }, then: 'deny' },
  ]);
  const never = { id: 'never', subject: 'barred', decision: 'deny' };
  await admin.grant([card('before'), payCard(never)]);
  await admin.setRetention({ period: '90d' });
  await admin.call(payment({ to: 'spent', amount: 80 }, { id: 'paid' }));
  await admin.report('paid', { status: 'succeeded' });
  await admin.call(payment({ to: 'silent' }, { id: 'silent' }));
  await admin.report('silent', { status: 'unknown' });
  await admin.call({ subject: 'clerk', tool: 'browse', args: { url: 'https://news.test/' }, session: 'tainted' });
  const review = await admin.call(payment({ to: 'doubtful', amount: 95 }, { session: 'clean' }));
  await admin.reject(review.call, { digest: review.digest });
}

/** It grants a new card, and settles the call `silent`. */
export async function expectRestricted(admin) {
  const reason = async (args, more) => (await admin.call(payment(args, { session: 'clean', ...more }))).reason;
  await admin.grant([card('after'), payCard({ subject: 'barred' })]);
  expect(await reason({}, { subject: 'barred' })).toBe('card_not_allowed');
  expect(await reason({ to: 'spent', amount: 30 })).toBe('limit_exceeded');
  expect(await reason({ to: 'spent', amount: 80 }, { id: 'paid', session: undefined })).toBe('duplicate_call');
  expect(await reason({ to: 'silent', amount: 1 })).toBe('outcome_pending');
  expect(await reason({ to: 'doubtful', amount: 95 })).toBe('approval_rejected');
  expect(await reason({}, { session: 'tainted' })).toBe('guardrail_denied');
  expect(await admin.retention()).toMatchObject({ period: '90d' });
  await admin.resolve('silent', { status: 'failed' });
  expect(await reason({ to: 'silent', amount: 1 })).toBe('allowed');
}
