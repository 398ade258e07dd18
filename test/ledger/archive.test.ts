import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { readExport, verify } from '@permit/audit';
import { summaryVault } from '@permit/engine';
import { exportLog, readHistory, replayWith, verifyLog } from '@permit/ledger';
import { backup, rebuild, restore } from '@permit/maintenance';
import { describe, expect, test } from 'vitest';
import { expectTwoLeft, filesIn, LATER_MS, replayed, used } from '../support/archives.ts';
import { deleteEvents, editEvent, forgeGrant } from '../support/damage.ts';
import { NETWORKED, SQLITE } from '../support/engines.ts';
import { logCard, logRead } from '../support/fixtures.ts';
import { allEvents } from '../support/memory-ledger.ts';
import { expectRestricted, restrict } from '../support/restrictions.ts';

async function* bytesOf(session, change = (text) => text) {
  for await (const text of exportLog(session)) yield Buffer.from(change(text));
}

describe.each([SQLITE, ...NETWORKED])('in $name', ({ absent, create }) => {
  test.skipIf(absent)('an archive brings no budget, id or right back, on any node, nor in a backup', async () => {
    const { data, a, node, move, archived } = await used((await create()).url);
    const behind = await node('behind');
    await behind.admin.whoami();
    await restrict(a.admin);
    await a.admin.revokeCard('before');
    const { through } = await move();
    await a.admin.grant([logCard({ id: 'revoked', subject: 'former' })]);
    await a.admin.revokeCard('revoked');
    expect(await move()).toMatchObject({ archived: 3, through: through + 3 });

    expect(await a.ledger.parts.store.read('default', 1, 9)).toHaveLength(2);
    expect(await allEvents(a.admin)).toMatchObject([{ type: 'ledger.archived', through: through + 3 }]);
    expect(await verify(archived())).toMatchObject({ verified: true, events: through + 3 });
    expect(await replayed(archived())).toEqual({ calls: 5, differences: 0 });

    await expectTwoLeft(behind);
    const fresh = await node('fresh');
    await expectRestricted(fresh.admin);
    expect(await fresh.reason(logRead({ subject: 'former' }))).toBe('card_revoked');
    expect(await fresh.admin.story('once')).toMatchObject({ state: 'succeeded', events: [{ repeat: true }] });
    expect(await rebuild(a.ledger.parts, 'default')).toMatchObject({ differences: 0 });
    expect(await replayed(readHistory(a.admin))).toMatchObject({ differences: 0 });
    expect([a.warnings, behind.warnings, fresh.warnings]).toEqual([[], [], []]);

    const [saved, other] = [join(data, 'backup'), { data: join(data, 'restored'), store: (await create()).url }];
    const { seq } = await a.admin.checkpoint();
    expect((await backup(a.ledger.parts, saved)).tenants).toMatchObject([{ seq, damage: undefined }]);
    const restored = await restore(saved, { ...other, by: 'local:ops', warn: () => {} });
    expect(restored.tenants).toMatchObject([{ seq, recovery: { after: seq } }]);
  });
});

test('only the events from before the time are moved, and a second run has nothing to do', async () => {
  const { a, move } = await used();
  expect(await move({ before_ms: 0 })).toMatchObject({ archived: 0 });
  await new Promise((resolve) => setTimeout(resolve, 3));
  const before_ms = Date.now();
  await a.admin.call(logRead());
  expect(await move({ before_ms })).toMatchObject({ archived: 3 });
  expect(await move({ before_ms })).toMatchObject({ archived: 0, through: 3 });
  expect((await allEvents(a.admin)).map(({ type }) => type)).toEqual(['call.decided', 'ledger.archived']);
});

test('the export of a trimmed log verifies and replays by itself, and its state cannot be changed', async () => {
  const { a, move } = await used();
  const early = await a.admin.checkpoint();
  await a.admin.grant([logCard({ subject: 'other' })]);
  await move();
  await expectTwoLeft(a);
  const { lookup } = a.ledger.parts.keyring;
  expect(await verify(readExport(bytesOf(a.admin), lookup))).toEqual(await verifyLog(a.admin));
  expect(await replayed(readExport(bytesOf(a.admin), lookup))).toEqual({ calls: 4, differences: 0 });
  const forged = bytesOf(a.admin, (text) => text.replace(/(?<="rows".*)telling/, 'nothing'));
  expect(await verify(readExport(forged, lookup))).toMatchObject({ verified: false, first_bad: 1 });
  expect((await verify(readHistory(a.admin), [early])).message).toContain('cannot be checked');

  const documents = [logCard({ id: 'three', limit: { calls: 9 } })];
  expect(await replayWith(readHistory(a.admin), { documents }, () => {})).toMatchObject({ differences: 1 });
});

test.each(['put', 'append', 'trim'])('a run that fails at its %s loses nothing, and the next goes on', async (step) => {
  const { a, node, move, archived } = await used();
  const { store } = a.ledger.parts;
  const [owner, name] = {
    put: [store.vault, 'put'],
    append: [a.ledger.tenant('default'), 'transact'],
    trim: [store, 'trim'],
  }[step];
  const genuine = owner[name].bind(owner);
  let calls = 0;
  owner[name] = (...args) =>
    step === 'append' && calls++ < 3 ? genuine(...args) : Promise.reject(new Error('killed'));
  await expect(move()).rejects.toThrow('killed');
  owner[name] = genuine;
  expect(await verifyLog((await node('b')).admin)).toMatchObject({ verified: true });
  expect(await move({ before_ms: undefined })).toMatchObject({ archived: 3 });
  expect(await verify(archived())).toMatchObject({ verified: true, events: 3 });
  await expectTwoLeft(await node('fresh'));
});

