import { expect } from 'vitest';
import { reply, supportDesk } from '../support/desk.ts';
import { logCard, logRead } from '../support/fixtures.ts';
import { started } from '../support/sandbox.ts';
import { button, open, shows, signedIn, test, unknownPayment } from './browser.ts';

test('a revoke takes one step and refuses the next call; a freeze asks first', async () => {
  const { server, key, api } = await started();
  const reason = async (subject) => (await api.post('/v1/calls', logRead({ subject }))).reason;
  await api.post('/v1/cards', [logCard({ id: 'logs' }), logCard({ id: 'child', parent: 'logs', subject: 'helper' })]);
  const page = await signedIn(server, key, '/cards');
  expect(await reason('reader')).toBe('allowed');
  await shows(page, '1 of 20 calls');
  await shows(page, '1 card beneath');
  await button(page, 'Revoke logs').click();
  await page.getByRole('listitem').filter({ hasText: 'helper' }).getByText('Revoked').waitFor();
  expect([await reason('reader'), await reason('helper')]).toEqual(['card_revoked', 'card_revoked']);

  await button(page, 'Freeze').click();
  expect((await api.get('/v1/whoami')).frozen).toBe(false);
  await button(page, 'Freeze the ledger').click();
  await shows(page.getByRole('banner'), 'Frozen');
  expect(await reason('reader')).toBe('ledger_frozen');
});

test('cards keep their places until the newest are asked for, however many arrive', async () => {
  const { server, key, api } = await started();
  const grant = (batch) =>
    api.post(
      '/v1/cards',
      Array.from({ length: 50 }, (_, n) => logCard({ id: `${batch}-${n}` })),
    );
  await grant('old');
  const page = await signedIn(server, key, '/cards');
  const first = page.getByRole('listitem').first();
  await shows(first, 'old-49');
  await grant('new');
  await shows(page, 'new-49');
  expect(await first.innerText()).toContain('old-49');
  await button(page, 'Show the newest 50').click();
  await shows(first, 'new-49');
});

test('the editor shows an error at its line, tries a call without recording it, and grants', async () => {
  const { server, box, api } = await started();
  const page = await signedIn(server, await box.key('ivy', 'issuer'));
  const { seq } = await api.get('/v1/head');
  await button(page, 'Grant a card').click();
  const editor = page.getByLabel('Card or task manifest');
  const card = await editor.inputValue();
  await editor.fill(card.replace('scope:', 'scoop:'));
  await shows(page, 'Line 4: scoop: is not a known field');
  await editor.fill(card);
  await button(page, 'Try the call').click();
  await shows(page, 'The card would allow this call.');
  await page.getByLabel('A call to try').fill('{ "tool": "fs.read", "operation": "read", "resource": "/etc/passwd" }');
  await button(page, 'Try the call').click();
  await shows(page, 'scope_mismatch');
  expect((await api.get('/v1/head')).seq).toBe(seq);

  await button(page, 'Grant').click();
  await shows(page, '0 of 20 calls');
  expect((await api.post('/v1/calls', logRead({ subject: 'log-analyzer' }))).reason).toBe('allowed');
});

test('an unknown outcome is settled with a note, and evidence against it is flagged', async () => {
  const { server, key, api } = await started();
  const call = await unknownPayment(api);
  await unknownPayment(api, 'B2');
  const page = await signedIn(server, key, '/unknown');
  const oldest = page.getByRole('article').first();
  await shows(oldest, 'account:A1');
  await oldest.getByLabel('Outcome').selectOption('failed');
  await oldest.getByLabel('Note').fill('The bank has no such payment.');
  await button(oldest, 'Settle').click();
  await shows(oldest, 'Settled by key:admin');
  const { state, evidence } = await api.get(`/v1/calls/${call}`);
  expect([state, evidence.at(-1).note]).toEqual(['failed', 'The bank has no such payment.']);
  await api.post('/v1/receipts', { call, status: 'succeeded' });
  await shows(page.getByRole('region', { name: 'Flagged evidence' }), 'Contradicts a settled outcome');
});

