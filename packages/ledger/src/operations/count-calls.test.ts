import { expect, test } from 'vitest';
import { logCard, logRead } from '../../../../test/support/fixtures.ts';
import { memoryLedger, START } from '../../../../test/support/memory-ledger.ts';

const hourly = { since: START, step: '1h' };
const totals = ({ buckets }) => buckets.map(({ allowed, refused, reviewed }) => [allowed, refused, reviewed]);

test('each call is counted once, in its bucket, by its first answer', async () => {
  const { admin, grant, clock, approve } = memoryLedger();
  await grant(logCard({ ttl: '7d', otherwise: 'review' }));
  await admin.call(logRead({ id: 'once' }));
  await admin.call(logRead({ id: 'once' }));
  await admin.call(logRead({ subject: 'stranger' }));
  clock.pass('2h');
  const outside = logRead({ resource: '/etc/hosts' });
  await approve(await admin.call(outside));
  expect((await admin.call(outside)).decision).toBe('allow');
  await admin.call(logRead({ subject: 'stranger' }));

  expect(await admin.counts(hourly)).toMatchObject({
    buckets: [
      { at: START, allowed: 1, refused: 1, reviewed: 0 },
      { at: '2027-03-01T14:00:00.000Z', allowed: 0, refused: 1, reviewed: 1 },
    ],
    reasons: [
      { reason: 'no_card', count: 2 },
      { reason: 'approval_required', count: 1 },
    ],
    next: null,
  });
  expect(totals(await admin.counts({ ...hourly, until: '2027-03-01T13:00:00Z' }))).toEqual([[1, 1, 0]]);
});

test('filters count the calls that a list would show', async () => {
  const { admin, grant } = memoryLedger();
  await grant(logCard({ id: 'logs' }));
  await admin.call(logRead());
  await admin.call(logRead({ resource: '/etc/hosts' }));
  await admin.call(logRead({ subject: 'fs.read' }));
  const counted = async (filter) => totals(await admin.counts({ ...hourly, ...filter }));
  expect(await counted({ subject: 'reader' })).toEqual([[1, 1, 0]]);
  expect(await counted({ subject: 'fs.read' })).toEqual([[0, 1, 0]]);
  expect(await counted({ resource: '/etc/*' })).toEqual([[0, 1, 0]]);
  expect(await counted({ card: 'logs' })).toEqual([[1, 1, 0]]);
});

test('counts reach across slices, and `above` gives only what came later', async () => {
  const { admin, clock } = memoryLedger();
  const send = (count) => Promise.all(Array.from({ length: count }, () => admin.call(logRead())));
  clock.pass('-2h');
  await send(4500);
  clock.pass('2h');
  await send(4500);
  const first = await admin.counts(hourly);
  expect(totals(first)).toEqual([[0, 4500, 0]]);
  await send(3);
  expect(totals(await admin.counts({ ...hourly, above: first.seq }))).toEqual([[0, 3, 0]]);
  expect(totals(await admin.counts({ ...hourly, after: first.seq + 2 }))).toEqual([[0, 4501, 0]]);
});

test('only an auditor may count, and not into more than 1000 buckets', async () => {
  const { admin, key, clock } = memoryLedger();
  await expect((await key('ann', 'approver')).counts(hourly)).rejects.toMatchObject({ status: 403 });
  expect((await (await key('aud', 'auditor')).counts(hourly)).buckets).toEqual([]);
  clock.pass('1h');
  await expect(admin.counts({ since: START, step: '1s' })).rejects.toMatchObject({ status: 400, path: ['step'] });
});