test.each([
  [
    'changed',
    (file) => writeFileSync(file, gzipSync(gunzipSync(readFileSync(file)).toString().replace('telling', 'nothing'))),
  ],
  ['cut short', (file) => writeFileSync(file, readFileSync(file).subarray(0, 200))],
  ['deleted', (file) => rmSync(file)],
])('a segment that was %s fails verify', async (_, harm) => {
  const { a, path, move, archived } = await used();
  await move();
  await move();
  harm(filesIn(path)[0]);
  expect(await verify(archived())).toMatchObject({ verified: false, first_bad: expect.any(Number) });
  expect(await verifyLog(a.admin)).toMatchObject({ verified: true });
});

test('nothing is trimmed for a segment that does not verify, or is of another log', async () => {
  const [{ a, path, move }, other] = [await used(), await used()];
  a.ledger.parts.store.trim = () => Promise.reject(new Error('killed'));
  await expect(move()).rejects.toThrow('killed');
  await expect(other.move({}, path)).rejects.toThrow(/not among the trusted keys/);
  writeFileSync(filesIn(path)[0], 'broken');
  await expect(move()).rejects.toThrow(/is damaged/);
  expect(await allEvents(other.a.admin)).toHaveLength(3);
});

test('a new folder begins with the state, and an old one that has missed events is refused', async () => {
  const { data, a, move, archived } = await used();
  await move();
  await expectTwoLeft(a);
  const second = join(data, 'second');
  await move({}, second);
  expect(await replayed(archived(second))).toEqual({ calls: 4, differences: 0 });
  await expect(move()).rejects.toThrow(/archived elsewhere/);
});

test.each([
  [
    'forged',
    '000000000003',
    ({ vault }, entry) =>
      vault.put(summaryVault('default'), [{ ...entry, data: Buffer.from(entry.data).fill(1, 0, 1).fill(2, 1, 2) }]),
  ],
  ['lost, the newest', '000000000006', ({ vault }, { id }) => vault.erase(summaryVault('default'), [id])],
])('a summary that was %s stops a new node, until it is given the archive', async (_, id, harm) => {
  const { a, node, move } = await used();
  await move({ drop_before_ms: LATER_MS });
  await move();
  const { store } = a.ledger.parts;
  await harm(store, (await store.vault.get(summaryVault('default'), [id]))[0]);
  const fresh = await node('fresh');
  await expect(fresh.admin.call(logRead())).rejects.toThrow(/run permit archive/);
  await expect(fresh.recover()).rejects.toThrow(/--without-archive/);
  expect(await move({ before_ms: undefined })).toMatchObject({ repaired: true });
  await expectTwoLeft(await node('fresh'));
});

test('a log that is cut beyond its archive is damaged, and is recovered from its summaries on', async () => {
  const { data, a, node, move } = await used();
  await move();
  await a.admin.call(logRead());
  deleteEvents(data, 1, 4);
  const fresh = await node('fresh');
  expect(await verifyLog(fresh.admin)).toMatchObject({ verified: false, first_bad: 4 });
  expect(await fresh.recover()).toMatchObject({ after: 3, revoked_cards: 1 });
  expect(await verifyLog(fresh.admin)).toMatchObject({ verified: true });
});

test('a log that is cut back to its last summary is damaged, on a new node too', async () => {
  const { data, node, move } = await used();
  await move();
  deleteEvents(data, 4);
  const fresh = await node('fresh');
  expect(await fresh.reason(logRead())).toBe('ledger_damaged');
  expect(await fresh.recover()).toMatchObject({ after: 3, revoked_cards: 1 });
});

test('a run that was killed is not finished once a recovery has set its events aside', async () => {
  const { data, a, node, move } = await used();
  const { store } = a.ledger.parts;
  const trim = store.trim.bind(store);
  store.trim = () => Promise.reject(new Error('killed'));
  await expect(move()).rejects.toThrow('killed');
  store.trim = trim;
  editEvent(data, 2, 'telling', 'nothing');
  await a.recover();
  await expect(move()).rejects.toThrow(/Use a new folder/);
  await move({}, join(data, 'second'));
  expect(await (await node('fresh')).reason(logRead())).toBe('card_revoked');
});

test('with both the summaries and the archive lost, a recovery goes on when told to, and so does archiving', async () => {
  const { data, a, node, move } = await used();
  await move();
  await move();
  await a.ledger.parts.store.vault.erase(summaryVault('default'), ['000000000003']);
  expect(await a.recover({ withoutArchive: true })).toMatchObject({ after: 0 });
  await move({}, join(data, 'second'));
  const fresh = await node('fresh');
  expect(await verifyLog(fresh.admin)).toMatchObject({ verified: true });
  expect(await fresh.reason(logRead())).toBe('no_card');
});

test('a change to the one archived event that the store keeps does no harm', async () => {
  const { data, node, move } = await used();
  await move();
  editEvent(data, 3, 'succeeded', 'failed');
  await expectTwoLeft(await node('fresh'));
});

test('what a recovery set aside is archived too', async () => {
  const { data, a, node, path, move, archived } = await used();
  forgeGrant(data);
  await a.recover();
  await move();
  expect(await verify(archived())).toMatchObject({ verified: true, recoveries: [{ after: 3 }] });
  const setAside = filesIn(path).find((file) => file.includes('set-aside'));
  expect(gunzipSync(readFileSync(setAside)).toString()).toContain('intruder');
  expect(await (await node('fresh')).reason(logRead())).toBe('card_revoked');
});
