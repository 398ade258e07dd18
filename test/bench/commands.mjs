// Each kind of call, each route that reads and each command, on a ledger of mixed work and on one ten times as long.
// node test/bench/commands.mjs [kinds] [routes] [commands] [--calls 200000] [--only PATTERN] [--keep FOLDER]
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { connect } from '../../dist/index.js';
import { root } from '../../infra/workspace.mjs';
import { serveLedger } from './speed/ledger.mjs';
import { drive, openConnection, percentile } from './speed/load.mjs';
import { scratch } from './speed/processes.mjs';
import { cardOf, cardsOf } from './speed/workload.mjs';

const text = (fallback) => ({ type: 'string', default: fallback });
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { calls: text('200000'), only: text(''), keep: text(scratch) },
});
const wanted = (part) => positionals.length === 0 || positionals.includes(part);
const chosen = (cases) => Object.entries(cases).filter(([name]) => name.match(values.only));
const any = (count) => Math.floor(Math.random() * count);

const tool = (name, effect, properties, facts) => ({ name, effect, input: { type: 'object', properties }, facts });
const [string, number] = [{ type: 'string' }, { type: 'number' }];
const POLICY = [
  {
    tools: [
      tool(
        'refund',
        'refund.send',
        { customer: string, amount: number },
        { customer: 'id:customer', amount: 'quantity:amount' },
      ),
      tool('mail', 'mail.send', { to: string, body: string }, { to: 'email', body: 'links' }),
    ],
  },
  {
    guardrail: 'daily',
    when: { effects: ['refund.send'] },
    limit: { amount: { max: 1e9, per: 'day' } },
    each: 'customer',
    then: 'deny',
  },
  { guardrail: 'large', when: { effects: ['refund.send'], above: { amount: 500 } }, then: 'review' },
];
const lasting = { limit: { calls: 1e9 }, ttl: '300d' };
const CARDS = [
  { ...cardOf(0), id: 'spare', subject: 'spare' },
  { ...lasting, subject: 'coder', tools: ['fs.write'], operations: ['write'], scope: { paths: ['/src/**'] } },
  {
    ...lasting,
    subject: 'clerk',
    tools: ['refund', 'mail'],
    operations: ['send'],
    scope: { resources: ['customer:*'], emails: ['*@example.com'] },
  },
];
const read = (subject, n) => ({
  subject,
  tool: 'fs.read',
  operation: 'read',
  resource: `/workspace/${n}/logs/${any(100)}.json`,
});
const KINDS = {
  'a read': (n = any(1000)) => read(`agent-${n}`, n),
  'a read, among 1,000 cards of one subject': () => read('hoarder', any(1000)),
  'a write': () => ({
    subject: 'coder',
    tool: 'fs.write',
    operation: 'write',
    resource: `/src/${any(5000)}.ts`,
    args: { text: randomUUID() },
  }),
  'a refund, counted by customer': () => ({
    subject: 'clerk',
    tool: 'refund',
    args: { customer: `c${any(50_000)}`, amount: 1 + any(40_000) / 100 },
  }),
  'a mail of 2 KB, to a new address': () => ({
    subject: 'clerk',
    tool: 'mail',
    args: { to: `${randomUUID()}@example.com`, body: 'Thank you. '.repeat(190) },
  }),
};

/** Decides calls and reports their outcomes. */
async function settle(connection, key, calls) {
  const answers = JSON.parse(await connection.post('/v1/calls', JSON.stringify(calls), key));
  const allowed = answers.filter(
    ({ decision, reason }) => decision === 'allow' || assert.equal(reason, 'outcome_pending'),
  );
  const outcomes = allowed.map(({ call }) => ({ call, status: 'succeeded' }));
  if (outcomes.length > 0) await connection.post('/v1/outcomes', JSON.stringify(outcomes), key);
  return calls.length;
}

async function served(ledger, work) {
  const server = await serveLedger(ledger);
  return work(server).finally(server.stop);
}

async function ledgerOf(calls) {
  const data = join(values.keep, `ledger-${calls}`);
  if (existsSync(`${data}.json`)) return JSON.parse(readFileSync(`${data}.json`, 'utf8'));
  const permit = await connect({ data });
  const { key } = await permit.createKey({ name: 'bench', kind: 'admin' });
  await permit.apply(POLICY);
  const hoarded = cardsOf(1000).map((card) => ({ ...card, id: `${card.id}-hoarded`, subject: 'hoarder' }));
  for (const cards of [CARDS, cardsOf(1000), hoarded]) await permit.grant(cards);
  await permit.close();
  const ledger = { data, keys: [key] };
  const kinds = Object.values(KINDS);
  await served(ledger, async ({ port }) => {
    const remote = await connect({ url: `http://127.0.0.1:${port}`, key });
    const connection = await openConnection(port);
    for (let done = 0; done < calls; done += 500) {
      await settle(
        connection,
        key,
        Array.from({ length: 500 }, (_, n) => kinds[n % kinds.length]()),
      );
      // A card that comes and goes, and in the middle of the log one call that searches can look for.
      const [{ id }] = await remote.grant([{ ...cardOf(0), id: undefined, subject: `guest-${done}` }]);
      if (done === calls / 2)
        await settle(connection, key, [
          { ...read(`guest-${done}`, 0), id: 'needle', resource: '/workspace/0/logs/needle.json' },
        ]);
      await remote.revokeCard(id);
    }
    connection.close();
    await remote.close();
  });
  writeFileSync(`${data}.json`, JSON.stringify({ ...ledger, guest: `guest-${calls / 2}` }));
  return ledgerOf(calls);
}

