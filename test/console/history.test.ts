import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { editEvent } from '../support/damage.ts';
import { logCard, logRead } from '../support/fixtures.ts';
import { eventually, started } from '../support/sandbox.ts';
import { button, inProcess, shows, signedIn, test } from './browser.ts';

const AUDITOR = { name: 'audrey', kind: 'auditor' };

test('a story names the card and the gate of a call that was approved and then refused, and what reused an id', async () => {
  const { admin, grant, approve, reason, open } = await inProcess();
  await grant(logCard({ id: 'logs', requires_human_for: ['read'] }));
  await approve(await admin.call(logRead({ id: 'asked' })));
  await admin.call(logRead({ id: 'used', resource: '/etc/hosts' }));
  expect(await reason(logRead({ id: 'used', tool: 'mail', resource: 'mailto:eve@example.com' }))).toBe('id_reused');
  await admin.freeze();
  expect(await reason(logRead({ id: 'asked' }))).toBe('ledger_frozen');

  const page = await open(AUDITOR, '/activity?call=asked');
  const drawer = page.getByRole('dialog');
  await shows(drawer, 'A person approved it, but it was refused when it was sent again. The ledger was frozen.');
  await shows(drawer.locator('.gates > .refused'), 'ledger_frozen');
  await drawer.getByRole('link', { name: 'logs' }).waitFor();

  await page.keyboard.press('Escape');
  await page.getByRole('link', { name: 'fs.read, call used' }).click();
  const attempted = drawer.locator('.notice', { hasText: 'Another action was attempted' });
  expect(await attempted.innerText()).toMatch(/id_reused.*mail.*eve@example.com/s);
  expect(await attempted.innerText()).not.toContain('/etc/hosts');
});

test('a story does not say that a person approved a call which ran once its guardrail was lifted', async () => {
  const { admin, grant, reason, open } = await inProcess();
  await grant(logCard());
  await admin.apply([{ guardrail: 'reads', when: { tools: ['fs.read'] }, then: 'review' }]);
  await admin.call(logRead({ id: 'asked' }));
  await admin.revokeGuardrail('reads');
  expect(await reason(logRead({ id: 'asked' }))).toBe('allowed');
  const drawer = (await open(AUDITOR, '/activity?call=asked')).getByRole('dialog');
  await shows(drawer, 'It no longer needed a person.');
  expect(await drawer.innerText()).not.toMatch(/approved/i);
});

test("a date range is typed in the browser's zone, and kept in the URL in UTC", async () => {
  const { admin, clock, open } = await inProcess();
  for (const day of ['first', 'second', 'third']) {
    await admin.call(logRead({ resource: `/${day}` }));
    clock.pass('1d');
  }
  const page = await open(AUDITOR, '/activity', { timezoneId: 'Asia/Tokyo' });
  await page.getByLabel('From').fill('2027-03-02T21:00');
  await page.getByLabel('Until').fill('2027-03-03T21:00');
  await expect.poll(() => page.locator('td.where').allInnerTexts(), { timeout: 30_000 }).toEqual(['/second']);
  expect(new URL(page.url()).searchParams.get('since')).toBe('2027-03-02T12:00:00.000Z');
  await page.getByLabel('Until').fill('2027-03-01T00:00');
  await shows(page, 'The range ends before it begins.');
});

test('when verification fails, the commands that the page gives keep the evidence and bring the tenant back', async () => {
  const { box, server, key, api } = await started();
  await api.post('/v1/cards', logCard());
  const { seq } = await api.post('/v1/calls', logRead());
  const page = await signedIn(server, key, '/audit');
  await shows(page, 'Newest checkpoint');
  editEvent(box.data, seq, 'app.json', 'xxx.json');
  await button(page, 'Verify the log').click();
  const commands = page.getByRole('region', { name: 'What to do next' }).locator('.command');
  await commands.first().waitFor();
  expect(await page.getByText('Download the export').count()).toBe(0);

  const [backup, recover] = (await commands.allInnerTexts()).map((line) => line.split(' ').slice(1));
  await box.run(backup);
  expect(readdirSync(join(box.work, backup.at(-1)))).not.toEqual([]);
  await box.ok(...recover);
  await eventually('a tenant that works', async () => (await api.send('GET', '/v1/whoami')).status === 200);
  await button(page, 'Verify the log').click();
  await shows(page, 'Verified:');
});
