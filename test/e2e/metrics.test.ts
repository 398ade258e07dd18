import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { buildServer } from '@permit/api';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { logCard, logRead, payCard, payment, payTool } from '../support/fixtures.ts';
import { memoryLedger } from '../support/memory-ledger.ts';
import { ROOT, Sandbox } from '../support/sandbox.ts';

const TOKEN = 'a-token-for-the-operator';
const ALERTS = join(ROOT, 'infra/prometheus/alerts.yml');
const noPromtool = process.env.CI !== 'true' && spawnSync('promtool', ['--version']).status !== 0;

const valuesIn = (text) =>
  Object.fromEntries([...text.matchAll(/^permit_(\S+) (\S+)$/gm)].map(([, name, value]) => [name, Number(value)]));

/** The real routes on a ledger in memory, with a stand-in for the intake's lag. */
function node() {
  const world = memoryLedger();
  const app = buildServer({
    ledger: world.ledger,
    metrics: { token: TOKEN, consumerLag: async () => ({ 'permit.intents': 7 }) },
  });
  onTestFinished(() => app.close());
  const scrape = (key = TOKEN) =>
    app.inject({ url: '/metrics', headers: key ? { authorization: `Bearer ${key}` } : {} });
  return { ...world, scrape, read: async (key) => valuesIn((await scrape(key)).body) };
}

test('they count decisions, reviews and unknowns, and name nobody', async () => {
  const { admin, define, grant, clock, scrape, read } = node();
  await define(payTool());
  await grant(payCard({ requires_human_above: { amount: 50 } }));
  await grant(logCard());
  const calls = [
    payment({ amount: 60 }, { id: 'big' }),
    payment({ amount: 61 }, { id: 'big' }),
    payment({}, { id: 'told' }),
    payment({ to: 'A2' }),
    logRead(),
  ];
  for (const call of calls) await admin.call(call);
  await admin.report('told', { status: 'unknown' });
  expect(await read()).toMatchObject({ unknown_outcomes: 1, unknown_outcome_age_seconds: 0 });
  clock.pass('10m');
  expect(await read()).toMatchObject({
    'decisions_total{decision="allow",reason="allowed"}': 3,
    'decisions_total{decision="review",reason="approval_required"}': 1,
    'decisions_total{decision="deny",reason="no_card"}': 0,
    approval_mismatches_total: 1,
    reviews_waiting: 1,
    unknown_outcomes: 2,
    unknown_outcome_age_seconds: 600,
    commit_duration_seconds_count: 9,
    'commit_duration_seconds_bucket{le="+Inf"}': 9,
    'consumer_lag_messages{topic="permit.intents"}': 7,
  });
  expect((await scrape()).body).not.toMatch(/default|clerk|pay|big|A1/);
  clock.pass('1h');
  await admin.resolve('told', { status: 'failed' });
  expect(await read()).toMatchObject({ reviews_waiting: 0, unknown_outcomes: 1, unknown_outcome_age_seconds: 4110 });
});

test("an idle tenant's unknowns count, without its being brought back into memory", async () => {
  const { ledger, admin, define, grant, read } = node();
  await define(payTool());
  await grant(payCard());
  await admin.report((await admin.call(payment())).call, { status: 'unknown' });
  for (const loaded of [1, 0]) {
    ledger.release('default');
    expect([(await read()).unknown_outcomes, ledger.tenants.length]).toEqual([1, loaded]);
  }
  vi.spyOn(ledger.parts.store, 'heads').mockRejectedValue(new Error('down'));
  expect(await read()).toMatchObject({ store_up: 0, unknown_outcomes: 1 });
});

test("the token reads the node's figures, an auditor its own tenant's, and nobody else any", async () => {
  const { ledger, admin, scrape, read } = node();
  const keyOf = async (kind) => (await admin.createKey({ name: kind, kind })).key;
  const [auditor, executor] = [await keyOf('auditor'), await keyOf('executor')];
  await admin.call(logRead());
  await ledger.local('other').call(logRead());
  const refusals = 'decisions_total{decision="deny",reason="no_card"}';
  expect([(await read())[refusals], (await read(auditor))[refusals]]).toEqual([2, 1]);
  expect(Object.keys(await read(auditor)).join()).not.toContain('consumer_lag');
  await admin.revokeKey('auditor');
  const answers = await Promise.all(['', `${TOKEN}x`, auditor, executor].map(scrape));
  expect(answers.map(({ statusCode }) => statusCode)).toEqual([401, 401, 401, 403]);
  expect(() => buildServer({ ledger, metrics: { token: 'short' } })).toThrow('16 or more');
});

test('a tenant whose log was forged shows as stopped', async () => {
  const box = new Sandbox({ PERMIT_METRICS_TOKEN: TOKEN });
  box.damaged = true;
  await box.ok('grant', box.file(logCard()));
  const log = new Sqlite(join(box.data, 'log.db'));
  log.exec("UPDATE events SET text = replace(text, 'reader', 'forger')").close();
  rmSync(join(box.data, 'projections'), { recursive: true });
  const { url } = await box.serve();
  const response = await fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${TOKEN}` } });
  expect(valuesIn(await response.text())).toMatchObject({ tenants_stopped: 1, store_up: 1 });
});

test.each([ALERTS, join(ROOT, 'docs/operations/metrics.md')])('each metric that %s names exists', async (file) => {
  const served = Object.keys(await node().read()).map((name) => name.replace(/\{.*/, ''));
  const named = [...readFileSync(file, 'utf8').matchAll(/\bpermit_([a-z_]+)/g)].map(([, name]) => name);
  expect(named.length).toBeGreaterThan(9);
  expect(named.filter((name) => !served.includes(name) && !served.includes(`${name}_bucket`))).toEqual([]);
});

test.skipIf(noPromtool)('promtool accepts the metrics and the rules, and sees each alert fire', async () => {
  const folder = execFileSync(join(ROOT, 'infra/promtool.sh'), { encoding: 'utf8' }).trim();
  const promtool = (args, input) => spawnSync(join(folder, 'promtool'), args, { input, encoding: 'utf8' });
  const runs = [
    promtool(['check', 'metrics'], (await node().scrape()).body),
    promtool(['check', 'rules', ALERTS]),
    promtool(['test', 'rules', ALERTS.replace('.yml', '.test.yml')]),
  ];
  expect(runs.map(({ status, stdout, stderr }) => (status === 0 ? 'ok' : `${stdout}${stderr}`))).toEqual([
    'ok',
    'ok',
    'ok',
  ]);
});
