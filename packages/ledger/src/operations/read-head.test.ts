import { expect, test } from 'vitest';
import { memoryLedger, START } from '../../../../test/support/memory-ledger.ts';

test('an approver can wait for the log to grow', async () => {
  const { admin, key } = memoryLedger();
  const approver = await key('ann', 'approver');
  expect(await approver.head({})).toEqual({ seq: 1, frozen: false, now: START });
  const waiting = approver.head({ after: 1, wait: '30s' });
  await admin.freeze();
  expect(await waiting).toMatchObject({ seq: 2, frozen: true });
});

test('an agent may not watch the log', async () => {
  const { key } = memoryLedger();
  await expect((await key('bot', 'agent', { subject: 'a' })).head({})).rejects.toMatchObject({ status: 403 });
});
