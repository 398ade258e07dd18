import { expect, test } from 'vitest';
import { logCard, logRead, payCard, payment, payTool, tool } from '../support/fixtures.ts';
import { memoryLedger } from '../support/memory-ledger.ts';

async function bank(limit) {
  const world = memoryLedger();
  await world.define(payTool({ repeatable: true }));
  await world.grant(payCard({ id: 'card', limit, ttl: '400d' }));
  return { ...world, pay: (amount, id) => world.admin.call(payment({ amount }, { id })) };
}

test('arithmetic is exact', async () => {
  const { admin, pay } = await bank({ amount: '0.3' });
  expect([(await pay(0.1)).reason, (await pay(0.2)).reason]).toEqual(['allowed', 'allowed']);
  expect(await pay('0.000000000000000001')).toMatchObject({ reason: 'limit_exceeded', remaining: { amount: 0 } });
  expect((await admin.getCard('card')).used.amount).toBe(0.3);
});

test('a total that a double cannot hold keeps every digit', async () => {
  const { admin, pay } = await bank({ amount: '90071992547409931' });
  await pay('90071992547409930');
  expect([(await pay(2)).reason, (await pay(1)).reason]).toEqual(['limit_exceeded', 'allowed']);
  expect((await admin.getCard('card')).used.amount).toBe('90071992547409931');
});

test.each([
  [{ per: 'minute' }, '2027-03-01T12:00:30Z', '2027-03-01T12:01:00.000Z'],
  [{ per: 'hour', zone: 'Asia/Kolkata' }, '2027-03-01T12:00:00Z', '2027-03-01T12:30:00.000Z'],
  [{ per: 'day' }, '2027-03-01T12:00:00Z', '2027-03-02T00:00:00.000Z'],
  [{ per: 'day', zone: 'Europe/Berlin' }, '2027-03-28T00:30:00Z', '2027-03-28T22:00:00.000Z'],
  [{ per: 'day', zone: 'America/Havana' }, '2027-03-14T12:00:00Z', '2027-03-15T04:00:00.000Z'],
  [{ per: 'hour', zone: 'Europe/Berlin' }, '2027-10-31T01:30:00Z', '2027-10-31T02:00:00.000Z'],
  [{ per: 'month' }, '2028-02-29T12:00:00Z', '2028-03-01T00:00:00.000Z'],
])('a budget of %j spent at %s renews at %s', async (window, now, resets_at) => {
  const { pay, clock } = await bank({ amount: { max: 10, ...window } });
  clock.now_ms = Date.parse(now);
  await pay(10);
  clock.now_ms = Date.parse(resets_at) - 1;
  expect(await pay(1)).toMatchObject({ reason: 'limit_exceeded', resets_at });
  clock.pass('1ms');
  expect((await pay(10)).reason).toBe('allowed');
});

test('each window keeps its own count, and a refund goes to the one that reserved it', async () => {
  const { admin, pay, clock } = await bank({ amount: { max: 10, per: 'day' } });
  await pay(5, 'yesterday');
  await pay(4);
  clock.pass('1d');
  await pay(10);
  await admin.report('yesterday', { status: 'failed' });
  expect((await pay(1)).reason).toBe('limit_exceeded');
  clock.pass('-1d');
  expect((await pay(7)).reason).toBe('limit_exceeded');
  expect((await pay(6)).reason).toBe('allowed');
  clock.pass('1d');
  expect((await pay(1)).reason).toBe('limit_exceeded');
});

test('no time to come back is given if a total is spent too', async () => {
  const { pay } = await bank({ calls: 1, amount: { max: 10, per: 'day' } });
  await pay(10);
  expect(await pay(1)).not.toHaveProperty('resets_at');
});

test('text is charged its UTF-8 length', async () => {
  const { define, grant, reason } = memoryLedger();
  await define(tool('note', 'write', { text: 'quantity:bytes' }));
  await grant(logCard({ tools: ['note'], operations: ['write'], limit: { bytes: 5 } }));
  const write = (text) => reason({ subject: 'reader', tool: 'note', args: { text } });
  expect([await write('日本'), await write('12345')]).toEqual(['limit_exceeded', 'allowed']);
});

test('reads that are under way together deliver no more than the limit, and pay only for what is delivered', async () => {
  const { admin, grant, reason } = memoryLedger();
  await grant(logCard({ id: 'card', limit: { bytes: 1000 } }));
  for (const id of ['a', 'b', 'c']) await admin.call(logRead({ id }));
  const deliver = async (id, bytes) => (await admin.report(id, { status: 'succeeded', usage: { bytes } })).deliver;
  expect([await deliver('a', 600), await deliver('b', 600), await deliver('b', 1), await deliver('c', 400)]).toEqual([
    true,
    false,
    false,
    true,
  ]);
  expect(await deliver('a', 601)).toBe(false);
  expect((await admin.getCard('card')).used.bytes).toBe(1000);
  expect(await reason(logRead())).toBe('limit_exceeded');
});

test('a stated size is only a reservation', async () => {
  const { admin, grant } = memoryLedger();
  await grant(logCard({ id: 'card', limit: { bytes: 1000 } }));
  await admin.call(logRead({ id: 'a', usage: { bytes: 900 } }));
  await admin.report('a', { status: 'succeeded', usage: { bytes: 100 } });
  expect((await admin.getCard('card')).used.bytes).toBe(100);
});
