import { Keyring, newKeyringFile } from '@permit/ledger';
import { MemoryStore } from '@permit/store';
import { expect, test } from 'vitest';
import { logCard, logRead, payCard, payment, payTool, tool } from '../support/fixtures.ts';
import { memoryLedger } from '../support/memory-ledger.ts';
import { differencesIn } from '../support/replay-log.ts';

const TOOLS = [
  payTool({ repeatable: true }),
  tool('browse', 'network', { url: 'url' }, { repeatable: true }),
  tool('mail', 'mail.send', { to: 'email' }, { repeatable: true }),
  tool('remove', 'delete', { path: 'tree' }, { repeatable: true }),
];
const everything = (more) =>
  payCard({
    tools: TOOLS.map(({ name }) => name),
    operations: ['send', 'network', 'delete'],
    scope: {
      resources: ['account:*'],
      domains: ['*.news.test', 'a.news.test:8443'],
      emails: ['*@ours.test', '*@theirs.test'],
      paths: ['/w/**'],
    },
    limit: { calls: 500 },
    ttl: '90d',
    ...more,
  });

async function shop(guardrail, parts) {
  const world = memoryLedger(parts);
  await world.admin.apply([{ guardrail: 'g', then: 'deny', ...guardrail }, { tools: TOOLS }]);
  await world.grant(everything({ id: 'k' }));
  return { ...world, use: (name, args, more) => world.reason({ subject: 'clerk', tool: name, args, ...more }) };
}
const paying = { tools: ['pay'] };
const budget = (more) => ({ when: paying, limit: { amount: { max: 25, per: 'day' } }, ...more });

test('an answer names the guardrail, repeats its description, and says what to do', async () => {
  const { admin, key, reason } = await shop({ when: paying, description: 'Finance pays.' });
  const answer = await admin.call(payment());
  expect(answer).toMatchObject({ reason: 'guardrail_denied', guardrail: 'g' });
  expect(answer.message).toMatch(/guardrail g\. Do not retry.*Finance pays\./);
  expect((await admin.story(answer.call)).gates.find(({ verdict }) => verdict === 'refused').gate).toBe('guardrail');
  await expect((await key('issuer', 'issuer')).revokeGuardrail('g')).rejects.toMatchObject({ status: 403 });
  await admin.revokeGuardrail('g');
  expect(await reason(payment())).toBe('allowed');
});

test.each([
  [{ paths: ['/w/secrets/*.pem'] }, 'remove', { path: '/w/Secrets' }, { path: '/w/other' }],
  [{ paths: ['/w/a/b'] }, 'remove', { path: '/w' }, { path: '/w/a/c' }],
  [{ paths: ['/w/secrets'] }, 'remove', { path: '/w/secrets/a/b' }, { path: '/w/secrets2' }],
  [{ paths: ['/w/*.pem'] }, 'remove', { path: '/w/a.pem' }, { path: '/w/a/b.pem' }],
  [{ domains: ['a.news.test'] }, 'browse', { url: 'https://A.news.test:8443/' }, { url: 'b.news.test' }],
  [{ resources: ['account:abc'] }, 'pay', { to: ['x', 'ABC'] }, { to: 'abcd' }],
  [{ emails: ['Ann@theirs.test'] }, 'mail', { to: 'ANN@theirs.test' }, { to: 'nn@theirs.test' }],
])('in doubt, the targets %o match', async (targets, name, matching, other) => {
  const { use } = await shop({ when: { targets } });
  expect([await use(name, matching), await use(name, other)]).toEqual(['guardrail_denied', 'allowed']);
});

test('a described send may be any send, and a call that lacks its amount is above it', async () => {
  const { grant, reason, use } = await shop({ when: { effects: ['payment.send'], above: { amount: 10 } } });
  await grant(payCard({ tools: ['wire'], limit: { calls: 9 } }));
  const wire = (to, usage) =>
    reason({ subject: 'clerk', tool: 'wire', operation: 'send', resource: `account:${to}`, usage });
  expect([await wire(1), await wire(2, { amount: 11 }), await wire(3, { amount: 10 })]).toEqual([
    'guardrail_denied',
    'guardrail_denied',
    'allowed',
  ]);
  expect([await use('pay', { to: 'A' }), await use('mail', { to: 'a@ours.test' })]).toEqual([
    'guardrail_denied',
    'allowed',
  ]);
});

test('a threshold with no tools or effects concerns only calls with its unit', async () => {
  const { reason, use } = await shop({ when: { above: { amount: 9 } } });
  expect([await reason(payment()), await use('mail', { to: 'a@ours.test' })]).toEqual(['guardrail_denied', 'allowed']);
});

