import { expect, test } from 'vitest';
import { logCard, logRead, tool } from '../support/fixtures.ts';
import { memoryLedger } from '../support/memory-ledger.ts';

const [IN, OUT, BAD] = ['allowed', 'scope_mismatch', 'invalid_arguments'];

/** The reason that one argument of this kind gets under this scope. */
async function judge(kind, scope, value, { card, call, parts } = {}) {
  const { define, grant, reason } = memoryLedger(parts);
  await define(tool('act', 'read', { it: kind }));
  await grant(logCard({ tools: ['act'], scope, ...card }));
  return reason({ subject: 'reader', tool: 'act', args: { it: value }, ...call });
}

test.each([
  ['/t/share/**', '/t/share/a/b', IN],
  ['/t/share/**', '/t/share', IN],
  ['/t/share/**', '/t/share/.env', IN],
  ['/t/share/**', '/t//share/./a/', IN],
  ['/t/share/**', '/t/share-secret/a', OUT],
  ['/t/share/**', '/t/share/../secret', OUT],
  ['/t/share/**', '/T/share/a', OUT],
  ['/t/*.json', '/t/a/b.json', OUT],
  ['/t/*.json', '/t/a.json.bak', OUT],
  ['/t/**.json', '/t/a/b.json', IN],
  ['/app/[id]/(shop)/{a,b}?', '/app/[id]/(shop)/{a,b}?', IN],
  ['/app/[id]/*', '/app/i/x', OUT],
  ['/t/**', ['/t/a', '/u/b'], OUT],
  ['/t/**', 'a', BAD],
  ['/t/**', '~/a', BAD],
  ['/t/**', '/t/a\0', BAD],
  ['/t/**', undefined, BAD],
])('under the path %s, %j is %s', async (pattern, value, expected) => {
  expect(await judge('path', { paths: [pattern] }, value)).toBe(expected);
});

test.each([
  ['a', IN],
  [undefined, IN],
  ['../u', OUT],
])('the path %j is taken from cwd', async (value, expected) => {
  expect(await judge('path', { paths: ['/t/**'] }, value, { call: { cwd: '/t' } })).toBe(expected);
});

test.each([
  ['path', '/t/a/.env', OUT],
  ['path', '/t/a/.ENV', OUT],
  ['path', '/t/Cafe\u0301/menu', OUT],
  ['path', '/t/a/.envrc', IN],
  ['path', '/t', IN],
  ['tree', '/t', OUT],
  ['tree', '/t/a', OUT],
  ['tree', '/t/a/b', IN],
])('with exceptions, the %s %s is %s', async (kind, value, expected) => {
  expect(await judge(kind, { paths: ['/t/**'], except: ['/t/*/.env', '/t/caf\u00e9'] }, value)).toBe(expected);
});

test('a tree needs a pattern that covers all beneath it', async () => {
  expect(await judge('tree', { paths: ['/t/*'] }, '/t/a')).toBe(OUT);
  expect(await judge('tree', { paths: ['/t/**/*.ts'] }, '/t/a.ts')).toBe(OUT);
});

test.each([
  ['good.test', 'HTTP://GOOD.test/a?b', IN],
  ['good.test', 'good.test/a', IN],
  ['good.test', 'https://good.test:443', IN],
  ['good.test', 'https://good.test:x@bad.test/', OUT],
  ['good.test', 'https://good.test.bad.test', OUT],
  ['good.test', 'https://bad.test/#@good.test', OUT],
  ['good.test', 'https://a.good.test', OUT],
  ['good.test', 'https://good.test:8443', OUT],
  ['good.test', 'http://good.test:443', OUT],
  ['good.test', 'ftp://good.test', OUT],
  ['good.test', 'https://good.test\\@bad.test', BAD],
  ['good.test:8443', 'good.test:8443/a', IN],
  ['good.test:8443', 'https://good.test', OUT],
  ['good.test:443', 'https://good.test', IN],
  ['*.good.test', 'https://a.b.good.test', IN],
  ['*.good.test', 'https://good.test', OUT],
  ['*.good.test', 'https://notgood.test', OUT],
  ['bücher.test', 'https://xn--bcher-kva.test', IN],
  ['[::1]:81', 'http://[0:0::1]:81/', IN],
])('under the domain %s, %s is %s', async (pattern, value, expected) => {
  expect(await judge('url', { domains: [pattern] }, value)).toBe(expected);
});

test.each([
  ['Ann@Example.com', 'ANN@example.COM', IN],
  ['ann@example.com', 'Ann Lee <ann@example.com>', IN],
  ['ann@example.com', 'bob@example.com', OUT],
  ['*@example.com', 'bob@example.com.bad.test', OUT],
  ['*@example.com', ['ann@example.com', 'eve@bad.test'], OUT],
  ['*@example.com', 'eve@bad.test, ann@example.com', BAD],
  ['*@example.com', 'eve@bad.test <ann@example.com>', BAD],
  ['*@example.com', 'ann@example.com\nBcc: eve@bad.test', BAD],
  ['*@example.com', 'eve%bad.test@example.com', BAD],
  ['kim@example.com', '\u212Aim@example.com', BAD],
])('under the address %s, %j is %s', async (pattern, value, expected) => {
  expect(await judge('email', { emails: [pattern] }, value)).toBe(expected);
});

