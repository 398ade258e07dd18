// How long the console takes on a long ledger, and how long a call waits while the chart is counted.
// Usage: node test/bench/console.mjs [CALLS]
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { launch } from '../support/chromium.mjs';
import { fillLedger } from '../support/long-ledger.mjs';

const calls = Number(process.argv[2] ?? 100_000);
const cli = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
const home = mkdtempSync(join(tmpdir(), 'permit-bench-'));
const env = { HOME: home, PERMIT_DATA: join(home, 'data') };
const { key } = JSON.parse(
  execFileSync(process.execPath, [cli, 'keys', 'create', 'bench', '--as', 'admin', '--json'], { env }),
);
const server = spawn(process.execPath, [cli, 'serve', '--json', '--port', '0'], { env, stdio: ['ignore', 'pipe', 2] });
let browser;

async function timed(what, work) {
  const began = performance.now();
  await work();
  console.log(`${what.padEnd(44)} ${Math.round(performance.now() - began)} ms`);
}

try {
  const { url } = JSON.parse((await once(createInterface(server.stdout), 'line'))[0]);
  const ask = async (path, body) => {
    const init = { method: body ? 'POST' : 'GET', headers: { authorization: `Bearer ${key}` } };
    const response = await fetch(url + path, { ...init, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response.json();
  };
  const since = new Date().toISOString();
  await fillLedger(ask, calls);
  console.log(`${calls} calls in the ledger`);

  browser = await launch();
  const page = await browser.newPage({ locale: 'en-US' });
  const shown = (text) => page.getByText(text, { exact: true }).filter({ visible: true }).first().waitFor();
  await page.goto(`${url}/activity`);
  await page.getByLabel('Key or token').fill(key);
  await page.keyboard.press('Enter');
  await Promise.all([
    timed('Sign in, to the newest calls', () => shown(`/logs/${calls - 1}`)),
    timed('Sign in, to the chart', () => page.locator('.chart').waitFor()),
  ]);
  await timed('A story', () =>
    page
      .locator('.cover')
      .first()
      .click()
      .then(() => shown('Gates')),
  );
  await page.keyboard.press('Escape');
  await page.getByLabel('Subject').fill('early');
  await timed('A filter that only the first call matches', () =>
    page.keyboard.press('Enter').then(() => shown('/etc/0')),
  );
  await browser.close();

  let counting = true;
  let slowest_ms = 0;
  const counted = timed('GET /v1/counts, first page', () => ask(`/v1/counts?since=${since}&step=1m`)).finally(() => {
    counting = false;
  });
  while (counting) {
    const began = performance.now();
    await ask('/v1/calls', { subject: 'reader-1', tool: 'fs.read', operation: 'read', resource: '/logs/x' });
    slowest_ms = Math.max(slowest_ms, performance.now() - began);
  }
  await counted;
  console.log(`${'The slowest decision meanwhile'.padEnd(44)} ${Math.round(slowest_ms)} ms`);
} finally {
  await browser?.close();
  if (server.kill('SIGKILL')) await once(server, 'exit');
  rmSync(home, { recursive: true, force: true });
}
