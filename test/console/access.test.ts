import axe from 'axe-core';
import { expect } from 'vitest';
import { reply, supportDesk } from '../support/desk.ts';
import { button, open, shows, test, unknownPayment, visit } from './browser.ts';

async function busyDesk() {
  const world = await supportDesk();
  await world.run('read_ticket', { ticket_id: 784 });
  await world.run('delete_ticket', { ticket_id: 784 });
  const review = await world.run('send_reply', reply('Hello\u200B'));
  await world.api.post('/v1/catalog', {
    guardrail: 'few-payments',
    when: { tools: ['pay'] },
    limit: { calls: 9 },
    then: 'deny',
  });
  await world.api.post('/v1/receipts', { call: 'never-sent', status: 'succeeded' });
  return { ...world, review, unknown: await unknownPayment(world.api) };
}

test('the keyboard alone signs in, approves, opens a story, settles and revokes', async () => {
  const { server, keys, api, review, unknown } = await busyDesk();
  const page = await visit(server.url);
  const { keyboard } = page;
  const reach = async (target) => {
    await target.and(page.locator(':not(:disabled)')).waitFor();
    for (let presses = 0; !(await target.evaluate((element) => element === document.activeElement)); presses++) {
      expect(presses).toBeLessThan(60);
      await keyboard.press('Tab');
    }
  };
  const use = (target) => reach(target).then(() => keyboard.press('Enter'));
  const screen = (name) => use(page.getByRole('link', { name: new RegExp(`^${name}`) }));

  await reach(page.getByLabel('Key or token'));
  await keyboard.insertText(keys.admin);
  await keyboard.press('Enter');
  await use(button(page, 'Approve'));
  await shows(page, 'Approved by');

  await screen('Activity');
  const row = page.getByRole('link', { name: /^delete_ticket/ });
  await use(row);
  await shows(page.getByRole('dialog'), 'Gates');
  await keyboard.press('Escape');
  await row.and(page.locator(':focus')).waitFor();

  await screen('Unknown');
  await reach(page.getByLabel('Outcome'));
  for (const key of ['ArrowDown', 'Tab', 'o', 'k', 'Enter']) await keyboard.press(key);
  await shows(page, 'Settled by');

  await screen('Cards');
  await use(button(page, 'Revoke payments'));
  await shows(page, 'is revoked');
  const paths = [`calls/${review.call}`, `calls/${unknown}`, 'cards/payments'];
  const states = await Promise.all(paths.map(async (path) => (await api.get(`/v1/${path}`)).state));
  expect(states).toEqual(['approved', 'succeeded', 'revoked']);
}, 120_000);

test.for([1280, 360])(
  'axe finds nothing serious on any screen, light or dark, and nothing overflows, at %i pixels',
  { timeout: 240_000 },
  async (width) => {
    const { server, keys } = await busyDesk();
    const page = await visit(server.url, { viewport: { width, height: 800 } });
    await page.evaluate(axe.source);
    const check = async (text) => {
      await shows(page, text);
      for (const colorScheme of ['light', 'dark']) {
        await page.emulateMedia({ colorScheme });
        const { violations } = await page.evaluate(() =>
          window.axe.run({ preload: false, resultTypes: ['violations'] }),
        );
        const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
        expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${colorScheme} ${id}: ${html}`))).toEqual(
          [],
        );
      }
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    };
    const inDialog = async (opener, text) => {
      await opener.click();
      await check(text);
      await page.keyboard.press('Escape');
    };

    await check('Key or token');
    await page.getByLabel('Key or token').fill(keys.admin);
    await button(page, 'Sign in').click();
    await button(page, 'Approve').click({ trial: true });
    await check('U+200B');
    await button(page, 'Approve').click();
    await inDialog(button(page, 'Withdraw'), 'Withdraw your approval?');
    await page.getByRole('link', { name: 'Your decisions' }).click();
    await check('You: Approved.');
    await open(page, 'Guardrails');
    await check('1 of 9 calls');
    await open(page, 'Activity');
    await page.getByRole('link', { name: 'tool_not_allowed' }).waitFor();
    await check('Newest first');
    await inDialog(page.getByRole('link', { name: /^send_reply/ }), 'What happened');
    await open(page, 'Cards');
    await check('of 100 amount');
    await inDialog(page.getByRole('link', { name: 'payments' }), 'Delegation');
    await inDialog(button(page, 'Grant a card'), 'Valid:');
    await inDialog(button(page, 'Freeze'), 'Freeze the ledger?');
    await open(page, 'Unknown');
    await check('never saw');
    await open(page, 'Audit');
    await check('Newest checkpoint');
  },
);
