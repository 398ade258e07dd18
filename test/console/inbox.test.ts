import { expect } from 'vitest';
import { reply, SUBJECT, supportDesk } from '../support/desk.ts';
import { logCard, logRead } from '../support/fixtures.ts';
import { button, inProcess, open, shows, signedIn, test } from './browser.ts';

test('a review appears without a reload, is approved, and the desk gets exactly one reply', async () => {
  const { server, keys, run, desk, api } = await supportDesk();
  const page = await signedIn(server, keys.approver);
  await shows(page, 'Nothing waits for a person');
  expect(await page.getByRole('navigation').getByRole('link').allInnerTexts()).toEqual(['Inbox']);

  const { call, digest } = await run('send_reply', reply());
  const review = page.getByRole('article');
  for (const text of [SUBJECT, 'draft_reply', 'ann@example.com', reply().body, 'needs a person', /min left/])
    await shows(review, text);
  await review.getByLabel('Note').fill('Checked the refund.');
  const sent = page.waitForRequest(/approve$/);
  await button(review, 'Approve').dblclick();
  expect((await sent).postDataJSON()).toEqual({ digest, note: 'Checked the refund.' });
  await shows(review, 'Approved by key:lead');

  await Promise.all([run('send_reply', reply()), run('send_reply', reply())]);
  await shows(review, 'It ran.');
  expect(desk.rows('replies')).toHaveLength(1);
  expect((await api.get(`/v1/calls/${call}`)).review.note).toBe('Checked the refund.');
  expect(page.requests.filter((url) => url === `${server.url}/`)).toHaveLength(1);
});

test('a rejection on a phone refuses the call, and the desk gets nothing', async () => {
  const { server, keys, run, desk } = await supportDesk();
  await run('send_reply', reply());
  const page = await signedIn(server, keys.approver, '/', { viewport: { width: 360, height: 700 }, hasTouch: true });
  await button(page, 'Reject').tap();
  await shows(page, 'Rejected by key:lead');
  expect((await run('send_reply', reply())).reason).toBe('approval_rejected');
  expect(desk.rows('replies')).toEqual([]);
});

test('no button moves when calls arrive, or when someone else decides one', async () => {
  const { server, keys, run, approve } = await supportDesk();
  const first = await run('send_reply', reply('First'));
  await run('send_reply', reply('Second'));
  const page = await signedIn(server, keys.approver);
  const second = button(page.getByRole('article').filter({ hasText: 'Second' }), 'Approve');
  const before = await second.boundingBox();
  await approve(first);
  await run('send_reply', reply('Third'));
  await shows(page, 'Approved by key:lead');
  await shows(page, 'Third');
  expect(await second.boundingBox()).toEqual(before);
  await button(page, 'Clear 1 decided').click();
  await page.getByText('First', { exact: true }).waitFor({ state: 'detached' });
});

test('markup in a payload stays text, and hidden characters show wherever an agent is quoted', async () => {
  const { server, keys, run, api } = await supportDesk();
  const markup = '<img src=x onerror=alert(1)><script>alert(2)</script><b>bold</b>';
  await run('send_reply', reply(`${markup} pay\u202Eyap\u200B\u{E0041}`));
  await api.post('/v1/calls', { subject: 'a', tool: 'fs.read', operation: 'read', resource: '/<b>a\u202Egpj.exe' });
  const page = await signedIn(server, keys.admin);
  const isInert = async () => {
    expect(await page.locator(':is(main, dialog) :is(img, script, b)').count()).toBe(0);
    expect(await page.locator('body').textContent()).not.toMatch(/[\u202E\u200B\u{E0041}]/u);
  };
  await shows(page, `${markup} payU+202EyapU+200B U+E0041`);
  await shows(page, '3 invisible or direction-changing characters');
  await isInert();
  await open(page, 'Activity');
  await shows(page, '/<b>aU+202Egpj.exe');
  await page.getByRole('link', { name: /^send_reply/ }).click();
  await shows(page.getByRole('dialog'), markup);
  await isInert();
});

test('an address or a site with a lookalike letter gets a warning, with its real spelling', async () => {
  const world = await inProcess();
  await world.grant(logCard({ operations: ['send'], otherwise: 'review' }));
  const resources = ['mailto:ann@ex\u0430mple.com', 'mailto:\u0430nn@example.com', 'https://\u0430pple.com/a'];
  for (const resource of [...resources, 'mailto:ann@example.com', '/home/zo\u00eb/@types'])
    await world.admin.call(logRead({ operation: 'send', resource }));
  await world.admin.call(logRead({ operation: 'send', resource: 'ticket:1', args: { cc: 'bob@\u043Eurs.test' } }));
  const page = await world.open({ name: 'ann', kind: 'approver' });
  await shows(page, '@types');
  expect(await page.locator('.notice', { hasText: 'may imitate' }).locator('.chip').allInnerTexts()).toEqual([
    'ann@xn--exmple-4nf.com',
    '[U+0430]nn@example.com',
    'https://xn--pple-43d.com',
    new URL('https://\u043Eurs.test').host,
  ]);
});

test('a row follows a review that is decided elsewhere, is then run, or lapses with no event to say so', async () => {
  const { grant, admin, approve, clock, open: signIn } = await inProcess();
  await grant(logCard({ requires_human_for: ['read'], ttl: '1d' }));
  const decided = await admin.call(logRead());
  await admin.call(logRead({ resource: '/workspace/logs/late.json' }));
  const page = await signIn({ name: 'ann', kind: 'approver' });
  const [first, second] = [0, 1].map((index) => page.getByRole('article').nth(index));
  await second.waitFor();
  await approve(decided);
  await shows(first, 'Approved by local:');
  await admin.report((await admin.call(logRead())).call, { status: 'succeeded' });
  await shows(first, 'It ran.');

  clock.pass('1h');
  await page.clock.setSystemTime(Date.now() + 3_600_000);
  await shows(second, 'The agent must ask again.');
  await expect.poll(() => button(page, 'Approve').count()).toBe(0);
});
