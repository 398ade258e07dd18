// What guardrails cost: node test/bench/guardrails.mjs [rules] [session] [customers] [plan]. SCALE=0.1 makes it smaller.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from '../../dist/index.js';
import { root } from '../../infra/workspace.mjs';
import { prepareLedger, serveLedger } from './speed/ledger.mjs';
import { measure, openConnection } from './speed/load.mjs';
import { scratch } from './speed/processes.mjs';
import { interleaved } from './speed/rounds.mjs';

const MILLION = 1e6 * Number(process.env.SCALE ?? 1);
const ROUNDS = 5;
const wanted = (part) => process.argv.length === 2 || process.argv.includes(part);

const input = { type: 'object', properties: { customer: { type: 'string' }, amount: { type: 'number' } } };
const facts = { customer: 'id:customer', amount: 'quantity:amount' };
const refunds = { effects: ['refund.send'] };
const perCustomer = {
  guardrail: 'daily',
  when: refunds,
  limit: { amount: { max: 1e9, per: 'day' } },
  each: 'customer',
  then: 'deny',
};
const refund = (customer, more) => ({
  id: randomUUID(),
  subject: 'clerk',
  tool: 'refund',
  args: { customer: `c${customer}`, amount: 5 },
  ...more,
});
const anyOf = (count) => Math.floor(Math.random() * count);

/** A server whose one card allows every refund. */
async function shop(guardrails) {
  const prepared = await prepareLedger({ cards: 0 });
  const permit = await connect({ data: prepared.data });
  await permit.apply([
    { tools: [{ name: 'refund', effect: 'refund.send', repeatable: true, timeout: '2h', input, facts }] },
  ]);
  await permit.apply(guardrails);
  const card = { subject: 'clerk', tools: ['refund'], operations: ['send'], scope: { resources: ['customer:*'] } };
  await permit.grant([{ ...card, limit: { calls: 1e9 }, ttl: '30d' }]);
  await permit.close();
  const server = await serveLedger(prepared);
  /** The server closes a connection that is left idle, so each piece of work opens its own. */
  async function connected(count, work) {
    const connections = await Promise.all(Array.from({ length: count }, () => openConnection(server.port)));
    const post = (connection) => (path, body) => connection.post(path, JSON.stringify(body), prepared.keys[0]);
    const result = await work(...connections.map(post));
    for (const connection of connections) connection.close();
    return result;
  }
  const send = async (post, calls) => {
    assert.equal((await post('/v1/calls', calls)).split('"decision":"allow"').length - 1, [calls].flat().length);
    return 1;
  };
  return {
    data: prepared.data,
    rate: (callOf) =>
      connected(64, async (...posts) => {
        const { rate } = await measure(
          posts.map((post) => () => send(post, callOf())),
          { warm_s: 1, run_s: 2 },
        );
        return { rate };
      }),
    /** Adds settled calls. */
    fill: (count, callOf) =>
      connected(1, async (post) => {
        for (let from = 0; from < count; from += 500) {
          const calls = Array.from({ length: 500 }, (_, n) => callOf(from + n));
          await send(post, calls);
          await post(
            '/v1/outcomes',
            calls.map(({ id }) => ({ call: id, status: 'succeeded' })),
          );
        }
      }),
    peak_mb: () => Math.round(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, 'utf8'))[1] / 1024),
    stop: server.stop,
  };
}

if (wanted('rules')) {
  console.log('1,000 guardrails, of which three concern each call');
  const others = [
    (n) => ({ tools: [`tool-${n}`] }),
    (n) => ({ effects: [`thing${n}.send`] }),
    (n) => ({ subjects: [`agent-${n}`] }),
    (n) => ({ ...refunds, targets: { resources: [`customer:blocked-${n}`] } }),
  ];
  const [plain, guarded] = [
    await shop([]),
    await shop([
      ...Array.from({ length: 997 }, (_, n) => ({ guardrail: `g${n}`, when: others[n % 4](n), then: 'deny' })),
      { guardrail: 'large', when: { ...refunds, above: { amount: 5000 } }, then: 'review' },
      { guardrail: 'total', when: refunds, limit: { amount: { max: 1e12, per: 'day' } }, then: 'deny' },
      { guardrail: 'leak', when: { ...refunds, after: [{ effects: ['network'] }] }, then: 'deny' },
    ]),
  ];
  const rateOf = (one) => () => one.rate(() => refund(anyOf(1000)));
  (await interleaved(ROUNDS, { none: rateOf(plain), '1,000': rateOf(guarded) }))('1,000', 'none');
  await Promise.all([plain.stop(), guarded.stop()]);
}

if (wanted('session')) {
  console.log('A session in which every call sets a mark, and looks for one');
  const one = await shop([
    { guardrail: 'leak', when: { ...refunds, after: [refunds, { effects: ['network'] }] }, then: 'deny' },
  ]);
  await one.fill(10_000, () => refund(1, { session: 'long' }));
  const ratio = await interleaved(ROUNDS, {
    'first call': () => one.rate(() => refund(1, { session: randomUUID() })),
    'past 10,000': () => one.rate(() => refund(1, { session: 'long' })),
  });
  ratio('past 10,000', 'first call');
  await one.stop();
}

if (wanted('customers') || wanted('plan')) {
  console.log(`A count for each of ${MILLION} customers, against 1,000 with as much history`);
  const [few, many] = [await shop([perCustomer]), await shop([perCustomer])];
  await few.fill(MILLION / 2, (n) => refund(n % 1000));
  if (wanted('plan')) {
    const file = join(scratch, 'large.json');
    writeFileSync(file, JSON.stringify({ guardrail: 'large', when: { above: { amount: 200 } }, then: 'deny' }));
    const timed =
      (...args) =>
      async () => {
        const start = performance.now();
        execFileSync(process.execPath, [join(root, 'dist/cli.js'), ...args, '--data', few.data], { stdio: 'ignore' });
        return { seconds: (performance.now() - start) / 1000 };
      };
    (await interleaved(2, { replay: timed('replay'), plan: timed('plan', file) }))('plan', 'replay', 'seconds');
  }
  if (wanted('customers')) {
    await few.fill(MILLION / 2, (n) => refund(n % 1000));
    await many.fill(MILLION, (n) => refund(n));
    const ratio = await interleaved(ROUNDS, {
      few: () => few.rate(() => refund(anyOf(1000))),
      many: () => many.rate(() => refund(anyOf(MILLION))),
    });
    ratio('many', 'few');
    console.log(`  peak memory: ${many.peak_mb()} MB, against ${few.peak_mb()} MB`);
  }
  await Promise.all([few.stop(), many.stop()]);
}
