import { pathToFileURL } from 'node:url';
import { afterAll, test as anyTest, expect, onTestFinished } from 'vitest';
import { buildServer } from '../../services/api/src/server.ts';
import { CHROMIUM, launch, NO_CHROMIUM } from '../support/chromium.mjs';
import { memoryLedger } from '../support/memory-ledger.ts';
import { ROOT } from '../support/sandbox.ts';

const skips = !CHROMIUM && process.env.CI !== 'true';
if (skips) console.warn(`The console's tests are skipped. ${NO_CHROMIUM}`);
export const test = anyTest.skipIf(skips);

let browser: ReturnType<typeof launch> | undefined;
afterAll(async () => (await browser)?.close());

/**
 * A page in a fresh profile. `requests` has every URL that it asked for. The test fails if the page throws, breaks
 * its content security policy, opens an alert, or asks any origin but its own and `provider` for anything.
 */
export async function visit(url, { provider, ...options } = {}) {
  browser ??= launch();
  const context = await (await browser).newContext({
    viewport: { width: 1280, height: 800 },
    locale: 'en-US',
    ...options,
  });
  context.setDefaultTimeout(30_000);
  const page = Object.assign(await context.newPage(), { requests: [] });
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('dialog', (dialog) => faults.push(`alert: ${dialog.message()}`) && dialog.dismiss());
  page.on('console', (message) => /Content Security|Trusted/i.test(message.text()) && faults.push(message.text()));
  page.on('request', (request) => page.requests.push(request.url()));
  onTestFinished(async () => {
    await context.close();
    const strays = page.requests.filter((asked) => ![new URL(url).origin, provider].includes(new URL(asked).origin));
    expect([...faults, ...strays]).toEqual([]);
  });
  await page.goto(url);
  return page;
}

export async function signedIn(server, key, path = '/', options = {}) {
  const page = await visit(server.url + path, options);
  await page.getByLabel('Key or token').fill(key);
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Sign out' }).waitFor({ state: 'attached' });
  return page;
}

export const button = (scope, name) => scope.getByRole('button', { name, exact: true });
export const shows = (scope, text) => scope.getByText(text).filter({ visible: true }).first().waitFor();
export const open = (page, screen) => page.getByRole('navigation', { name: 'Screens' }).getByText(screen).click();

/** Leaves a payment with no known outcome, and gives its call's id. */
export async function unknownPayment(api, account = 'A1', amount = 40) {
  const rights = { subject: 'clerk', tools: ['pay'], operations: ['send'], scope: { resources: ['account:*'] } };
  await api.post('/v1/cards', { ...rights, id: 'payments', limit: { amount: 100 }, ttl: '1h' });
  const payment = { subject: 'clerk', tool: 'pay', operation: 'send', resource: `account:${account}` };
  const { call } = await api.post('/v1/calls', { ...payment, usage: { amount } });
  await api.post(`/v1/calls/${call}/outcome`, { status: 'unknown' });
  return call;
}

/**
 * The real ledger and API in this process, with a clock that moves only when told, and the built console. It is for
 * tests that need no second process. `open` signs a new key in.
 */
export async function inProcess(parts = {}) {
  const world = memoryLedger(parts);
  const app = buildServer({ ledger: world.ledger, pages: pathToFileURL(`${ROOT}/dist/console/`) });
  const server = { url: await app.listen({ host: '127.0.0.1', port: 0 }) };
  onTestFinished(() => Promise.all([app.close(), app.server.closeAllConnections()]));
  const open = async (key, path, options) => signedIn(server, (await world.admin.createKey(key)).key, path, options);
  return { ...world, server, open };
}

/** Holds back the page's requests that match, until `release` is called. */
export async function holdBack(page, pattern) {
  let release = () => {};
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route(pattern, (route) => released.then(() => route.continue()).catch(() => {}));
  return release;
}
