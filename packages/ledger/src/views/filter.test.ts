import { everyItem } from '@permit/contracts';
import { expect, test } from 'vitest';
import { logCard, logRead, tool } from '../../../../test/support/fixtures.ts';
import { memoryLedger, START } from '../../../../test/support/memory-ledger.ts';

async function all(read) {
  const items = [];
  for await (const item of everyItem(read)) items.push(item);
  return items;
}

async function history() {
  const world = memoryLedger();
  const { admin, grant, define, clock } = world;
  await define(tool('mail', 'send', { to: 'email', ticket: 'id:ticket' }), tool('rm', 'delete', { path: 'tree' }));
  await grant(
    logCard({
      id: 'logs',
      ttl: '9h',
      scope: { paths: ['/w/logs/**'], except: ['/w/logs/key'], domains: ['*.example.org'] },
    }),
  );
  const args = { mail: { to: ['ann@example.com'], ticket: [784] } };
  await grant(
    logCard({
      id: 'mail',
      subject: 'mailer',
      tools: ['mail'],
      operations: ['send'],
      scope: { args },
      requires_human_for: ['send'],
    }),
  );
  await grant(logCard({ id: 'child', subject: 'helper', parent: 'mail', ttl: '9h', scope: {} }));
  const mail = (id, ticket) => ({
    id,
    subject: 'mailer',
    tool: 'mail',
    args: { to: 'ann@example.com', ticket, body: id },
  });
  const calls = [
    logRead({ id: 'read', resource: '/w/logs/a' }),
    logRead({ id: 'fetch', resource: 'https://api.example.org/x' }),
    { id: 'rm', subject: 'reader', tool: 'rm', args: { path: '/w' } },
    mail('rejected', 784),
    mail('lapsed', 784),
    mail('other', 7840),
  ];
  for (const call of calls) {
    await admin.call(call);
    clock.pass('1s');
  }
  await admin.reject('rejected');
  await admin.report('fetch', { status: 'succeeded' });
  await admin.receipt({ call: 'fetch', status: 'failed' });
  clock.pass('2h');
  return world;
}

const second = (count) => new Date(Date.parse(START) + count * 1000).toISOString();

test.each([
  [{ subject: 'reader' }, 'read fetch rm'],
  [{ tool: 'rm' }, 'rm'],
  [{ resource: 'ticket:784' }, 'rejected lapsed'],
  [{ resource: 'ticket:*' }, 'rejected lapsed other'],
  [{ resource: 'ANN@example.com', state: 'denied' }, 'other'],
  [{ resource: '/w/logs/a' }, 'read rm'],
  [{ resource: '/w/logs/*' }, 'read rm'],
  [{ resource: '/work' }, ''],
  [{ resource: 'https://api.example.org/y' }, 'fetch'],
  [{ reason: 'approval_required' }, ''],
  [{ reason: 'approval_rejected' }, 'rejected'],
  [{ reason: 'approval_expired' }, 'lapsed'],
  [{ state: 'review' }, ''],
  [{ state: 'expired' }, 'lapsed'],
  [{ state: 'errored' }, 'read'],
  [{ card: 'mail' }, 'rejected lapsed other'],
  [{ flagged: true }, 'fetch'],
  [{ since: second(1), until: second(3) }, 'fetch rm'],
])('calls with %o are "%s", in pages of any size and in either order', async (filter, expected) => {
  const { admin } = await history();
  for (const limit of [1, 2, 100]) {
    const ids = async (order) =>
      (await all((after) => admin.calls({ ...filter, order, limit, after }))).map(({ id }) => id);
    expect([(await ids('oldest')).join(' '), (await ids('newest')).reverse().join(' ')]).toEqual([expected, expected]);
  }
});

test.each([
  [{ state: 'live' }, 'logs'],
  [{ state: 'expired' }, 'mail child'],
  [{ parent: 'mail' }, 'child'],
  [{ tool: 'mail' }, 'mail'],
  [{ resource: '/w/logs/a' }, 'logs'],
  [{ resource: '/w/logs/key' }, ''],
  [{ resource: '/w/**' }, 'logs'],
  [{ resource: 'api.example.org' }, 'logs'],
  [{ resource: 'ticket:784' }, 'mail'],
  [{ resource: 'ticket:*' }, 'mail'],
  [{ resource: 'ann@example.com' }, 'mail'],
  [{ resource: '*@example.com' }, 'mail'],
  [{ since: second(1) }, ''],
])('cards with %o are "%s"', async (filter, expected) => {
  const { admin } = await history();
  for (const limit of [1, 2, 100]) {
    const ids = async (order) =>
      (await all((after) => admin.cards({ ...filter, order, limit, after }))).map(({ id }) => id);
    expect([(await ids('oldest')).join(' '), (await ids('newest')).reverse().join(' ')]).toEqual([expected, expected]);
  }
});

test.each([
  [{ call: 'fetch' }, 3],
  [{ flagged: true }, 1],
  [{ type: 'card.granted' }, 3],
  [{ subject: 'mailer' }, 5],
  [{ resource: 'ticket:784' }, 4],
  [{ state: 'rejected' }, 2],
  [{ since: second(5) }, 4],
])('events with %o are %i, in pages of any size', async (filter, count) => {
  const { admin } = await history();
  const whole = (await admin.events(filter)).items;
  expect(whole).toHaveLength(count);
  for (const limit of [1, 2]) expect(await all((after) => admin.events({ ...filter, limit, after }))).toEqual(whole);
});

test('a misspelt reason or state is an error, not an empty list', async () => {
  const { admin } = memoryLedger();
  await expect(admin.calls({ reason: 'scope_mismatched' })).rejects.toThrow('scope_mismatch');
  await expect(admin.calls({ state: 'deny' })).rejects.toThrow('denied');
});
