import { describe, expect, test } from 'vitest';
import { payCard, payment, payTool } from '../../../test/support/fixtures.ts';
import { memoryLedger } from '../../../test/support/memory-ledger.ts';
import { listen } from '../../../test/support/sandbox.ts';
import { Reconciler } from './reconciler.ts';

const secret = `whsec_${Buffer.alloc(32, 7).toString('base64')}`;

async function reviewed(answer) {
  const warnings = [];
  const world = memoryLedger({ warn: (message) => warnings.push(message) });
  const ids = [];
  const { url } = await listen(({ request, reply }) => answer(reply, ids.push(request.headers['webhook-id'])));
  await world.define(payTool());
  await world.grant(payCard({ requires_human_for: ['send'] }));
  await world.admin.call(payment());
  const reconciler = new Reconciler(world.ledger, { webhook: { url, secret } });
  const after = async (duration) => {
    world.clock.pass(duration);
    await reconciler.runOnce();
    return ids.length;
  };
  return { ...world, ids, warnings, after };
}

describe('a notice', () => {
  test('is tried again with growing waits under one id, until it is taken', async () => {
    const { after, ids, warnings } = await reviewed((reply, count) => reply(count < 3 ? 500 : 200));
    const counts = [];
    for (const duration of ['0s', '0s', '1s', '1s', '1s', '10m']) counts.push(await after(duration));
    expect([counts, new Set(ids).size]).toEqual([[1, 1, 2, 2, 3, 3], 1]);
    expect(warnings).toEqual([expect.stringContaining('the webhook answered 500')]);
  });

  test('follows no redirect, and is given up in the end', async () => {
    const { after } = await reviewed((reply) => reply(307, {}, { location: '/elsewhere' }));
    for (let hour = 0; hour < 40; hour++) await after('1h');
    expect(await after('1h')).toBe(35);
  });

  test('is sent once for an action that is asked for many times', async () => {
    const { after, admin } = await reviewed((reply) => reply(200));
    await Promise.all([1, 2, 3].map(() => admin.call(payment())));
    expect(await after('1s')).toBe(1);
  });

  test('is not sent about what happened over a day before there was a webhook', async () => {
    const { after } = await reviewed((reply) => reply(200));
    expect(await after('25h')).toBe(0);
  });

  test.each([
    [{ url: 'ftp://127.0.0.1/', secret }, 'http or https'],
    [{ url: 'http://:pw@127.0.0.1/', secret }, 'no user name'],
    [{ url: 'http://127.0.0.1/', secret: '' }, 'PERMIT_WEBHOOK_SECRET'],
    [{ url: 'http://127.0.0.1/', secret: 'whsec_c2hvcnQ=' }, 'PERMIT_WEBHOOK_SECRET'],
  ])('needs a usable URL and secret from the start: %#', (webhook, message) => {
    expect(() => new Reconciler(memoryLedger().ledger, { webhook })).toThrow(message);
  });
});
