import { expect } from 'vitest';
import { stringify } from 'yaml';
import { logCard, logRead, tool } from '../support/fixtures.ts';
import { button, holdBack, inProcess, open, shows, test } from './browser.ts';

const ADMIN = { name: 'root', kind: 'admin' };
const linkTo = (page, name) => page.getByRole('link', { name, exact: true }).first();

test('a delegated card shows the time and budget that its ancestors leave it, a parent its calls, and a deny card what it forbids', async () => {
  const { admin, open: signIn } = await inProcess();
  await admin.grant([
    logCard({ id: 'parent', ttl: '10m', limit: { calls: 5 } }),
    logCard({ id: 'child', parent: 'parent', subject: 'helper', ttl: '8h', limit: { calls: 100 } }),
    logCard({ id: 'no-shell', decision: 'deny', tools: ['shell'] }),
  ]);
  for (const subject of ['reader', 'reader', 'helper']) await admin.call(logRead({ subject }));
  const page = await signIn(ADMIN, '/cards');
  const drawer = page.getByRole('dialog');
  await linkTo(page, 'child').click();
  for (const scope of [page.getByRole('listitem').filter({ hasText: 'helper' }), drawer]) {
    await shows(scope, '2 calls left under its ancestors');
    await shows(scope, /^(9|10) min left/);
  }

  await linkTo(drawer, 'parent').click();
  await linkTo(drawer, 'Show its calls').click();
  await expect
    .poll(() => page.locator('td.who').allInnerTexts(), { timeout: 30_000 })
    .toEqual(['helper', 'reader', 'reader']);
  await page.getByRole('button', { name: /3 allowed/ }).waitFor();

  await open(page, 'Cards');
  await linkTo(page, 'no-shell').click();
  await shows(drawer, 'Forbids');
  expect(await drawer.innerText()).toMatch(/Forbids\s+shell/);
  expect(await drawer.innerText()).not.toMatch(/Scope|Budget|Effects|no target/);
});

test('a task is closed from its card, after a question', async () => {
  const { admin, define, reason, open: signIn } = await inProcess();
  await define(tool('ping', 'read', { ticket: 'id:ticket' }));
  await admin.grant([{ id: 't1', actor: 'bot', purpose: 'probe', allow: ['read'], resource: 'ticket:1', ttl: '1h' }]);
  const call = { subject: 'bot', task: 't1', tool: 'ping', args: { ticket: 1 } };
  const page = await signIn({ name: 'ivy', kind: 'issuer' }, '/cards?show=t1');
  await button(page, 'Close task').click();
  expect(await reason(call)).toBe('allowed');
  await button(page, 'Close the task').click();
  await shows(page.getByRole('dialog'), 'It ended with task t1');
  expect(await reason(call)).toBe('task_closed');
});

test('each card of a draft is tried, and the draft outlives another screen, a reload, an ended session and a failed sign-in', async () => {
  const { admin, open: signIn } = await inProcess();
  const page = await signIn(ADMIN, '/cards');
  const editor = page.getByLabel('Card or task manifest');
  const draft = [logCard(), logCard({ subject: 'other', scope: { paths: ['/srv/*'] } })].map((card) => stringify(card));
  await button(page, 'Grant a card').click();
  await editor.fill(draft.join('---\n'));
  await button(page, 'Try the call').click();
  await shows(page.locator('.notice', { hasText: 'Card 1, for reader' }), 'The card would allow this call.');
  await shows(page.locator('.notice', { hasText: 'Card 2, for other' }), 'scope_mismatch');

  await page.keyboard.press('Escape');
  await open(page, 'Audit');
  await page.reload();
  await shows(page, 'Newest checkpoint');
  await admin.revokeKey('root');
  await shows(page, 'Your session has expired');
  await page.evaluate(() => sessionStorage.setItem('permit-sign-in', JSON.stringify({ attempt: 'a'.repeat(43) })));
  await page.goto(new URL('signed-in?error=access_denied', page.url()).href);
  await shows(page, 'This server signs nobody in');
  await page.getByLabel('Key or token').fill((await admin.createKey(ADMIN)).key);
  await page.keyboard.press('Enter');
  await open(page, 'Cards');
  await button(page, 'Grant a card').click();
  expect(await editor.inputValue()).toBe(draft.join('---\n'));

  await page.keyboard.press('Escape');
  await button(page, 'Sign out').click();
  expect(await page.evaluate(() => JSON.stringify(sessionStorage))).not.toContain('reader');
});

test('on a slow network, approve, grant and freeze each show that they are busy, and send one request', async () => {
  const { admin, grant, open: signIn } = await inProcess();
  await grant(logCard({ requires_human_for: ['read'] }));
  await admin.call(logRead());
  const page = await signIn(ADMIN);
  const slowly = async (name, url, result) => {
    const release = await holdBack(page, url);
    await button(page, name).click();
    await button(page, name).and(page.locator('[aria-busy="true"]:focus')).waitFor();
    await button(page, name).click({ force: true });
    await page.keyboard.press('Enter');
    release();
    await shows(page, result);
    expect(page.requests.filter((asked) => url.test(asked))).toHaveLength(1);
  };
  await slowly('Approve', /approve$/, 'Approved by');
  await open(page, 'Cards');
  await button(page, 'Grant a card').click();
  await slowly('Grant', /v1\/cards$/, 'Granted');
  await button(page, 'Freeze').click();
  await slowly('Freeze the ledger', /freeze$/, 'Frozen');
});
