import { expect, test, vi } from 'vitest';
import { logCard, logRead, payCard, payment, payTool, tool } from '../../../../test/support/fixtures.ts';
import { memoryLedger } from '../../../../test/support/memory-ledger.ts';

test('a trial answers as the ledger would, and records nothing', async () => {
  const { admin, events, reason } = memoryLedger();
  const tried = async (call) => (await admin.tryCard({ card: logCard(), call })).answer.reason;
  expect(await tried(logRead({ id: 'c-1' }))).toBe('allowed');
  expect(await tried(logRead({ resource: '/etc/passwd' }))).toBe('scope_mismatch');
  expect(await events()).toEqual([]);
  expect(await reason(logRead({ id: 'c-1' }))).toBe('no_card');
});

test('the call is judged by the draft, and not by a wider card that the subject holds', async () => {
  const { admin, grant } = memoryLedger();
  await grant(logCard({ scope: { paths: ['/workspace/**'] } }));
  const call = 'tool: fs.read\noperation: read\nresource: /workspace/secret';
  expect((await admin.tryCard({ card: logCard(), call })).answer.reason).toBe('scope_mismatch');
});

test('each card of a draft is tried, and the call is allowed if one of them allows it', async () => {
  const { admin } = memoryLedger();
  const narrow = { scope: { paths: ['/srv/*'] } };
  const card = [logCard(), logCard(narrow), logCard({ subject: 'other', ...narrow })]
    .map((one) => JSON.stringify(one))
    .join('\n---\n');
  const reasons = async (call) => {
    const { grants, answer } = await admin.tryCard({ card, call });
    return [answer.reason, ...grants.map((grant) => grant.answer?.reason)];
  };
  const { subject: _, ...anyones } = logRead();
  expect(await reasons(anyones)).toEqual(['allowed', 'allowed', 'scope_mismatch', 'scope_mismatch']);
  expect(await reasons(logRead({ subject: 'other' }))).toEqual([
    'scope_mismatch',
    undefined,
    undefined,
    'scope_mismatch',
  ]);
});

test('a fault in a text names its line', async () => {
  const { admin } = memoryLedger();
  const fault = (request) => admin.tryCard(request).catch((problem) => problem.toJSON());
  const card = JSON.stringify(logCard({ limits: 3 }), null, 2);
  expect(await fault({ card })).toMatchObject({ path: ['card', 'limits'], line: card.split('\n').length - 1 });
  expect(await fault({ card: 'subject: a\nsubject: b' })).toMatchObject({ status: 400, line: 2 });
  expect(await fault({ card: logCard(), call: 'tool: a\nargz: {}' })).toMatchObject({
    path: ['call', 'argz'],
    line: 2,
  });
  expect(await fault({ card: '# nothing' })).toMatchObject({ status: 400, path: ['card'] });
});

test('a trial asks no owner, and says so', async () => {
  const askOwners = vi.fn();
  const { admin } = memoryLedger({ askOwners });
  const objects = { ticket: { url: 'https://desk.example/acl/{id}' } };
  await admin.apply([{ tools: [tool('get', 'ticket.read', { id: 'object:ticket' })], objects }]);
  const card = { actor: 'a', purpose: 'help', resource: 'ticket:7', allow: ['ticket.read'], ttl: '1h' };
  const { answer } = await admin.tryCard({ card, call: { tool: 'get', args: { id: 7 } } });
  expect(answer).toMatchObject({ decision: 'allow', owner_assumed: true });
  expect(askOwners).not.toHaveBeenCalled();
});

test('only an issuer may try, and learns nothing of other calls', async () => {
  const { admin, define, grant, key } = memoryLedger();
  await define(payTool());
  await grant(payCard());
  await admin.report((await admin.call(payment())).call, { status: 'unknown' });
  const request = { card: payCard({ id: 'draft' }), call: payment() };
  expect((await (await key('ivy', 'issuer')).tryCard(request)).answer.reason).toBe('allowed');
  await expect((await key('aud', 'auditor')).tryCard(request)).rejects.toMatchObject({ status: 403 });
});

test('a drafted request names its targets', async () => {
  const { admin, define } = memoryLedger();
  await define(payTool());
  const card = [
    payCard({ scope: { requested: ['account'] } }),
    { id: 't', actor: 'clerk', purpose: 'pay', request: 'Pay A1', ttl: '1h' },
  ]
    .map((one) => JSON.stringify(one))
    .join('\n');
  const tried = async (to) => (await admin.tryCard({ card, call: payment({ to }, { task: 't' }) })).answer.reason;
  expect([await tried('A1'), await tried('A2')]).toEqual(['allowed', 'scope_mismatch']);
});
