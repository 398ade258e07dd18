import { expect } from 'vitest';
import { fillLedger } from '../support/long-ledger.mjs';
import { started } from '../support/sandbox.ts';
import { shows, signedIn, test } from './browser.ts';

test('with 100,000 calls, the page draws one page of rows and asks few questions', async () => {
  const { server, key, api } = await started();
  await fillLedger(api.post, 100_000);
  const page = await signedIn(server, key, '/activity');
  const rows = page.locator('tbody > tr');
  await shows(page, '90,000');
  await shows(page, '/logs/99999');
  expect(await rows.count()).toBe(50);
  expect(await page.locator('*').count()).toBeLessThan(2000);

  await page.getByRole('link', { name: 'Older' }).click();
  await shows(page, '/logs/99949');
  expect(await rows.count()).toBe(50);

  await api.post('/v1/calls', { subject: 'early', tool: 'fs.read', operation: 'read', resource: '/etc/late' });
  await shows(page, '10,001');

  await page.getByLabel('Subject').fill('early');
  await page.keyboard.press('Enter');
  await shows(page, /^\/etc\/0$/);
  expect(await rows.count()).toBe(2);
  expect(page.requests.length).toBeLessThan(80);
}, 400_000);
