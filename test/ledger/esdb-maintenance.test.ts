// Against the stand-in for EventStoreDB. No real server has run these.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Ledger, verifyLog } from '@permit/ledger';
import { backup, move, restore } from '@permit/maintenance';
import { expect, onTestFinished, test } from 'vitest';
import { forgedAfter } from '../support/damage.ts';
import { deployment } from '../support/deployment.ts';
import { onEsdbStream } from '../support/engines.ts';
import { esdbStandIn } from '../support/esdb.ts';
import { logCard, logRead, payCard, payment, payTool } from '../support/fixtures.ts';

const STREAM = 'permit-default';
const quiet = { by: 'local:ops', warn: () => {} };

function temporary() {
  const folder = mkdtempSync(join(tmpdir(), 'permit-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

async function open(data, store) {
  const ledger = await Ledger.open({ data, store });
  onTestFinished(() => ledger.close());
  return ledger;
}

/** Events 1 and 2 are a tool and its card, 3 is another card, 4 to 6 are calls, and 7 waits with its payload. */
async function fill(admin) {
  await admin.apply([{ tools: [payTool()] }]);
  await admin.grant([payCard({ requires_human_for: ['pay'] })]);
  await admin.grant([logCard({ id: 'first' })]);
  for (const id of ['c4', 'c5', 'c6']) await admin.call(logRead({ id }));
  await admin.call(payment({ body: 'For ann@example.com' }, { id: 'waiting' }));
}

async function used() {
  const server = await esdbStandIn();
  const { node } = deployment(server.url);
  const a = await node();
  await fill(a.admin);
  return { server, node, a, events: server.streams.get(STREAM) };
}

function forge({ events }) {
  const data = Buffer.from(forgedAfter(events.map((event) => Buffer.from(event.data).toString())));
  events.push({ ...events.at(-1), id: crypto.randomUUID(), revision: events.length, data });
}

const truncate = ({ server }) =>
  onEsdbStream(server.url, (client, stream, options) =>
    client.setStreamMetadata(stream, { truncateBefore: 2 }, options),
  )('default');

test.each([
  ['a forged event', forge, 8, 'card_revoked'],
  ['a restored stream', ({ events }) => events.splice(4), 5, 'card_revoked'],
  ['a truncated stream', truncate, 1, 'no_card'],
])('%s is found and recovered from, and the log can be backed up', async (_, harm, first_bad, afterwards) => {
  const site = await used();
  const { a, node } = site;
  await harm(site);
  expect(await verifyLog(a.admin)).toMatchObject({ verified: false, first_bad });
  expect(await a.reason(logRead())).toBe('ledger_damaged');

  await a.recover();
  const fresh = await node('fresh');
  expect(await fresh.reason(logRead())).toBe(afterwards);
  await fresh.admin.grant([logCard({ id: 'second' })]);
  expect([await a.reason(logRead({ id: 'c6' })), await a.reason(logRead())]).toEqual(['duplicate_call', 'allowed']);
  const { hash } = await verifyLog(a.admin);
  expect((await backup(a.ledger.parts, join(temporary(), 'backup'))).tenants).toMatchObject([
    { hash, damage: undefined },
  ]);
});

test('a node decides nothing from its old state on a restored stream that has grown to the same length', async () => {
  const { a, node, events } = await used();
  events.splice(6);
  const unaware = await node('b');
  await unaware.admin.revokeCard('first');
  expect(await a.reason(logRead())).toBe('ledger_damaged');
  // All that it has appended is its stop notice.
  expect(await verifyLog(unaware.admin)).toMatchObject({
    events: 7,
    first_bad: 8,
    message: expect.stringContaining('restored or cut'),
  });
  expect(await a.ledger.parts.store.heads()).toEqual(new Map([['default', 8]]));
});

test('a move that failed before its first event landed goes on, and keeps every hash and the vault', async () => {
  const [server, data] = [await esdbStandIn(), temporary()];
  const before = await open(data);
  await fill(before.local());
  const { hash } = await before.local().checkpoint();
  await before.close();
  server.beforeAppend = () => {
    if (server.streams.has('permit.tenants')) throw new Error('the disk is full');
  };
  await expect(move(server.url, { data, ...quiet })).rejects.toThrow('the disk is full');
  server.beforeAppend = undefined;

  expect(await move(server.url, { data, ...quiet })).toMatchObject({ tenants: [{ hash }], vault_entries: 1 });
  const admin = (await open(data, server.url)).local();
  expect((await admin.getCall('waiting')).payload.args.body).toBe('For ann@example.com');
  expect((await admin.call(logRead())).reason).toBe('allowed');
});

test('a backup restores into an empty store, where the tenant is recovered, and into no other', async () => {
  const { a, server } = await used();
  const saved = join(temporary(), 'backup');
  await backup(a.ledger.parts, saved);
  await a.admin.call(logRead());
  await expect(restore(saved, { data: temporary(), store: server.url, ...quiet })).rejects.toThrow('another history');

  const [data, store] = [temporary(), `${server.url}&prefix=restored`];
  expect(await restore(saved, { data, store, ...quiet })).toMatchObject({
    tenants: [{ seq: 7, recovery: { revoked_cards: 2, expired_reviews: 1 } }],
  });
  const admin = (await open(data, store)).local();
  expect((await admin.getCall('waiting')).payload.args.body).toBe('For ann@example.com');
  expect(await verifyLog(admin)).toMatchObject({
    verified: true,
    message: expect.stringContaining('a gap: events after 7 may have been lost.'),
  });
});

test('a backup names a tenant whose stream was deleted, and restores the others', async () => {
  const { a, server } = await used();
  await a.ledger.local('other').grant([logCard()]);
  await onEsdbStream(server.url, (client, stream) => client.deleteStream(stream))('other');
  const saved = join(temporary(), 'backup');
  expect((await backup(a.ledger.parts, saved)).tenants).toMatchObject([
    { tenant: 'default', damage: undefined },
    { tenant: 'other', seq: 0, damage: 'event 1 is missing' },
  ]);
  expect((await restore(saved, { data: temporary(), ...quiet })).tenants).toMatchObject([{ tenant: 'default' }]);
});

test.each([{ call: 'waiting' }, { resource: 'account:A1' }, { address: 'ann@example.com' }])(
  'erasing %o holds on every node, and leaves no entry after a scavenge',
  async (request) => {
    const { a, node, server } = await used();
    expect(await (await node('b')).admin.erase(request)).toMatchObject({ erased: 1 });
    expect((await a.admin.getCall('waiting')).payload).toBeUndefined();
    server.scavenge();
    expect([...server.streams.values()].flat().filter((event) => event?.type === 'permit.vault.entry')).toEqual([]);
    expect(await verifyLog(a.admin)).toMatchObject({ verified: true });
  },
);
