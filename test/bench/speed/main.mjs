// npm run bench -- [peers] [history] [scale] [search] [revoke] [--rounds 5] [--warm 5] [--seconds 5] [--only PATTERN]
// It needs `opa` on PATH (or in OPA) and PostgreSQL's programs. Every answer of every contender is checked against
// the workload's, during the warm-up and after it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readdirSync, rmSync, statSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { connect } from '../../../dist/index.js';
import { serveDiy } from './diy.mjs';
import { prepareLedger, serveLedger } from './ledger.mjs';
import { drive, measure, openConnection, percentile } from './load.mjs';
import { serveOpa } from './opa.mjs';
import { interleaved } from './rounds.mjs';
import { callOf, cardsOf } from './workload.mjs';

const text = (fallback) => ({ type: 'string', default: fallback });
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: text('5'), warm: text('5'), seconds: text('5'), history: text('2000000'), only: text('') },
});
const rounds = Number(values.rounds);
const timing = { warm_s: Number(values.warm), run_s: Number(values.seconds) };

/** Each measurement has a server to itself, so that no background work of one falls into another's time. */
async function using(starting, work) {
  const server = await starting;
  try {
    return await work(server);
  } finally {
    await server.stop();
  }
}

async function onFresh(work, options) {
  const ledger = await prepareLedger(options);
  const result = await using(serveLedger(ledger), (server) => work(server, ledger));
  rmSync(ledger.data, { recursive: true });
  return result;
}

const load =
  (step, connections = 64, times = timing) =>
  (server) =>
    drive(server.port, connections, server[step], times);

async function throughSdk({ port }, { keys }) {
  const permit = await connect({ url: `http://127.0.0.1:${port}`, key: keys[0] });
  const step = async () => {
    const { call, allowed } = callOf(1000);
    assert.equal((await permit.call(call)).decision === 'allow', allowed);
    return 1;
  };
  return measure(Array(64).fill(step), timing).finally(permit.close);
}

async function peers() {
  const contenders = {
    'ledger, with outcomes': () => onFresh(load('pair')),
    'do it yourself': () => using(serveDiy(), load('pair')),
    ledger: () => onFresh(load('decision')),
    opa: () => using(serveOpa(), load('decision')),
    'opa GOGC=800': () => using(serveOpa({ GOGC: '800' }), load('decision')),
    'ledger, SDK': () => onFresh(throughSdk),
    'ledger, lists': () => onFresh(load('list')),
    'opa, lists': () => using(serveOpa(), load('list')),
    'ledger, one connection': () => onFresh(load('decision', 1)),
    'opa, one connection': () => using(serveOpa(), load('decision', 1)),
  };
  const ratio = await interleaved(
    rounds,
    Object.fromEntries(Object.entries(contenders).filter(([name]) => name.match(values.only))),
  );
  ratio('ledger, with outcomes', 'do it yourself');
  for (const name of ['ledger', 'ledger, lists', 'ledger, SDK'])
    for (const opa of ['opa', 'opa GOGC=800']) ratio(name, opa);
  ratio('ledger, lists', 'opa, lists');
  for (const opa of ['opa', 'opa GOGC=800']) ratio('ledger', opa, 'p99_ms');
  ratio('ledger, one connection', 'opa, one connection', 'p99_ms');
}

async function fill(server, calls) {
  let left = calls;
  const worker = async () => {
    const connection = await openConnection(server.port);
    while (left > 0) {
      left -= 500;
      await server.fill(connection);
    }
    connection.close();
  };
  await Promise.all([worker(), worker(), worker()]);
}

async function withHistory(calls) {
  const ledger = await prepareLedger();
  await using(serveLedger(ledger), (server) => fill(server, calls));
  return ledger;
}

const memoryOf = ({ pid }) => Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) / 1024;

/** From a kill under load to the first answer, and the memory after 2,000 more calls. */
async function restart(ledger) {
  const before = await serveLedger(ledger);
  await load('pair', 64, { warm_s: 0, run_s: 0.5 })(before);
  await before.stop('SIGKILL');
  const start = performance.now();
  return using(serveLedger(ledger), async (server) => {
    const connection = await openConnection(server.port);
    await server.pair(connection);
    const start_ms = performance.now() - start;
    for (let count = 0; count < 4; count++) await server.fill(connection);
    connection.close();
    return { start_ms, memory_mb: memoryOf(server) };
  });
}

const withMemory = (work) => async (server) => ({ ...(await work(server)), memory_mb: memoryOf(server) });

