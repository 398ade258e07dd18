import { join } from 'node:path';
import { writeSnapshot } from '@permit/engine';
import { archive, checkSnapshot } from '@permit/maintenance';
import { openStore } from '@permit/store';
import { describe, expect, test } from 'vitest';
import { deleteEvents, editEvent, projectionOf, withFile } from '../support/damage.ts';
import { deployment } from '../support/deployment.ts';
import { NETWORKED, SQLITE } from '../support/engines.ts';
import { logCard, logRead } from '../support/fixtures.ts';
import { expectRestricted, restrict } from '../support/restrictions.ts';

const VAULT = '_snapshot.default';
const snapshots = { idle_events: 2, busy_events: Infinity };

async function snapshot({ ledger }) {
  const { replica } = ledger.tenant('default');
  await replica.save();
  return writeSnapshot(ledger.parts, 'default', replica.projection.file);
}

async function used(url?: string) {
  const site = deployment(url);
  const a = await site.node();
  await a.admin.grant([logCard({ id: 'card' })]);
  await a.admin.call(logRead({ id: 'old', resource: '/elsewhere' }));
  await a.admin.call(logRead());

  /** A new node that cannot read the start of the log until `letFold` is called. */
  async function heldNode() {
    const store = await openStore({ url, folder: site.data });
    const read = store.read.bind(store);
    let letFold = () => {};
    const allowed = new Promise((resolve) => (letFold = resolve));
    store.read = async (tenant, from, limit) => {
      if (from === 1 && limit > 1) await allowed;
      return read(tenant, from, limit);
    };
    return { ...(await site.node('fresh', { store, snapshots })), letFold };
  }
  return { ...site, a, heldNode };
}

describe.each([SQLITE, ...NETWORKED])('in $name', ({ absent, create }) => {
  test.skipIf(absent)('a new node decides from the snapshot before it has read the start of the log', async () => {
    const { a, heldNode } = await used((await create()).url);
    await restrict(a.admin);
    await snapshot(a);
    await a.admin.revokeCard('before');
    const fresh = await heldNode();
    await expectRestricted(fresh.admin).finally(fresh.letFold);
    expect((await fresh.admin.calls({ subject: 'reader' })).items).toHaveLength(2);
    expect(fresh.warnings).toEqual([]);
  });
});

test('an old id waits for the fold, and holds up no revoke', async () => {
  const { a, heldNode } = await used();
  await Promise.all(Array.from({ length: 2100 }, () => a.admin.call(logRead({ subject: 'nobody' }))));
  await a.admin.report((await a.admin.calls({ state: 'started' })).items[0].id, { status: 'succeeded' });
  await snapshot(a);
  const fresh = await heldNode();
  let reused = 'waiting';
  const answered = fresh.reason(logRead({ id: 'old' })).then((reason) => (reused = reason));
  await fresh.admin.revokeCard('card');
  expect([await fresh.reason(logRead()), reused]).toEqual(['card_revoked', 'waiting']);
  fresh.letFold();
  expect(await answered).toBe('id_reused');
});

const flip =
  (id, at) =>
  async ({ ledger }) => {
    const { vault } = ledger.parts.store;
    const [entry] = await vault.get(VAULT, [id]);
    entry.data[at] ^= 1;
    await vault.put(VAULT, [entry]);
  };

test.each([
  ['whose MAC is wrong', flip('snapshot', 0)],
  ['whose position was changed', flip('snapshot', 50)],
  ['whose hashes were changed', flip('hashes 0', 3)],
  ['that has lost a part', ({ ledger }) => ledger.parts.store.vault.erase(VAULT, ['hashes 0'])],
  ['of an event that the log has lost', (_, data) => deleteEvents(data, 3)],
])('a snapshot %s is passed over, and the next one is whole', async (_, harm) => {
  const { data, a, node } = await used();
  await snapshot(a);
  await harm(a, data);
  const isPartial = async (name) => {
    const fresh = await node(name, { snapshots });
    return [
      fresh,
      await fresh.ledger.tenant('default').transact(() => fresh.ledger.peek('default').replica.projection.isPartial),
    ];
  };
  const [b, wasUsed] = await isPartial('b');
  expect([wasUsed, await b.reason(logRead({ id: 'old' }))]).toEqual([false, 'id_reused']);
  await snapshot(b);
  expect((await isPartial('c'))[1]).toBe(true);
});

test('a projection that has lost a key gives no snapshot', async () => {
  const { a } = await used();
  await a.ledger.tenant('default').replica.save();
  withFile(projectionOf(a.folder), (file) => file.exec("DELETE FROM keys WHERE key = 'calls old'"));
  await expect(snapshot(a)).rejects.toThrow(/missing/);
});

test('damage behind the snapshot stops the node once its fold gets there', async () => {
  const { data, a, node } = await used();
  await snapshot(a);
  editEvent(data, 2, 'elsewhere', 'otherwise');
  const fresh = await node('fresh', { snapshots });
  await expect(fresh.admin.calls({})).rejects.toThrow(/event 2 was altered/);
  expect(await fresh.reason(logRead())).toBe('ledger_damaged');
});

test('a snapshot does not hide from a machine that the events it saw were rolled back', async () => {
  const { data, a, node } = await used();
  await a.admin.revokeCard('card');
  await a.ledger.close();
  deleteEvents(data, 4);
  const unaware = await node('b');
  for (let calls = 0; calls < 5; calls++) await unaware.admin.call(logRead());
  await snapshot(unaware);
  expect(await (await node('a', { snapshots })).reason(logRead())).toBe('ledger_damaged');
});

test('a snapshot of what a recovery has set aside is not used', async () => {
  const { data, a, node } = await used();
  await snapshot(a);
  editEvent(data, 2, 'elsewhere', 'otherwise');
  await a.recover();
  expect(await (await node('fresh', { snapshots })).reason(logRead())).toBe('card_revoked');
});

test('a snapshot agrees with a fold, also once the log has gone on', async () => {
  const { a } = await used();
  expect(await checkSnapshot(a.ledger.parts, 'default')).toBe('none');
  await restrict(a.admin);
  await snapshot(a);
  await a.admin.revokeCard('card');
  expect(await checkSnapshot(a.ledger.parts, 'default')).toBe('same');
});

test.each([
  ['a budget', 'meters', 'card', () => ({ calls: { used: '0' } })],
  ['a call', 'calls', 'old', (row) => ({ ...row, state: 'failed' })],
  ['an id', 'calls', 'old', () => null],
])('a snapshot from a node that had %s wrong differs from a fold, and is removed', async (_, table, key, change) => {
  const { a } = await used();
  const { projection } = a.ledger.tenant('default').replica;
  projection.advance(new Map([[table, new Map([[key, change(projection.get(table, key))]])]]), projection.position);
  await snapshot(a);
  expect(await checkSnapshot(a.ledger.parts, 'default')).toBe('wrong');
  expect(await checkSnapshot(a.ledger.parts, 'default')).toBe('none');
});

test('an archive and a drop each leave a snapshot that a new node can use', async () => {
  const { data, node } = await used();
  const { ledger } = await node('a', { snapshots });
  for (const options of [{ before_ms: Date.now() + 9000 }, { drop_before_ms: Date.now() + 9000 }]) {
    await archive(ledger, 'default', join(data, 'archive'), { by: 'local:ops', ...options });
    expect(await checkSnapshot(ledger.parts, 'default')).toBe('same');
  }
});