test.each([
  ['id:ticket', 'ticket:7', 7, IN],
  ['id:ticket', 'ticket:7', '7', IN],
  ['id:ticket', 'ticket:7', '07', OUT],
  ['id:ticket', 'ticket:7', '*', OUT],
  ['id:ticket', 'ticket:*', 'any', IN],
  ['id:tickets', 'ticket:*', 7, OUT],
])('an %s under %s with the value %j is %s', async (kind, pattern, value, expected) => {
  expect(await judge(kind, { resources: [pattern] }, value)).toBe(expected);
});

test.each([
  ['id:account', ['GB29'], 'GB29', IN],
  ['id:account', ['GB29'], 'US13', OUT],
  ['id:account', ['GB29'], undefined, OUT],
  ['id:account', ['GB29'], [], OUT],
  ['id:account', ['GB29'], ['GB29', ''], OUT],
  ['id:account', ['GB29', null], null, IN],
  ['quantity:amount', { max: 100 }, 100, IN],
  ['quantity:amount', { max: 100 }, '100.000000000000000001', OUT],
  ['quantity:amount', { min: 1 }, 0.5, OUT],
  ['quantity:amount', ['12.50'], 12.5, IN],
  ['value', ['open'], 'open', IN],
  ['value', ['open'], 'Open', OUT],
  ['value', [true], 'true', OUT],
  ['value', { min: -5, max: 5 }, -5, IN],
  ['value', { max: 5 }, 'four', OUT],
  ['url', ['good.test'], 'https://good.test/a', IN],
  ['links', ['good.test'], 'No link here', IN],
])('an args rule on a %s of %j finds %j %s', async (kind, rule, value, expected) => {
  expect(await judge(kind, { resources: ['account:*'], args: { act: { it: rule } } }, value)).toBe(expected);
});

test('a dotted fact reaches every element, and a default is judged as if it were given', async () => {
  const { define, grant, reason } = memoryLedger();
  const files = { type: 'array', items: { properties: { id: {} } } };
  await define({
    name: 'mail',
    effect: 'read',
    facts: { 'files.id': 'id:file', box: 'id:box' },
    input: { properties: { files, box: { default: 'all' } } },
  });
  await grant(logCard({ tools: ['mail'], scope: { resources: ['file:1', 'box:mine'] } }));
  const send = (args) => reason({ subject: 'reader', tool: 'mail', args });
  expect(await send({ box: 'mine', files: [{ id: 1 }] })).toBe(IN);
  expect(await send({ box: 'mine', files: [{ id: 1 }, { id: 2 }] })).toBe(OUT);
  expect(await send({ box: 'mine', files: ['2'] })).toBe(BAD);
  expect(await send({ box: 'mine', files: [{ id: 1, path: '/etc' }] })).toBe(BAD);
  expect(await send({})).toBe(OUT);
});

test('an empty scope allows only calls with no target, and a described call with none fits no other', async () => {
  const { grant, reason } = memoryLedger();
  await grant(logCard());
  await grant(logCard({ subject: 'bare', scope: {} }));
  const calls = [
    logRead({ resource: undefined }),
    logRead({ resource: [] }),
    logRead({ subject: 'bare' }),
    logRead({ subject: 'bare', resource: undefined }),
  ];
  expect(await Promise.all(calls.map(reason))).toEqual([OUT, OUT, OUT, IN]);
});

test('otherwise turns a miss into a review or a flagged allow, but never waives except or an ancestor', async () => {
  const { admin, grant, reason } = memoryLedger();
  const scope = { paths: ['/t/*'], except: ['**/.env'] };
  await grant(logCard({ subject: 'asks', scope, otherwise: 'review' }));
  await grant(logCard({ id: 'parent', subject: 'boss', scope: { paths: ['/workspace/**', '/t/**'] } }));
  await grant(logCard({ scope, otherwise: 'observe', parent: 'parent' }));
  expect(await reason(logRead({ subject: 'asks' }))).toBe('approval_required');
  expect(await admin.call(logRead())).toMatchObject({ decision: 'allow', observed: true });
  expect(await admin.call(logRead({ resource: '/t/a' }))).not.toHaveProperty('observed');
  const refused = [
    logRead({ resource: '/workspace/.env' }),
    logRead({ resource: '/etc/passwd' }),
    logRead({ subject: 'asks', resource: '/t/.env' }),
  ];
  expect(await Promise.all(refused.map(reason))).toEqual([OUT, OUT, OUT]);
});

test.each([
  ['allowed', 7, IN, 1],
  ['forbidden', 7, 'object_forbidden', 1],
  ['unverified', 7, 'owner_unverified', 1],
  ['throws', 7, 'owner_unverified', 1],
  ['allowed', 8, OUT, 0],
])('an owner who answers %s about ticket %s gives %s', async (verdict, value, expected, times) => {
  let asked = 0;
  const askOwners = async () => {
    asked++;
    if (verdict === 'throws') throw new Error('down');
    return verdict;
  };
  expect([await judge('object:ticket', { resources: ['ticket:7'] }, value, { parts: { askOwners } }), asked]).toEqual([
    expected,
    times,
  ]);
});