test('an unknown outcome that an older one pushes off the page is not shown as settled', async () => {
  const { server, key, api } = await started();
  await api.post('/v1/cards', logCard({ operations: ['send'] }));
  const { call: older } = await api.post('/v1/calls', logRead({ operation: 'send' }));
  for (let account = 1; account <= 25; account++) await unknownPayment(api, `A${account}`, 1);
  const page = await signedIn(server, key, '/unknown');
  const last = page.getByRole('article').filter({ hasText: 'account:A25' });
  await last.waitFor();
  await api.post(`/v1/calls/${older}/outcome`, { status: 'unknown' });
  await shows(page, '/workspace/logs/app.json');
  await last.getByLabel('Outcome').selectOption('failed');
  await last.getByLabel('Note').fill('Not paid.');
  await button(last, 'Settle').click();
  await shows(last, 'Settled by key:admin');
  expect(await page.getByText(/^Settled/).count()).toBe(1);
});

test("the spaces in a locale's own numbers are not marked as hidden characters", async () => {
  const { server, key, api } = await started();
  await api.post('/v1/calls', Array(1000).fill(logRead()));
  const page = await signedIn(server, key, '/audit', { locale: 'fr-FR' });
  await button(page, 'Verify the log').click();
  expect(await page.locator('.notice.good').innerText()).toMatch(/Verified: 1\s001 events/);
});

test('activity is live, keeps its filters in the URL, and opens a call to its gates', async () => {
  const { server, key, api } = await started();
  await api.post('/v1/cards', logCard());
  const page = await signedIn(server, key, '/activity');
  await shows(page, 'No calls yet');
  await api.post('/v1/calls', [logRead(), logRead(), logRead({ resource: '/etc/passwd' })]);
  await page.getByRole('button', { name: /2 allowed, 1 refused, 0 reviewed/ }).waitFor();
  await page.getByRole('link', { name: 'scope_mismatch' }).click();
  expect(page.url()).toBe(`${server.url}/activity?reason=scope_mismatch`);
  await page.reload();
  await page.getByRole('link', { name: /^fs.read/ }).click();
  await shows(page.getByRole('dialog'), 'What happened');
  const verdicts = await page.locator('.gates > li').evaluateAll((gates) => gates.map((gate) => gate.className));
  expect(verdicts).toEqual([...Array(6).fill('passed'), 'refused', ...Array(4).fill('not_reached')]);
});

test('an auditor sees every screen, verifies and exports, and can change nothing', async () => {
  const { server, box, api, run } = await supportDesk();
  const { call, digest } = await run('send_reply', reply());
  const unknown = await unknownPayment(api);
  const key = await box.key('audrey', 'auditor');
  const { seq } = await api.get('/v1/head');
  const page = await signedIn(server, key);
  const changers = page.getByRole('button', { name: /Approve|Reject|Revoke|Grant|Freeze|Settle/ });
  for (const [screen, text] of [
    ['Inbox', 'Only an approver is shown the text'],
    ['Activity', 'approval_required'],
    ['Cards', 'payments'],
    ['Unknown', 'An admin can settle this'],
    ['Audit', `Events 1 to ${seq}`],
  ]) {
    await open(page, screen);
    await shows(page, text);
    expect([screen, await changers.count()]).toEqual([screen, 0]);
  }
  for (const [path, body] of [
    [`calls/${call}/approve`, { digest }],
    [`calls/${unknown}/resolve`, { status: 'failed' }],
    ['cards/payments/revoke'],
    ['freeze'],
  ])
    expect((await server.as(key).send('POST', `/v1/${path}`, body)).status).toBe(403);

  await button(page, 'Verify the log').click();
  await page.locator('.notice.good').waitFor();
  const saved = async (name) =>
    (await Promise.all([page.waitForEvent('download'), page.getByText(name).click()]))[0].path();
  const flags = ['--public-key', await saved('Public keys'), '--checkpoint', await saved('Save the checkpoint')];
  expect(await box.ok('verify', await saved('Download the export'), ...flags)).toMatchObject({ verified: true, seq });
});
