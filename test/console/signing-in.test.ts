import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { expect } from 'vitest';
import { logCard, logRead } from '../support/fixtures.ts';
import { eventually, listen, Sandbox, started } from '../support/sandbox.ts';
import { button, open, shows, signedIn, test, visit } from './browser.ts';

test('the link of --welcome signs in once, and leaves no credential in a URL, a cookie or local storage', async () => {
  const server = await new Sandbox().serve('--welcome');
  const link = JSON.parse(server.output).sign_in;
  const page = await visit(link);
  await shows(page, 'Nothing waits for a person');
  await page.reload();
  await shows(page, /^local:/);
  expect(page.url()).toBe(`${server.url}/`);
  expect(page.requests.filter((url) => /session_|\?.*code=/.test(url))).toEqual([]);
  expect(await page.context().storageState()).toEqual({ cookies: [], origins: [] });

  await shows(await visit(link), 'This sign-in link was used already');
  const token = await page.evaluate(() => sessionStorage.getItem('permit-token'));
  await button(page, 'Sign out').click();
  await eventually('a refused token', async () => (await server.as(token).send('GET', '/v1/whoami')).status === 401);
});

test('signing out and in again with the same key leaves one waiting request', async () => {
  const { server, key, api } = await started();
  const page = await signedIn(server, key);
  await button(page, 'Sign out').click();
  await page.getByLabel('Key or token').fill(key);
  await button(page, 'Sign in').click();
  await shows(page, 'Nothing waits for a person');
  const waitsAfter = (seq) => page.requests.filter((url) => url.includes(`/head?after=${seq}&`)).length;
  const grow = async () => {
    const { seq } = await api.post('/v1/calls', logRead());
    await eventually('a wait for the next event', () => waitsAfter(seq) > 0);
    return seq;
  };
  const seq = await grow();
  await grow();
  expect(waitsAfter(seq)).toBe(1);
});

test('a plain server prints no credential, and serves its page under a strict policy', async () => {
  const server = await new Sandbox().serve();
  expect(server.output).not.toMatch(/code=|session_|permit_/);
  const { headers } = await fetch(`${server.url}/`);
  expect(headers.get('content-security-policy')).toMatch(/default-src 'none'.*frame-ancestors 'none'.*trusted-types/);
  expect(headers.get('content-security-policy')).not.toMatch(/unsafe|\*|data:/);
  expect([headers.get('x-content-type-options'), headers.get('referrer-policy')]).toEqual(['nosniff', 'no-referrer']);
});

test('a token from the issuer sees what its roles permit', async () => {
  const { publicKey, privateKey } = await generateKeyPair('ES256');
  const keys = [await exportJWK(publicKey)];
  const { url } = await listen(({ reply }) => reply(200, { keys }));
  const flags = ['--oidc-issuer', url, '--oidc-jwks-url', url, '--oidc-audience', 'permit'];
  const box = new Sandbox();
  const key = await box.key('root', 'admin');
  const server = await box.serve(...flags);
  const api = server.as(key);
  for (const [subject, approvers] of [['lawyer', { groups: ['legal'] }], ['reader']]) {
    await api.post('/v1/cards', logCard({ subject, approvers, requires_human_for: ['read'] }));
    await api.post('/v1/calls', logRead({ subject }));
  }
  const tokenWith = (roles) =>
    new SignJWT({ iss: url, aud: 'permit', sub: 'ann', tenant: 'default', roles })
      .setProtectedHeader({ alg: 'ES256' })
      .setExpirationTime('1h')
      .sign(privateKey);
  const page = await visit(server.url);
  for (const [token, text] of [
    [await tokenWith([]), 'nothing to see here'],
    [` Bearer ${await tokenWith(['permit.approver'])} `, 'user:ann'],
  ]) {
    await page.getByLabel('Key or token').fill(token);
    await button(page, 'Sign in').click();
    await shows(page, text);
  }
  expect(await page.getByRole('navigation').getByRole('link').allInnerTexts()).toEqual([
    expect.stringMatching(/^Inbox/),
  ]);

  // An approver who also audits sees every call elsewhere, and in the inbox still only their own reviews.
  const both = await signedIn(server, await tokenWith(['permit.approver', 'permit.auditor']));
  await shows(both, 'reader asks to run');
  expect(await both.getByRole('article').count()).toBe(1);
});

test('the page says when it is offline, catches up by itself, and asks to sign in when its key ends', async () => {
  const { box, server, api } = await started();
  await api.post('/v1/cards', logCard({ requires_human_for: ['read'] }));
  const page = await signedIn(server, await box.key('ann', 'auditor'), '/activity?since=yesterday');
  await shows(page, 'Check the filters');
  await open(page, 'Inbox');
  await server.kill();
  await shows(page, 'What you see may be out of date');
  await box.serve('--port', new URL(server.url).port);
  await api.post('/v1/calls', logRead());
  await shows(page, '/workspace/logs/app.json');
  await page.getByText('Offline').waitFor({ state: 'detached' });

  await api.post('/v1/keys/ann/revoke');
  await shows(page, 'Your session has expired');
  expect(await page.locator('body').innerText()).not.toContain('/workspace');
});

test("the demo's console holds its story, and the waiting reply is really sent when approved", async () => {
  const child = new Sandbox().spawn(['demo', '--serve']);
  let output = '';
  child.stdout.on('data', (chunk) => {
    output += chunk;
  });
  try {
    const page = await visit(await eventually('a link', () => /http:\S+#code=\S+(?=\n)/.exec(output)?.[0], 90));
    await button(page, 'Approve').click();
    await shows(page, 'It ran.');
    await eventually('the second reply', () => output.includes('Replies that the desk has sent: 2.'));
    await open(page, 'Activity');
    await shows(page, 'already_done');
  } finally {
    child.kill('SIGINT');
    await eventually('an ended demo', () => child.exitCode !== null);
  }
  expect(child.exitCode).toBe(0);
}, 180_000);