test('unless exempts a call only if it has such targets, and all of them lie in it', async () => {
  const { use } = await shop({ when: { effects: ['send'] }, unless: { emails: ['*@ours.test'] } });
  expect(await use('mail', { to: ['a@ours.test', 'b@ours.test'] })).toBe('allowed');
  expect(await use('mail', { to: ['a@ours.test', 'b@theirs.test'] })).toBe('guardrail_denied');
  expect(await use('pay', { to: 'A', amount: 1 })).toBe('guardrail_denied');
});

test('subjects take wildcards, and reach delegates', async () => {
  const { grant, reason } = await shop({ when: { subjects: ['cl*'] } });
  await grant(payCard({ subject: 'helper', parent: 'k' }));
  await grant(payCard({ subject: 'other' }));
  const as = (subject) => reason(payment({}, { subject }));
  expect([await as('clerk'), await as('helper'), await as('other')]).toEqual([
    'guardrail_denied',
    'guardrail_denied',
    'allowed',
  ]);
});

test('a budget is exact under races between nodes, keeps what is unknown, and gives back what failed', async () => {
  const shared = { store: new MemoryStore(), keyring: new Keyring(newKeyringFile()) };
  const nodes = [await shop(budget({ each: 'account' }), shared), memoryLedger(shared)];
  const answers = await Promise.all(Array.from({ length: 12 }, (_, n) => nodes[n % 2].admin.call(payment())));
  const [first, second, ...more] = answers.filter(({ decision }) => decision === 'allow');
  expect(more).toEqual([]);
  const { admin, reason, ledger } = memoryLedger(shared);
  await admin.report(first.call, { status: 'unknown' });
  expect(await admin.call(payment({ to: 'a1' }))).toMatchObject({
    reason: 'limit_exceeded',
    guardrail: 'g',
    remaining: { amount: 5 },
  });
  await admin.report(second.call, { status: 'failed' });
  expect(await reason(payment({ amount: 15 }))).toBe('allowed');
  expect((await admin.guardrails({ each: 'account:A1' })).items).toMatchObject([
    { used: { amount: 25 }, counted: { amount: 25 }, denied: 11 },
  ]);
  expect(await differencesIn(ledger.parts)).toEqual([]);
});

test('each target is charged in full, and a call with none is acted on', async () => {
  const { reason, use } = await shop(budget({ each: 'account' }));
  expect(await reason(payment({ to: ['A', 'B'], amount: 20 }))).toBe('allowed');
  expect([await reason(payment({ to: 'B' })), await reason(payment({ to: 'C' }))]).toEqual([
    'limit_exceeded',
    'allowed',
  ]);
  expect(await use('pay', { amount: 1 })).toBe('limit_exceeded');
});

test("a delegate's calls count for those who delegated to it", async () => {
  const { grant, reason } = await shop(budget({ each: 'subject' }));
  await grant(payCard({ subject: 'helper', parent: 'k' }));
  await reason(payment({ amount: 20 }));
  expect(await reason(payment({}, { subject: 'helper' }))).toBe('limit_exceeded');
});

test('past its limit a guardrail may ask, and then counts what was approved', async () => {
  const { admin, approve, reason, clock } = await shop(budget({ then: 'review' }));
  const review = await admin.call(payment({ amount: 30 }));
  await approve(review);
  expect([review.guardrail, await reason(payment({ amount: 30 }))]).toEqual(['g', 'allowed']);
  expect(await reason(payment({ amount: 1 }))).toBe('approval_required');
  clock.pass('1d');
  expect(await reason(payment({ amount: 1 }))).toBe('allowed');
});

test.each([{ when: { effects: ['read'] }, limit: { bytes: 100 } }, { when: { above: { bytes: 100 } } }])(
  'a result that outgrows %o is withheld',
  async (guardrail) => {
    const { admin, grant } = await shop(guardrail);
    await grant(logCard());
    const read = async (bytes) =>
      admin.report((await admin.call(logRead())).call, { status: 'succeeded', usage: { bytes } });
    expect([(await read(101)).deliver, (await read(100)).deliver]).toEqual([false, true]);
  },
);

const leak = { when: { tools: ['mail'], after: [{ tools: ['browse'] }] } };
const [page, letter] = [{ url: 'a.news.test' }, { to: 'a@theirs.test' }];