async function history() {
  const [long, short] = [await withHistory(Number(values.history)), await withHistory(Number(values.history) / 10)];
  const restarts = await interleaved(rounds, {
    'restart, long history': () => restart(long),
    'restart, a tenth of it': () => restart(short),
  });
  for (const field of ['start_ms', 'memory_mb']) restarts('restart, long history', 'restart, a tenth of it', field);
  const rates = await interleaved(rounds, {
    fresh: () => onFresh(withMemory(load('pair'))),
    'long history': () => using(serveLedger(long), withMemory(load('pair'))),
  });
  rates('long history', 'fresh');
}

async function scale() {
  const ledgers = {
    '1,000 cards': await prepareLedger(),
    '100,000 cards': await prepareLedger({ cards: 100_000 }),
    '1,000 tenants': await prepareLedger({ cards: 1, tenants: 1000 }),
  };
  const busy = async (server) => {
    await sleep(1500);
    const idle = { idle_mb: memoryOf(server), idle_files: readdirSync(`/proc/${server.pid}/fd`).length };
    return { ...(await withMemory(load('pair'))(server)), ...idle };
  };
  const contenders = Object.entries(ledgers).map(([name, ledger]) => [name, () => using(serveLedger(ledger), busy)]);
  const ratio = await interleaved(rounds, Object.fromEntries(contenders));
  for (const name of ['100,000 cards', '1,000 tenants']) ratio(name, '1,000 cards');
  ratio('1,000 tenants', '1,000 cards', 'idle_mb');
}

/** Follows a list's pages to their end, and gives the time that took. */
async function timeSearch(permit, filter) {
  const start = performance.now();
  for (let page = { next: undefined }; page.next !== null; ) {
    page = await permit.calls({ ...filter, after: page.next });
    assert.deepEqual(page.items, []);
  }
  return performance.now() - start;
}

const bytesIn = (folder) =>
  readdirSync(folder, { recursive: true }).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);

async function search() {
  const calls = Number(values.history) / 10;
  const [long, short] = [await withHistory(calls), await withHistory(calls / 10)];
  console.log(`  ${Math.round(bytesIn(long.data) / calls)} bytes of disk for each of ${calls} calls`);
  const searching = (ledger) => async () => {
    const local = await connect({ data: ledger.data });
    const { key } = await local.createKey({ name: randomUUID(), kind: 'auditor' }).finally(local.close);
    return using(serveLedger(ledger), async (server) => {
      const permit = await connect({ url: `http://127.0.0.1:${server.port}`, key });
      const times = [];
      for (let count = 0; count < 20; count++) {
        for (const filter of [{ subject: 'nobody' }, { tool: 'none' }, { resource: '/none' }])
          times.push(await timeSearch(permit, filter));
      }
      const pattern = { resource: '/workspace/*/none*' };
      const pattern_ms = await timeSearch(permit, pattern);
      const decide = (warm_s) => load('decision', 1, { warm_s, run_s: 1 })(server);
      const alone = await decide(1);
      let isDeciding = true;
      const deciding = decide(0).finally(() => (isDeciding = false));
      while (isDeciding) await timeSearch(permit, pattern);
      await permit.close();
      return { search_ms: percentile(times, 0.5), pattern_ms, rate_beside: (await deciding).rate / alone.rate };
    });
  };
  const ratio = await interleaved(rounds, { 'long history': searching(long), 'a tenth of it': searching(short) });
  ratio('long history', 'a tenth of it', 'search_ms');
}

/** A second server on the same folder takes the revokes, while 64 connections saturate the first. */
function revokeUnderLoad(busy, ledger) {
  return using(serveLedger(ledger), async ({ port }) => {
    const local = await connect({ data: ledger.data });
    const { key } = await local.createKey({ name: 'issuer', kind: 'issuer' });
    const spare = await local.grant(cardsOf(1000, 1000));
    await local.close();
    const connection = await openConnection(port);
    const latencies = [];
    const start = performance.now() + timing.warm_s * 1000;
    const loading = load('decision', 64, { ...timing, run_s: 2 * timing.run_s })(busy);
    for (const { id } of spare) {
      const before = performance.now();
      if (before > start + 2000 * timing.run_s) break;
      await connection.post(`/v1/cards/${id}/revoke`, '{}', key);
      if (before > start) latencies.push(performance.now() - before);
      await sleep(50);
    }
    connection.close();
    return { p50_ms: percentile(latencies, 0.5), p99_ms: percentile(latencies, 0.99), rate: (await loading).rate };
  });
}

const revoke = () => interleaved(rounds, { revoke: () => onFresh(revokeUnderLoad) });

const parts = { peers, history, scale, search, revoke };
console.log(
  `Node ${process.versions.node}, ${cpus().length} x ${cpus()[0].model}. Median of ${rounds} rounds (least to most).`,
);
for (const name of positionals.length > 0 ? positionals : Object.keys(parts)) {
  console.log(name);
  await parts[name]();
}
