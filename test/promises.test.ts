// One test for each promise of docs/promises.md. infra/break-promises.mjs shows that each of them can fail.

import { Keyring, newKeyringFile } from '@permit/ledger';
import { MemoryStore } from '@permit/store';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { logCard, logRead, payCard, payment, payTool, tool } from './support/fixtures.ts';
import { memoryLedger } from './support/memory-ledger.ts';
import { Sandbox } from './support/sandbox.ts';

const seeded = { seed: 20270301, numRuns: 60 };

function twoNodes() {
  const shared = { store: new MemoryStore(), keyring: new Keyring(newKeyringFile()) };
  return [memoryLedger(shared), memoryLedger(shared)];
}

test('1. deny by default', async () => {
  const { admin, define, grant, reason } = memoryLedger({ askOwners: () => Promise.reject(new Error('a bug')) });
  await define(payTool(), tool('view', 'read', { ticket: 'object:ticket' }));
  await grant(
    logCard({
      id: 'card',
      subject: 'holder',
      tools: ['fs.read', 'view'],
      scope: { paths: ['/workspace/**'], resources: ['ticket:*'] },
    }),
  );
  const call = fc.record(
    {
      subject: fc.constantFrom('stranger', 'Holder', 'holder2', 'constructor'),
      tool: fc.constantFrom('fs.read', 'pay', 'view'),
      operation: fc.constant('read'),
      resource: fc.constantFrom('/workspace/a', 'ticket:1'),
      args: fc.constantFrom({}, { ticket: 1 }),
      card: fc.constant('card'),
      id: fc.constantFrom('a', 'b'),
    },
    { requiredKeys: ['tool'] },
  );
  await fc.assert(
    fc.asyncProperty(call, async (one) => void expect((await admin.call(one)).decision).toBe('deny')),
    { ...seeded, numRuns: 500 },
  );
  expect(await reason({ subject: 'holder', tool: 'view', args: { ticket: 1 } })).toBe('owner_unverified');
});

test('2. no record, no permission', async () => {
  const store = new MemoryStore();
  const { admin, grant } = memoryLedger({ store });
  await grant(logCard({ id: 'card' }));
  const down = vi.spyOn(store, 'append').mockRejectedValue(new Error('down'));
  await expect(admin.call(logRead())).rejects.toMatchObject({ status: 503 });
  down.mockRestore();
  expect((await admin.getCard('card')).used.calls).toBe(0);
});

test('3. no permission exceeds a limit', async () => {
  const step = fc.record({
    node: fc.nat(1),
    subject: fc.constantFrom('clerk', 'sub'),
    cents: fc.integer({ min: 1, max: 400 }),
    status: fc.constantFrom('succeeded', 'failed', 'unknown', undefined),
  });
  const property = fc.asyncProperty(fc.array(step, { minLength: 10, maxLength: 30 }), async (steps) => {
    const nodes = twoNodes();
    await nodes[0].define(payTool());
    await nodes[0].admin.grant([
      payCard({ id: 'parent', limit: { calls: 8, amount: 10 } }),
      payCard({ subject: 'sub', parent: 'parent' }),
    ]);
    const allowed = [];
    await Promise.all(
      steps.map(async ({ node, subject, cents, status }, n) => {
        const { decision, call } = await nodes[node].admin.call(payment({ to: n, amount: cents / 100 }, { subject }));
        if (decision === 'allow') allowed.push(status === 'failed' ? 0 : cents);
        if (decision === 'allow' && status) await nodes[1 - node].admin.report(call, { status });
      }),
    );
    const cents = allowed.reduce((sum, one) => sum + one, 0);
    expect([allowed.length <= 8, cents <= 1000]).toEqual([true, true]);
    for (const { admin } of nodes)
      expect((await admin.getCard('parent')).used).toMatchObject({ calls: allowed.length, amount: cents / 100 });
  });
  await fc.assert(property, seeded);
});

test('4. revoke is immediate', async () => {
  const [one, other] = twoNodes();
  await one.admin.grant([
    logCard({ id: 'parent', subject: 'boss' }),
    logCard({ id: 'child', parent: 'parent' }),
    logCard({ id: 'spare', subject: 'spare' }),
  ]);
  expect(await other.reason(logRead())).toBe('allowed');
  await one.admin.revokeCard('parent');
  expect(await other.reason(logRead())).toBe('card_revoked');
  await one.admin.revokeCard('spare');
  expect((await other.admin.getCard('spare')).state).toBe('revoked');
});

test('5. one permission, one run', async () => {
  const nodes = twoNodes();
  await nodes[0].grant(logCard());
  const workers = Array.from({ length: 10 }, (_, n) =>
    nodes[n % 2].reason(logRead({ id: 'job', attempt: n < 4 ? undefined : `worker-${n}` })),
  );
  expect((await Promise.all(workers)).sort()).toEqual(['allowed', ...Array(9).fill('duplicate_call')]);
});

