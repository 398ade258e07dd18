import { OPERATIONS, Problem } from '@permit/contracts';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { memoryLedger } from '../support/memory-ledger.ts';
import { runs } from './seed.ts';

const FACTS = {
  file: 'path',
  dir: 'tree',
  url: 'url',
  to: 'email',
  body: 'links',
  run: 'command',
  ticket: 'id:ticket',
  sum: 'quantity:amount',
  'more.mode': 'value',
};
const properties = {
  ...{ file: {}, dir: {}, url: {}, to: {}, run: {}, ticket: {}, sum: {} },
  body: { default: 'x' },
  more: { $ref: '#/$defs/more' },
};
const input = {
  type: 'object',
  properties,
  $defs: { more: { properties: { mode: { enum: ['a', 1] } }, required: [] } },
};
const tool = { name: 'all', version: '1', effect: 'reply.send', input, facts: FACTS, timeout: '5s' };
const catalog = {
  tools: [{ ...tool, name: 'other', receipt: { url: 'http://127.0.0.1:1/{call}' } }],
  objects: { doc: { url: 'http://127.0.0.1:1/{id}' } },
};
const role = {
  role: 'staff',
  allowed: [{ tool: 'all', operation: 'send', scope: ['ticket:*', '/w/**'] }],
  denied: ['rm'],
};
const scope = {
  ...{ paths: ['/w/**'], except: ['/w/.env'], domains: ['a.test'], emails: ['*@a.test'], resources: ['ticket:*'] },
  ...{ commands: ['git *'], args: { all: { sum: { min: 0, max: 99 }, 'more.mode': ['a', null] } } },
};
const card = {
  ...{ subject: 'ann', tools: ['all', 'fs.read'], operations: ['send', 'read'], scope, ttl: '1h', otherwise: 'review' },
  ...{ limit: { calls: 1e6, amount: { max: 1e9, per: 'day', zone: 'UTC' } }, requires_human_above: { amount: 50 } },
};
const manifest = {
  actor: 'bob',
  purpose: 'help',
  resource: ['ticket:1'],
  allow: ['send'],
  requires_human_for: ['reply.send'],
  expires_at: '2099-01-01T00:00:00Z',
  role: 'staff',
};
const args = {
  file: 'a',
  dir: '/w/b',
  url: 'a.test',
  to: ['x@a.test'],
  body: 'a.test',
  run: 'git log',
  ticket: 1,
  sum: 5,
  more: { mode: 'a' },
};
const call = { subject: 'ann', tool: 'all', cwd: '/w', args };
const described = {
  subject: 'ann',
  tool: 'fs.read',
  operation: 'read',
  resource: ['/w/a'],
  usage: { bytes: 1 },
  card: 'one',
  attempt: 'x',
};
const outcome = { status: 'succeeded', usage: { amount: 6 }, receipt: 'r-1' };
const filter = { subject: 'ann', resource: 'ticket:1', since: '2020-01-01T00:00:00Z', limit: 5, after: 1 };

const guardrail = {
  guardrail: 'large',
  when: { subjects: ['a*'], tools: ['all'], targets: { resources: ['ticket:*'] }, after: [{ effects: ['read'] }] },
  unless: { emails: ['*@a.test'] },
  limit: { calls: { max: 5, per: 'week' } },
  each: 'ticket',
  then: 'review',
  approvers: { groups: ['finance'], count: 2, within: '1d' },
};

const BY_ID = [
  'revokeGuardrail',
  'remembered',
  'revokeCard',
  'revokeRole',
  'closeTask',
  'revokeKey',
  'withdraw',
  'withdrawApproval',
  'extend',
  'getCard',
  'story',
];