const sizes = [Number(values.calls) / 10, Number(values.calls)];
const ledgers = [await ledgerOf(sizes[0]), await ledgerOf(sizes[1])];

/** Prints a figure of each case, for the short ledger and the long one. */
async function table(unit, cases, figuresOf) {
  const [short, long] = [await figuresOf(ledgers[0], chosen(cases)), await figuresOf(ledgers[1], chosen(cases))];
  console.log(`${unit.padEnd(44)}${sizes.map((size) => `${size} calls`.padStart(14)).join('')}`);
  for (const [index, [name]] of chosen(cases).entries()) {
    const figures = [short[index], long[index]].map((figure) => figure.toFixed(0).padStart(14)).join('');
    console.log(`  ${name.padEnd(42)}${figures}${(long[index] / short[index]).toFixed(1).padStart(8)}x`);
  }
}

async function inTurn(cases, work) {
  const results = [];
  for (const [, one] of cases) results.push(await work(one));
  return results;
}

async function timed(work, times) {
  const all = [];
  // What is slow is not worth doing twice.
  while (all.length < times && !(all[0] > 1000)) {
    const start = performance.now();
    await work();
    all.push(performance.now() - start);
  }
  return percentile(all, 0.5);
}

const hourAgo = new Date(Date.now() - 3_600_000).toISOString();
const ROUTES = {
  'a call': '/v1/calls/needle',
  'its story': '/v1/calls/needle/story',
  'the newest calls': '/v1/calls?order=newest',
  'the inbox': '/v1/calls?state=review',
  'unknown outcomes': '/v1/calls?state=unknown',
  'calls of a subject': '/v1/calls?subject=GUEST',
  'calls on a resource': '/v1/calls?resource=/workspace/0/logs/needle.json',
  'calls of a common subject and another tool': '/v1/calls?subject=clerk&tool=fs.read',
  'the chart of a day': `/v1/counts?since=${hourAgo}&step=1h`,
  'the newest cards': '/v1/cards?order=newest',
  'cards of a subject': '/v1/cards?subject=GUEST',
  guardrails: '/v1/guardrails',
  'the first events': '/v1/events',
  'events of a subject': '/v1/events?subject=GUEST',
  'events of a call': '/v1/events?call=needle',
  'events from now on': '/v1/events?since=2099-01-01T00:00:00Z',
  'events of a type': '/v1/events?type=ledger.frozen',
  metrics: '/metrics',
  checkpoint: '/v1/checkpoint',
};

/** One page of a list of many, and otherwise every page. */
async function get({ port }, { keys, guest }, path) {
  for (let after = ''; after !== undefined; ) {
    const url = `http://127.0.0.1:${port}${path.replace('GUEST', guest)}${after}`;
    const response = await fetch(url, { headers: { authorization: `Bearer ${keys[0]}` } });
    assert.ok(response.ok, path);
    const { items = [], next } = path === '/metrics' ? await response.text() : await response.json();
    after = next && items.length < 100 ? `&after=${next}` : undefined;
  }
}

if (wanted('routes')) {
  await table('Milliseconds for a route', ROUTES, (ledger, cases) =>
    served(ledger, (server) => inTurn(cases, (path) => timed(() => get(server, ledger, path), 5))),
  );
}

const file = (name, content) => writeFileSync(join(scratch, name), JSON.stringify(content)) ?? join(scratch, name);
const COMMANDS = {
  '--version': [],
  call: [file('call.json', read('agent-1', 1))],
  grant: [file('card.json', { ...cardOf(0), id: undefined, subject: 'guest' })],
  revoke: ['spare'],
  calls: ['--subject', 'GUEST'],
  cards: ['--subject', 'GUEST'],
  'cards --at': [new Date().toISOString(), '--subject', 'GUEST'],
  log: ['--subject', 'GUEST'],
  explain: ['needle'],
  guardrails: [],
  learn: ['--subject', 'agent-7'],
  erase: ['--address', 'nobody@example.com'],
  verify: [],
  export: [join(scratch, 'out')],
  backup: [join(scratch, 'out')],
  rebuild: [],
  replay: [],
  plan: [file('rule.json', { guardrail: 'small', when: { above: { amount: 450 } }, then: 'deny' })],
};

if (wanted('commands')) {
  const cases = Object.fromEntries(
    Object.entries(COMMANDS).map(([name, args]) => [name, [...name.split(' '), ...args]]),
  );
  await table('Milliseconds for a command', cases, ({ data, guest }, cases) =>
    inTurn(cases, (args) =>
      timed(() => {
        rmSync(join(scratch, 'out'), { recursive: true, force: true });
        const line = [join(root, 'dist/cli.js'), ...args.map((arg) => arg.replace('GUEST', guest)), '--data', data];
        const { status, stderr } = spawnSync(process.execPath, line, { stdio: ['ignore', 'ignore', 'pipe'] });
        assert.equal(status, 0, `${args[0]}: ${stderr}`);
      }, 3),
    ),
  );
}

// Last, since it makes the ledgers longer.
if (wanted('kinds')) {
  await table('Calls a second with outcomes, in lists of 16', KINDS, (ledger, cases) =>
    served(ledger, ({ port }) =>
      inTurn(cases, async (callOf) => {
        const step = (connection) =>
          settle(
            connection,
            ledger.keys[0],
            Array.from({ length: 16 }, () => callOf()),
          );
        return (await drive(port, 8, step, { warm_s: 1.5, run_s: 1.5 })).rate;
      }),
    ),
  );
}
