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

/** What the webhook is sent for one review of a payment. */
async function noticeOf(webhook, subject = 'clerk') {
  const { ledger, define, grant, admin } = memoryLedger();
  let sent = '';
  const { url } = await listen(({ body, reply }) => {
    sent = body;
    reply(200);
  });
  await define(payTool());
  await grant(payCard({ subject, requires_human_for: ['send'] }));
  await admin.call(payment({ amount: 75, to: 'PAYEE', body: 'PRIVATE' }, { id: 'a|b>&c', subject }));
  await new Reconciler(ledger, { webhook: { url, consoleUrl: () => 'https://permit.test', ...webhook } }).runOnce();
  expect(sent).not.toMatch(/PAYEE|PRIVATE/);
  return JSON.parse(sent);
}

describe('a notice', () => {
  const url = 'https://permit.test/inbox?review=a%7Cb%3E%26c';

  test('says who asks for what and how much, and links to the review', async () => {
    const { data } = await noticeOf({ secret });
    expect(data).toMatchObject({ subject: 'clerk', tool: 'pay', quantities: { amount: 75 }, url });
  });

  test('for Slack needs no secret, and a name in it can neither mention, link nor format', async () => {
    const { text, mrkdwn, blocks } = await noticeOf({ format: 'slack' }, '<!channel> *a* & <https://evil.test|ok>');
    expect([text, mrkdwn]).toEqual([
      expect.stringMatching(/^&lt;!channel&gt; \*a\* &amp; &lt;https[^<>]* asks to run pay .* amount 75\.$/),
      false,
    ]);
    const texts = blocks.flatMap((block) => block.elements ?? block.text);
    expect(texts.filter(({ type, text }) => type !== 'plain_text' || /[<>]/.test(text))).toEqual([
      { type: 'mrkdwn', text: `<${url}|Open the review>`, verbatim: true },
    ]);
  });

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
    [{ url: 'http://127.0.0.1/', format: 'teams' }, 'standard or slack'],
    [{ url: 'http://127.0.0.1/', secret: '' }, 'PERMIT_WEBHOOK_SECRET'],
    [{ url: 'http://127.0.0.1/', secret: 'whsec_c2hvcnQ=' }, 'PERMIT_WEBHOOK_SECRET'],
  ])('needs a usable URL and secret from the start: %#', (webhook, message) => {
    expect(() => new Reconciler(memoryLedger().ledger, { webhook })).toThrow(message);
  });
});
