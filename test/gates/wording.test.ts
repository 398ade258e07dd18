import { expect, test } from 'vitest';
import { logCard } from '../support/fixtures.ts';
import { memoryLedger } from '../support/memory-ledger.ts';

test.each([
  [{ limit: { calls: { max: 5, per: 'week' } } }, 'limit.calls.per: expected one of "minute"'],
  [{ limit: { calls: { max: 5, pre: 'day' } } }, 'limit.calls.pre: is not a known field'],
  [{ limit: { calls: { per: 'day' } } }, 'limit.calls.max: is required'],
  [{ limit: { calls: -1 } }, 'limit.calls: must be a number of zero or more'],
  [{ limit: { calls: true } }, 'limit.calls: must be a number, or {max, per, zone}'],
  [{ subject: 42 }, 'subject: must be text. Put it in quotes'],
  [{ ttl: 3600 }, 'ttl: must be a duration'],
])('a card with %j is told the slip itself', async (slip, message) => {
  await expect(memoryLedger().grant(logCard(slip))).rejects.toThrow(message);
});

test('a role that lacks its entries is still read as a role', async () => {
  await expect(memoryLedger().admin.apply([{ role: 'staff' }])).rejects.toThrow('allowed: is required');
});
