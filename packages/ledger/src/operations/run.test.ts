import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { allowPaying, claimsOf, destination, endless, hang, says } from '../../../../test/support/destination.ts';
import { payment } from '../../../../test/support/fixtures.ts';
import { memoryLedger } from '../../../../test/support/memory-ledger.ts';

async function paying(handlers, tool) {
  const world = memoryLedger();
  const bank = await destination(handlers);
  await allowPaying(world.admin, bank, tool);
  return { ...world, bank, pay: (args, more) => world.admin.run(payment(args, more)) };
}

describe('a run', () => {
  test('carries its arguments, an idempotency key and a token for exactly this request', async () => {
    const { pay, bank } = await paying();
    const answer = await pay({ body: 'Grüße' }, { id: 'c 1/%' });
    expect(answer).toMatchObject({ state: 'succeeded', deliver: true, result: { paid: true }, receipt: 'r-1' });
    const [request] = bank.seen.run;
    expect(JSON.parse(request.body)).toEqual({ to: 'A1', amount: 10, body: 'Grüße' });
    expect(request.headers['idempotency-key']).toBe('c 1/%');
    expect(bank.seen.receipts[0].url).toBe('/receipts/c%201%2F%25');
    const claims = claimsOf(request);
    expect(claims).toMatchObject({
      ...{ use: 'run', aud: bank.url, tenant: 'default', sub: 'clerk', effect: 'payment.send', call: 'c 1/%' },
      ...{ targets: ['account:A1'], body_sha256: createHash('sha256').update(request.body).digest('hex') },
    });
    expect(claims.exp - claims.iat).toBe(90);
  });

  test('has a token of two minutes at most, however long the timeout', async () => {
    const { pay, bank } = await paying({}, { timeout: '1h' });
    await pay();
    const { exp, iat } = claimsOf(bank.seen.run[0]);
    expect(exp - iat).toBe(120);
  });

  test('refuses an id that a header could not carry, before it spends anything', async () => {
    const { pay, admin } = await paying();
    await expect(pay({}, { id: 'zahlung-ü' })).rejects.toThrow('id: must be ASCII');
    expect((await admin.getCard('pay')).used.amount).toBe(0);
  });

  test.each([
    [400, 'failed', 0],
    [404, 'failed', 0],
    [421, 'failed', 0],
    [429, 'failed', 0],
    [408, 'unknown', 10],
    [409, 'unknown', 10],
    [500, 'unknown', 10],
    [503, 'unknown', 10],
  ])('that is answered %i is %s, and is sent once', async (status, state, used) => {
    const { pay, bank, admin } = await paying({ run: says(status, { error: 'secret' }) });
    const answer = await pay();
    expect([answer.state, answer.result, bank.seen.run.length]).toEqual([state, undefined, 1]);
    expect((await admin.getCard('pay')).used.amount).toBe(used);
  });

  test.each([
    ['hangs', hang],
    ['drops the connection', ({ request }) => request.socket.destroy()],
    ['stops in the middle of its answer', ({ response }) => response.writeHead(200).write('{"pa')],
    ['stops in an answer that has no length', ({ request }) => request.socket.write('HTTP/1.0 200 OK\r\n\r\n{"pa')],
  ])('whose destination %s is unknown, and holds back a retry', async (_, run) => {
    const { pay } = await paying({ run }, { timeout: '300ms', receipt: undefined });
    const { call, state, result } = await pay();
    expect([state, result]).toEqual(['unknown', undefined]);
    expect(await pay({ body: 'in other words' })).toMatchObject({ reason: 'outcome_pending', blocked_by: call });
  });

  test.each([
    [says(200, { status: 'failed' }), 'failed'],
    [says(200, { status: 'pending' }), 'unknown'],
    [says(200, { status: 'absent' }), 'unknown'],
    [says(404), 'unknown'],
    [says(500, { status: 'succeeded' }), 'unknown'],
    [says(200, { status: 'succeeded', receipt: '' }), 'succeeded'],
  ])('is a success only if its receipt says so: %#', async (receipts, state) => {
    const { pay } = await paying({ receipts });
    expect(await pay()).toMatchObject({ state, deliver: state === 'succeeded' });
  });

  test.each([302, 307])('follows no redirect: %i', async (status) => {
    const elsewhere = await destination();
    const { pay, bank } = await paying({ run: says(status, {}, { location: `${elsewhere.url}/run` }) });
    expect((await pay()).state).toBe('unknown');
    Object.assign(bank, { run: says(200), receipts: says(status, {}, { location: `${elsewhere.url}/receipts` }) });
    expect((await pay({ to: 'B2' })).state).toBe('unknown');
    expect(elsewhere.seen).toEqual({ run: [], receipts: [], acl: [] });
  });

  test('keeps a value within its own segment of the URL', async () => {
    const { pay, bank } = await paying();
    const values = ['../../acl/x', 'a/b', 'a?b=c#d', '%2e%2e', 'a\\b', '{amount}', '$&', 'é'];
    for (const to of values) await pay({ to });
    expect(bank.seen.run.map(({ url }) => url.split('/').map(decodeURIComponent))).toEqual(
      values.map((to) => ['', 'run', to, 'pay']),
    );
    for (const to of ['..', '.', ['A1', 'B2']]) expect((await pay({ to })).reason).toBe('invalid_arguments');
  });

  test('reads only so much of an answer', async () => {
    const { pay } = await paying({ run: endless }, { effect: 'read', receipt: undefined });
    const answer = await pay();
    expect([answer.state, answer.deliver, answer.result]).toEqual(['errored', false, undefined]);
  });

  test('withholds a result that is larger than the card has left', async () => {
    const { admin, grant, bank } = await paying({ run: says(200, 'x'.repeat(100)) }, { effect: 'read' });
    const card = { tools: ['pay'], operations: ['read'], scope: { resources: ['account:*'] }, ttl: '1h' };
    await grant({ ...card, subject: 'small', limit: { bytes: 150 } });
    const read = () => admin.run(payment({}, { subject: 'small' }));
    expect((await read()).result).toHaveLength(100);
    const second = await read();
    expect([second.deliver, second.result, bank.seen.run.length]).toEqual([false, undefined, 2]);
  });

  const deep = '['.repeat(20_000) + ']'.repeat(20_000);
  test.each([
    ['null', null],
    ['plain text', 'plain text'],
    [
      '{"id":12345678901234567891,"n":1.5,"s":"\\" 12345678901234567891"}',
      { id: '12345678901234567891', n: 1.5, s: '" 12345678901234567891' },
    ],
    [deep, deep],
  ])('gives its result unchanged in meaning: %#', async (text, result) => {
    const { pay } = await paying({ run: ({ response }) => response.end(text) });
    expect((await pay()).result).toEqual(result);
  });

  test('that waits for a dead destination delays no other call', async () => {
    const waiting = [];
    const { pay, bank, admin } = await paying({
      run: ({ request, reply }) => (request.url.includes('slow') ? waiting.push(reply) : reply(200)),
    });
    const slow = Array.from({ length: 40 }, (_, index) => pay({ to: `slow-${index}`, amount: 1 }));
    await expect.poll(() => bank.seen.run.length, { timeout: 30_000 }).toBe(40);
    expect((await pay()).state).toBe('succeeded');
    expect((await admin.calls({ state: 'started' })).items).toHaveLength(40);
    for (const reply of waiting) reply(200);
    await Promise.all(slow);
  });
});