/** For each method, arguments that it takes or nearly takes. */
const SAMPLES = {
  apply: [[[catalog]], [[{ ...role, role: 'other' }]], [[guardrail], { prune: true }]],
  plan: [[{ documents: [guardrail, card], prune: true }]],
  guardrails: [[{ each: 'ticket:1' }]],
  forget: [['one', { target: 'x@a.test' }]],
  grant: [[[card]], [[{ ...card, subject: 'sub', parent: 'one' }]], [[manifest]]],
  call: [[call], [described]],
  run: [[call]],
  report: [['started', outcome]],
  outcome: [[{ call: 'started', ...outcome }]],
  head: [[{ after: 0 }]],
  counts: [[{ since: '2027-03-01T00:00:00Z', step: '1h', subject: 'ann' }]],
  tryCard: [[{ card, call }]],
  receipt: [[{ call: 'started', ...outcome }]],
  approve: [['held', { digest: 'x', note: 'Fine' }]],
  reject: [['held', { note: 'No', seen: ['key:a'] }]],
  resolve: [['started', { ...outcome, receipt: undefined }]],
  createKey: [[{ name: 'key', kind: 'reporter', tools: ['all'], ttl: '1h', public_key: 'x' }]],
  exceptions: [[{ subject: 'ann', tool: 'all' }]],
  offers: [[{ subject: 'ann' }]],
  learn: [[{ subject: 'ann' }]],
  erase: [[{ call: 'held' }], [{ resource: 'ticket:1' }], [{ address: 'x@a.test' }]],
  setRetention: [[{ period: '7d' }]],
  getCall: [['started', { state: 'denied' }]],
  ...Object.fromEntries(['cards', 'calls', 'events'].map((name) => [name, [[filter]]])),
  ...Object.fromEntries(BY_ID.map((name) => [name, [['x']]])),
};

const odd = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom(
    ...[undefined, null, true, 0, -1, 0.5, 1e308, 5e-324, [], {}, [[]], [null], { toString: 1 }, { $ref: '#' }],
    ...['', ' ', '*', '/', '..', '\0', '\uD800', 'x'.repeat(5000), 'constructor', '__proto__', 'hmac:'],
    ...['#', '#/%', '#/$defs/more'],
    ...['999999d', '9999-12-31T23:59:59-23:59', '0000-01-01T00:00:00+23:59', '9'.repeat(30)],
    ...['@', 'a:', 'https://[', 'http://[::1]:1', '*@a.test', 'mailto:', 'xn--'],
  ),
);

const isContainer = (value) => typeof value === 'object' && value !== null;
const placesIn = (value) =>
  isContainer(value)
    ? Object.keys(value).flatMap((key) => [[key], ...placesIn(value[key]).map((rest) => [key, ...rest])])
    : [];

/** Puts `value` at one place of the arguments, or names a field after it. */
function edited(sample, { place, value, rename }) {
  const copy = structuredClone(sample);
  const places = placesIn(copy);
  const path = places[place % places.length];
  const key = path.pop();
  const holder = path.reduce((outer, step) => outer[step], copy);
  if (rename && typeof value === 'string' && !Array.isArray(holder)) {
    Object.defineProperty(holder, value, { value: holder[key], enumerable: true, configurable: true, writable: true });
    if (value !== key) delete holder[key];
  } else holder[key] = value;
  return copy;
}

test('each method that takes input has a sample', () => {
  const taking = Object.entries(OPERATIONS).filter(([, { path, body, query }]) => body || query || path.includes('{'));
  expect(taking.map(([name]) => name).filter((name) => !SAMPLES[name])).toEqual([]);
});

test.each(Object.entries(SAMPLES))('%s answers any input, or says what is wrong with it', async (method, samples) => {
  const { admin } = memoryLedger();
  await admin.apply([{ tools: [tool] }, role]);
  await admin.grant([{ ...card, id: 'one' }]);
  expect((await admin.call({ ...call, id: 'started' })).decision).toBe('allow');
  expect((await admin.call({ ...call, id: 'held', args: { ...args, sum: 60 } })).decision).toBe('review');

  const edit = fc.record({ place: fc.noBias(fc.nat()), value: odd, rename: fc.boolean() });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...samples), edit, async (sample, change) => {
      const error = await admin[method](...edited(sample, change)).then(
        () => undefined,
        (thrown) => thrown,
      );
      if (error !== undefined && !(error instanceof Problem && error.status < 500)) throw error;
    }),
    runs(Math.min(300, 30 * placesIn(samples).length)),
  );

  // Whatever was taken leaves a ledger that still decides and lists.
  for (const subject of ['ann', 'sub', 'bob']) await admin.call({ ...call, subject });
  for (const list of ['cards', 'calls']) expect((await admin[list]({ limit: 1000 })).items.length).toBeGreaterThan(0);
});