test('a session is the one that is named, or the task, or the subject, and a mark lasts for its time', async () => {
  const { grant, use, clock } = await shop(leak);
  await grant({ id: 't', actor: 'clerk', purpose: 'assist', request: 'Help', ttl: '60d' });
  const places = [{ session: 's' }, { task: 't' }, {}];
  const stopped = async () => {
    const reasons = [];
    for (const place of places) reasons.push((await use('mail', letter, place)) !== 'allowed');
    return reasons;
  };
  for (const [index, place] of places.entries()) {
    await use('browse', page, place);
    expect(await stopped()).toEqual(places.map((_, other) => other <= index));
  }
  clock.pass('1d');
  expect(await stopped()).toEqual([true, true, false]);
  clock.pass('29d');
  expect(await stopped()).toEqual([false, false, false]);
});

test('marks pass to delegates, outlive a change of the guardrail, and start afresh after it was lifted', async () => {
  const { admin, grant, use } = await shop(leak);
  await use('browse', page, { session: 'one' });
  await grant(everything({ subject: 'helper', parent: 'k' }));
  expect(await use('mail', letter, { subject: 'helper', session: 'two' })).toBe('guardrail_denied');
  await admin.apply([{ guardrail: 'g', ...leak, then: 'review' }]);
  expect(await use('mail', letter, { session: 'one' })).toBe('approval_required');
  await admin.revokeGuardrail('g');
  await admin.apply([{ guardrail: 'g', ...leak, then: 'deny' }]);
  expect(await use('mail', letter, { session: 'one' })).toBe('allowed');
});

test('an agent does not leave its marks behind by naming a task', async () => {
  const { define, grant, key, use } = await shop(leak);
  await use('browse', page);
  await define({ ...TOOLS[2], run: { url: 'http://127.0.0.1:9/never' } });
  await grant(everything());
  await grant({ id: 't', actor: 'clerk', purpose: 'assist', request: 'Help', ttl: '1h' });
  const agent = await key('bot', 'agent', { subject: 'clerk' });
  expect((await agent.run({ tool: 'mail', args: letter, task: 't' })).reason).toBe('guardrail_denied');
});

const finance = { when: paying, then: 'review', approvers: { groups: ['finance'], count: 2, within: '24h' } };
async function panel(guardrail = finance) {
  const world = await shop(guardrail);
  const { call, digest } = await world.admin.call(payment());
  const person = (name, groups, more) => world.key(name, 'approver', { groups, ...more });
  return { ...world, call, person, judge: async (who) => (await who.approve(call, { digest })).state };
}

test('a quorum takes different people from its groups, and only they see the payload', async () => {
  const { admin, call, person, judge, reason, clock } = await panel();
  const [kim, spare] = [await person('kim', ['finance']), await person('spare', ['finance'], { subject: 'kim' })];
  const outsider = await person('max', ['support']);
  for (const who of [outsider, admin]) {
    await expect(judge(who)).rejects.toMatchObject({ status: 403 });
    expect(await who.getCall(call)).not.toHaveProperty('payload');
  }
  await expect(outsider.reject(call)).rejects.toMatchObject({ status: 403 });
  expect([await judge(kim), await judge(kim), await judge(spare)]).toEqual(['review', 'review', 'review']);
  expect(await kim.getCall(call)).toMatchObject({ payload: { tool: 'pay' }, review: { needs: [{ missing: 1 }] } });
  clock.pass('23h');
  expect(await judge(await person('lee', ['finance']))).toBe('approved');
  clock.pass('23h');
  expect(await reason(payment())).toBe('allowed');
});

test('one rejection ends a review, for as long as a verdict lives', async () => {
  const { call, person, judge, reason, clock } = await panel();
  await judge(await person('kim', ['finance']));
  await (await person('lee', ['finance'])).reject(call);
  clock.pass('23h');
  expect(await reason(payment())).toBe('approval_rejected');
  clock.pass('1h');
  expect(await reason(payment())).toBe('approval_required');
});

test('a call must satisfy every rule that asks, also one that came after its approval, in the shortest time', async () => {
  const { admin, grant, call, person, judge, reason, ledger } = await panel({
    ...finance,
    approvers: { groups: ['finance'] },
  });
  expect(await judge(await person('kim', ['finance']))).toBe('approved');
  await grant(payCard({ requires_human_for: ['pay'], approvers: { groups: ['legal'], within: '10m' } }));
  expect(await reason(payment())).toBe('approval_required');
  expect((await admin.getCall(call)).due_at).toBe('2027-03-01T12:10:00.000Z');
  expect(await judge(await person('lee', ['legal']))).toBe('approved');
  expect(await reason(payment())).toBe('allowed');
  expect(await differencesIn(ledger.parts)).toEqual([]);
});

