import fc from 'fast-check';
import { expect, test } from 'vitest';
import { logCard, logRead, payCard, payment, payTool, tool } from '../../../../test/support/fixtures.ts';
import { memoryLedger } from '../../../../test/support/memory-ledger.ts';

const TOOLS = [
  tool('read', 'read', { path: 'path' }),
  tool('grep', 'read', { path: 'tree' }),
  tool('write', 'write', { path: 'path' }),
  tool('fetch', 'network', { url: 'url' }),
  tool('mail', 'send', { to: 'email', cc: 'email', text: 'links' }),
  tool('close', 'update', { ticket: 'id:ticket', reason: 'value' }),
  tool('sh', 'execute', { command: 'command' }),
  payTool(),
];

/** Observes these calls. `allows` tries a call on the learned card, with a fresh budget. */
async function observed(...calls) {
  const world = memoryLedger();
  const { admin, define, grant, reason } = world;
  await define(...TOOLS);
  const operations = ['read', 'write', 'network', 'send', 'update', 'execute'];
  const tools = [...TOOLS.map(({ name }) => name), 'fs.read'];
  await grant({
    subject: 'seen',
    tools,
    operations,
    scope: {},
    otherwise: 'observe',
    limit: { calls: 5000 },
    ttl: '1h',
  });
  const send = (subject, call) =>
    Array.isArray(call) ? { subject, tool: call[0], args: call[1] } : { ...call, subject };
  await Promise.all(calls.map((call) => admin.call(send('seen', call))));
  const learned = await admin.learn({ subject: 'seen' });
  let subjects = 0;
  const allows = async (...call) => {
    const subject = `next-${++subjects}`;
    await grant({ ...learned.card, subject });
    return (await reason(send(subject, call.length === 1 ? call[0] : call))) === 'allowed';
  };
  return { ...world, ...learned, allows };
}

test('hosts, paths and commands are listed, and other targets and values are pinned to their tool', async () => {
  const calls = [
    ['read', { path: '/w/a' }],
    ['fetch', { url: 'http://api.example.com:8080/x?token=1' }],
    ['sh', { command: 'git status && ls -la' }],
    ['mail', { to: 'Ann@example.com' }],
    ['close', { ticket: 784, reason: 3 }],
    ['pay', { to: 'A1', amount: 12.5 }],
  ];
  const { card, allows } = await observed(...calls);
  expect(card).toEqual({
    tools: ['close', 'fetch', 'mail', 'pay', 'read', 'sh'],
    operations: ['execute', 'network', 'payment.send', 'read', 'send', 'update'],
    scope: {
      paths: ['/w/a'],
      domains: ['api.example.com:8080'],
      commands: ['git status', 'ls -la'],
      args: {
        mail: { to: ['ann@example.com'], cc: [null] },
        close: { ticket: ['784'], reason: [3] },
        pay: { to: ['A1'], amount: { max: 12.5 } },
      },
    },
    limit: { calls: 6, amount: 12.5 },
    ttl: '1h',
  });
  for (const call of calls) expect(await allows(...call)).toBe(true);
  expect(await allows('fetch', { url: 'https://api.example.com/' })).toBe(false);
  expect(await allows('mail', { to: 'ann@example.com', cc: 'ann@example.com' })).toBe(false);
  expect(await allows('mail', { to: 'ann@example.com', text: 'see www.bad.example' })).toBe(false);
  expect(await allows('close', { ticket: 784 })).toBe(false);
  expect(await allows('sh', { command: 'git status --short' })).toBe(false);
});

test('what was only read may not be written, and a searched folder opens no file in it', async () => {
  const { allows } = await observed(
    ['read', { path: '/w/a' }],
    ['write', { path: '/w/b' }],
    ['grep', { path: '/w/src' }],
  );
  expect([await allows('write', { path: '/w/b' }), await allows('grep', { path: '/w/src' })]).toEqual([true, true]);
  expect([await allows('write', { path: '/w/a' }), await allows('read', { path: '/w/src/x' })]).toEqual([false, false]);
});

test('a star, an odd scheme and an opaque command are left out, with a warning', async () => {
  const { card, left_out, warnings } = await observed(
    ['read', { path: '/w/a' }],
    ['read', { path: '/w/*' }],
    ['grep', { path: '/w/a*b' }],
    ['close', { ticket: '*' }],
    ['fetch', { url: 'https://*.example.com' }],
    ['fetch', { url: 'ftp://example.com' }],
    ['sh', { command: 'echo $HOME' }],
    logRead({ resource: 'ticket:*' }),
    logRead({ resource: undefined }),
  );
  expect(card).toMatchObject({ tools: ['read'], limit: { calls: 1 } });
  expect(card.scope).toEqual({ paths: ['/w/a'] });
  expect([left_out, warnings.length]).toEqual([8, 8]);
});

