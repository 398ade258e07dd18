import { expect, test } from 'vitest';
import { logCard, payCard, payTool, tool } from '../support/fixtures.ts';
import { memoryLedger } from '../support/memory-ledger.ts';

test.each([
  [logCard({ limits: {} }), 'limits: is not a known field'],
  [logCard({ scope: { path: ['/a'] } }), 'scope.path: is not a known field'],
  [logCard({ scope: undefined }), 'scope: is required'],
  [logCard({ subject: undefined }), 'subject: is required'],
  [logCard({ subject: 42 }), 'subject: must be text. Put it in quotes'],
  [logCard({ ttl: undefined }), 'expires_at: is required'],
  [logCard({ expires_at: '2030-01-01T00:00:00Z' }), 'ttl: stands for expires_at'],
  [logCard({ ttl: undefined, expires_at: '2030-01-01 00:00' }), 'expires_at: must be a time with its zone'],
  [logCard({ ttl: undefined, expires_at: '2030-02-30T00:00:00Z' }), 'expires_at: must be a time'],
  [logCard({ ttl: 3600 }), 'ttl: must be a duration'],
  [logCard({ tools: ['fs.*'] }), 'tools[0]: must be an exact tool name'],
  [logCard({ tools: ['fs.read fs.write'], decision: 'deny' }), 'tools[0]: has spaces or punctuation'],
  [logCard({ operations: ['raed'] }), 'operations[0]: must be one of'],
  [logCard({ limit: {} }), 'limit: must have at least one'],
  [logCard({ limit: { calls: 1, byts: 1 } }), 'limit.byts: is not calls'],
  [logCard({ limit: { calls: 1.5 } }), 'limit.calls: must be a whole number'],
  [logCard({ limit: { calls: -1 } }), 'limit.calls: must be a number of zero or more'],
  [logCard({ limit: { calls: true } }), 'limit.calls: must be a number, or {max, per, zone}'],
  [logCard({ limit: { calls: { per: 'day' } } }), 'limit.calls.max: is required'],
  [logCard({ limit: { calls: { max: 5, per: 'fortnight' } } }), 'limit.calls.per: expected one of "minute"'],
  [logCard({ limit: { bytes: '1MB' } }), 'limit.bytes: must be a number'],
  [logCard({ limit: { calls: { max: 1, pre: 'day' } } }), 'limit.calls.pre: is not a known field'],
  [logCard({ limit: { calls: { max: 1, zone: 'UTC' } } }), 'limit.calls.zone: could never apply'],
  [logCard({ limit: { calls: { max: 1, per: 'day', zone: 'Mars/Base' } } }), 'zone: must be a time zone'],
  [logCard({ scope: { paths: ['/**'] } }), 'scope.paths[0]: covers everything'],
  [logCard({ scope: { paths: ['/a/../**/*'] } }), 'covers everything'],
  [logCard({ scope: { paths: ['logs/*'] } }), 'must be an absolute path'],
  [logCard({ scope: { paths: ['/a/**'], except: ['.env'] } }), 'scope.except[0]: must be an absolute path'],
  [logCard({ scope: { paths: ['~/a'] } }), 'must not start with "~"'],
  [logCard({ scope: { domains: ['*'] } }), 'covers everything'],
  [logCard({ scope: { domains: ['https://example.com/api'] } }), 'must be a host'],
  [logCard({ scope: { emails: ['*@*'] } }), 'covers everything'],
  [logCard({ scope: { resources: ['*:*'] } }), 'covers everything'],
  [logCard({ requires_human_for: ['send'] }), 'requires_human_for[0]: send could never apply'],
  [logCard({ otherwise: 'observe', ttl: '25h' }), 'otherwise: observe is for cards that last a day at most'],
  [logCard({ parent: 'nobody' }), 'parent: there is no card'],
  [logCard({ role: 'nobody' }), 'role: there is no role'],
  [logCard({ task: 'nobody' }), 'task: there is no task'],
  [payCard({ limit: { bytes: 1 } }), 'limit.bytes: could never apply'],
  [payCard({ tools: ['pay@2'] }), 'tools[0]: the catalog has no version'],
  [payCard({ requires_human_for: ['reply.send'] }), 'could never apply'],
  [payCard({ requires_human_above: { amont: 5 } }), 'requires_human_above.amont: is not calls'],
  [payCard({ requires_human_above: { amount: 1000 } }), 'requires_human_above.amount: could never apply'],
  [payCard({ scope: { args: { pay: { body: ['x'] } } } }), 'scope.args.pay.body: is not a fact'],
  [payCard({ scope: { args: { pya: { to: ['x'] } } } }), 'scope.args.pya: is not one of its tools'],
  [payCard({ scope: { args: { pay: { amount: {} } } } }), 'must have min, max or both'],
])('slip %# is named, and nothing of its list is granted', async (card, message) => {
  const { admin, define } = memoryLedger();
  await define(payTool());
  await expect(admin.grant([logCard({ id: 'good' }), card])).rejects.toThrow(message);
  expect((await admin.cards()).items).toEqual([]);
});

test.each([
  [{ facts: undefined }, 'facts: is required'],
  [{ facts: { missing: 'path' } }, 'facts.missing: is not an argument that input declares'],
  [{ facts: { body: 'file' } }, 'facts.body: must be path'],
  [{ input: { type: 'objekt' } }, 'input: is not a usable JSON Schema'],
  [{ input: { $ref: 'https://schemas.invalid/a' } }, 'input: is not a usable JSON Schema'],
  [{ input: { $async: true } }, '$async: is not supported'],
  [{ run: { url: 'https://{body}/a' } }, 'placeholders only after the host'],
  [{ run: { url: 'https://desk.invalid/a?key=secret' } }, 'the log keeps the catalog for good'],
  [{ receipt: { url: 'https://desk.invalid/receipts' } }, 'must have the placeholder {call}'],
])('a tool with %j is named, and applies nothing of its catalog', async (more, message) => {
  const { admin, define } = memoryLedger();
  await expect(define(payTool(), { ...tool('bad', 'read'), ...more })).rejects.toThrow(message);
  expect((await admin.catalog()).tools).toEqual([]);
});

test('a role that lacks its entries is still read as a role', async () => {
  await expect(memoryLedger().admin.apply([{ role: 'staff' }])).rejects.toThrow('allowed: is required');
});

test('delegation has a bounded depth', async () => {
  const chain = Array.from({ length: 10 }, (_, n) => logCard({ id: `c${n}`, parent: n ? `c${n - 1}` : undefined }));
  const { admin } = memoryLedger();
  await expect(admin.grant(chain)).rejects.toThrow('[9].parent: a card may have 8 ancestors at most');
  expect(await admin.grant(chain.slice(0, 9))).toHaveLength(9);
});