test.each([
  [{}, 'when: is required'],
  [{ when: { tool: ['pay'] } }, 'when.tool: is not a known field'],
  [{ when: { tools: [] } }, 'when.tools: must not be empty'],
  [{ when: { tools: ['brwose'] } }, 'when.tools[0]: there is no tool brwose. Did you mean browse?'],
  [{ when: { effects: ['paymnet.send'] } }, 'Did you mean payment.send?'],
  [{ when: { tools: ['pay'], effects: ['read'] } }, 'when.effects: could never match'],
  [{ when: { tools: ['mail'], above: { amount: 1 } } }, 'when.above.amount: could never apply'],
  [{ when: { above: { amont: 1 } } }, 'when.above.amont: is not calls'],
  [{ when: { targets: {} } }, 'when.targets: could never match'],
  [{ when: { targets: { resources: ['acount:1'] } } }, 'Did you mean account?'],
  [{ when: { tools: ['pay'], targets: { emails: ['*@a.test'] } } }, 'when.targets.emails: could never match'],
  [{ when: { after: [{ tools: ['Browse'] }] } }, 'when.after[0].tools[0]: there is no tool'],
  [{ when: { after: [{ after: [] }] } }, 'when.after[0].after: is not a known field'],
  [{ when: paying, unless: { paths: [] } }, 'unless.paths: could never match'],
  [{ when: paying, each: 'account' }, 'each: could never apply without limit'],
  [{ limit: { calls: 1 }, each: 'Subjects' }, 'each: must be subject, task or'],
  [{ limit: { calls: 1 }, each: 'session' }, 'each: must be subject, task or'],
  [{ when: { targets: { args: { pay: {} } } } }, 'when.targets.args.pay: could never match'],
  [{ when: { effects: ['send'], above: { 'amount.USD': 1 } } }, 'none of its tools has a fact unit:amount'],
  [budget({ each: 'customer' }), 'each: could never apply'],
  [{ when: paying, approvers: { count: 2 } }, 'approvers: could never apply'],
  [{ when: paying, then: 'review', approvers: { within: '31d' } }, 'approvers.within: must be'],
  [{ when: paying, then: 'allow' }, 'then: expected one of'],
])('slip %# is named, and nothing is applied', async (guardrail, message) => {
  const { admin } = memoryLedger();
  await expect(admin.apply([{ tools: TOOLS }, { guardrail: 'g', then: 'deny', ...guardrail }])).rejects.toThrow(
    message,
  );
  expect((await admin.catalog()).tools).toEqual([]);
});

test('a path may be forbidden at any depth', async () => {
  const { grant, reason } = await shop({ when: { targets: { paths: ['**/.env'] } } });
  await grant(logCard({ scope: { paths: ['/w/**'] } }));
  const read = (resource) => reason(logRead({ resource }));
  expect([await read('/w/a/.env'), await read('/w/a/env')]).toEqual(['guardrail_denied', 'allowed']);
});

test('a request over the network that states no size is above a threshold, and is counted afterwards', async () => {
  const { admin, use } = await shop({ when: { tools: ['browse'], above: { bytes: 100 } } });
  const page = { url: 'a.news.test' };
  expect([await use('browse', page), await use('browse', page, { usage: { bytes: 9 } })]).toEqual([
    'guardrail_denied',
    'allowed',
  ]);
  await admin.apply([{ guardrail: 'g', when: { tools: ['browse'] }, limit: { bytes: 100 }, then: 'deny' }]);
  expect(await use('browse', page, { id: 'c' })).toBe('allowed');
  await admin.report('c', { status: 'succeeded', usage: { bytes: 100 } });
  expect(await use('browse', page)).toBe('limit_exceeded');
});

test("all of a tenant's guardrails fit in one plan, and what is too much is named by its document", async () => {
  const { admin } = memoryLedger();
  const some = (length) => Array.from({ length }, (_, index) => ({ guardrail: `g${index}`, when: {}, then: 'deny' }));
  expect((await admin.plan({ documents: [{ tools: TOOLS }, ...some(1000)] })).changed).toBe(true);
  await expect(admin.apply(some(2001))).rejects.toMatchObject({ status: 409, path: [2000, 'guardrail'] });
  const paths = Array.from({ length: 300 }, (_, index) => `/${index}/${'x'.repeat(4000)}`);
  const large = { guardrail: 'large', when: { targets: { paths } }, then: 'deny' };
  await expect(admin.apply([...some(1), large])).rejects.toMatchObject({ status: 413, path: [1] });
});