test('text that the vault does not hold stays a digest, which still matches only that text', async () => {
  const { admin, grant, reason } = await observed(
    ['mail', { to: 'ann@example.com' }],
    ['close', { ticket: 1, reason: 'hunter2' }],
    ['sh', { command: "curl -H 'token hunter2' '*'" }],
  );
  await admin.erase({ address: 'ann@example.com' });
  const { card } = await admin.learn({ subject: 'seen' });
  expect(JSON.stringify(card)).not.toMatch(/hunter2|ann@/);
  await grant({ ...card, subject: 's' });
  const tries = [
    ['mail', { to: 'bob@example.com' }],
    ['close', { ticket: 1, reason: 'hunter3' }],
    ['sh', { command: "curl -H 'token hunter2' x" }],
    ['mail', { to: 'ann@example.com' }],
    ['close', { ticket: 1, reason: 'hunter2' }],
    ['sh', { command: "curl -H 'token hunter2' '*'" }],
  ];
  const reasons = await Promise.all(tries.map(([name, args]) => reason({ subject: 's', tool: name, args })));
  expect(reasons).toEqual([...Array(3).fill('scope_mismatch'), ...Array(3).fill('allowed')]);
});

test('a draft keeps the need for a person, and learns nothing from a refusal or from another subject', async () => {
  const { admin, define, grant, approve } = memoryLedger();
  await define(payTool());
  await grant(payCard({ requires_human_above: { amount: 50 }, tools: ['pay'] }));
  await grant(logCard({ subject: 'clerk', requires_human_for: ['read'] }));
  for (const call of [payment({ amount: 80 }), logRead({ subject: 'clerk' })]) {
    await approve(await admin.call(call));
    await admin.call(call);
  }
  await admin.call(payment({ to: 'B2', amount: 5000 }));
  const { card } = await admin.learn({ subject: 'clerk' });
  expect(card).toMatchObject({ requires_human_for: ['fs.read'], requires_human_above: { amount: 50 } });
  expect(card.scope.args.pay.to).toEqual(['A1']);
  expect((await grant({ ...card, subject: 'next' })).warnings).toEqual([]);
  await expect(admin.learn({ subject: 'next' })).rejects.toThrow('nothing to learn');
  await expect(admin.learn({ subject: 'clerk', task: 't' })).rejects.toThrow('in task t');
});

test('a folder that was searched around its exceptions keeps them', async () => {
  const { admin, define, grant } = memoryLedger();
  await define(...TOOLS);
  await grant(logCard({ tools: ['grep'], scope: { paths: ['/w/**'], except: ['/w/**/.env'] } }));
  await admin.call({ subject: 'reader', tool: 'grep', args: { path: '/w' }, surveyed: true });
  expect((await admin.learn({ subject: 'reader' })).card.scope).toEqual({ paths: ['/w/**'], except: ['/w/**/.env'] });
});

test('more paths than a card may list still give a card that can be granted', async () => {
  const { calls, left_out, allows } = await observed(
    ...Array.from({ length: 1100 }, (_, n) => ['read', { path: `/w/${n}` }]),
  );
  expect([calls, left_out, await allows('read', { path: '/w/999' })]).toEqual([1000, 100, true]);
});

test('whatever the names, a draft allows a target exactly if it saw it and did not leave it out', async () => {
  const name = fc.string({ unit: fc.constantFrom(...'ab*?[ .:é'), minLength: 1, maxLength: 3 });
  const call = fc.oneof(
    name.map((text) => ['write', { path: `/w/x${text}` }]),
    name.map((text) => ['close', { ticket: text.trim() || 'a' }]),
  );
  const property = fc.asyncProperty(
    fc.uniqueArray(call, { selector: JSON.stringify, minLength: 6, maxLength: 10 }),
    async (all) => {
      const { allows, calls } = await observed(['read', { path: '/r' }], ...all.slice(0, 4));
      const allowed = [];
      for (const one of all) allowed.push(await allows(...one));
      expect(allowed.slice(0, 4).filter(Boolean)).toHaveLength(calls - 1);
      expect(allowed.slice(4)).not.toContain(true);
    },
  );
  await fc.assert(property, { seed: 5, numRuns: 25 });
});