test('6. an approval covers one exact action, once', async () => {
  const { admin, define, grant, approve, reason } = memoryLedger();
  await define(payTool());
  await grant(payCard({ requires_human_for: ['pay'] }));
  await approve(await admin.call(payment({ body: 'Rent' }, { id: 'p-1' })));
  expect(await reason(payment({ body: 'Other' }, { id: 'p-1' }))).toBe('approval_mismatch');
  expect(await reason(payment({ body: 'Rent' }))).toBe('allowed');
  await admin.report('p-1', { status: 'succeeded' });
  expect(await reason(payment({ body: 'Rent' }))).toBe('approval_required');
});

test('7. unknown is an outcome', async () => {
  const { admin, define, grant, reason } = memoryLedger();
  await define(payTool());
  await grant(payCard({ id: 'card' }));
  const { call } = await admin.call(payment());
  await admin.report(call, { status: 'unknown' });
  expect([await reason(payment({ body: 'Again' })), (await admin.getCard('card')).used.amount]).toEqual([
    'outcome_pending',
    10,
  ]);
  await admin.resolve(call, { status: 'failed' });
  expect([(await admin.getCard('card')).used.amount, await reason(payment())]).toEqual([0, 'allowed']);
});

test('8. history proves itself', async () => {
  const [ledger, elsewhere] = [new Sandbox(), new Sandbox()];
  await ledger.ok('grant', ledger.file(logCard()));
  await ledger.ok('call', ledger.file(logRead()));
  const exported = (await ledger.run(['export', '-'])).stdout;
  const key = ['--public-key', elsewhere.file(await ledger.ok('public-key'))];
  expect((await elsewhere.json('verify', elsewhere.file(exported), ...key)).code).toBe(0);
  expect(await elsewhere.ok('replay', elsewhere.file(exported), ...key)).toMatchObject({ calls: 1, differences: 0 });
  expect(
    (await elsewhere.json('verify', elsewhere.file(exported.replace('"max":"20"', '"max":"99"')), ...key)).code,
  ).toBe(1);
});

test('9. the log holds no content', async () => {
  const secret = 'canary5e1f';
  const { admin, define, grant, events } = memoryLedger();
  const facts = { url: 'url', to: 'email', text: 'links', password: 'value', line: 'command' };
  await define(tool('act', 'send', facts));
  await grant(
    logCard({
      tools: ['act'],
      operations: ['send'],
      scope: { emails: [`${secret}@example.com`], args: { act: { password: [secret] } } },
      otherwise: 'review',
    }),
  );
  const url = `https://ann:${secret}@example.com/${secret}?token=${secret}`;
  const args = {
    url,
    to: `${secret}@example.com`,
    text: `See ${url}`,
    password: secret,
    line: `curl -H ${secret}`,
    body: { nested: [secret] },
  };
  const call = { subject: 'reader', tool: 'act', args, attempt: secret };
  const review = await admin.call(call);
  await admin.approve(review.call, { digest: review.digest, note: secret });
  await admin.report((await admin.call(call)).call, { status: 'errored', receipt: url });
  await admin.call({ ...call, args: { [secret]: secret } });
  const { key } = await admin.createKey({ name: 'worker', kind: 'executor' });

  const log = JSON.stringify(await events());
  expect(log).toContain('https://example.com');
  for (const text of [secret, key]) expect(log).not.toContain(text);
});

test('10. a grant never loosens a rule', async () => {
  const strict = {
    threshold: ({ grant }) => grant(payCard({ requires_human_above: { amount: 5 } })),
    effect: ({ grant }) => grant(payCard({ requires_human_for: ['pay'], limit: { amount: 1 } })),
    deny: ({ grant }) => grant({ subject: 'clerk', tools: ['pay'], decision: 'deny', ttl: '1h' }),
    guardrail: ({ admin }) => admin.apply([{ guardrail: 'no', when: { subjects: ['clerk'] }, then: 'deny' }]),
    async rejection({ admin, grant }) {
      await grant(payCard({ id: 'gone', requires_human_for: ['pay'] }));
      await admin.reject((await admin.call(payment())).call);
      await admin.revokeCard('gone');
    },
  };
  const task = { id: 't', actor: 'clerk', purpose: 'pay', resource: 'account:A1', allow: ['send'], ttl: '1h' };
  const delegate = payCard({ id: 'sub', subject: 'helper', parent: 'loose' });
  const grants = [task, delegate, payCard({ subject: 'helper' }), payCard({ subject: 'third', parent: 'sub' })];
  const calls = [{}, { task: 't' }, { card: 'loose' }, { subject: 'helper' }, { subject: 'third' }];
  for (const [rule, impose] of [...Object.entries(strict), ['none', () => {}]]) {
    const world = memoryLedger();
    await world.define(payTool({ repeatable: true }));
    await impose(world);
    await world.admin.grant([payCard({ id: 'loose' }), ...grants]);
    for (const call of calls)
      expect([rule, call, (await world.reason(payment({}, call))) === 'allowed']).toEqual([
        rule,
        call,
        rule === 'none',
      ]);
  }
});
