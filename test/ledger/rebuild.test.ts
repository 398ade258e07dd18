import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { Draft } from '@permit/core';
import { rebuild } from '@permit/maintenance';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { copiesIn, projectionFiles, projectionOf, withFile } from '../support/damage.ts';
import { deployment } from '../support/deployment.ts';
import { logCard, logRead } from '../support/fixtures.ts';

/** A closed node whose card has spent its whole limit. */
async function spent(calls = 3) {
  const site = deployment();
  const a = await site.node();
  await a.admin.grant([logCard({ id: 'card', limit: { calls } })]);
  await Promise.all(Array.from({ length: calls }, (_, index) => a.admin.call(logRead({ id: `c${index}` }))));
  await a.admin.report('c0', { status: 'succeeded' });
  await a.ledger.close();
  return { ...site, folder: a.folder, path: projectionOf(a.folder) };
}

async function expectRightAnswers({ reason, admin }) {
  expect(await reason(logRead({ id: 'c1' }))).toBe('duplicate_call');
  expect(await reason(logRead())).toBe('limit_exceeded');
  expect((await admin.calls({ state: 'succeeded' })).items.map(({ id }) => id)).toEqual(['c0']);
}

test.each([
  `UPDATE parts SET data = CAST(replace(CAST(data AS TEXT), '"3"', '"0"') AS BLOB) WHERE name = 'meters'`,
  `DELETE FROM parts WHERE name = 'meters'`,
  `UPDATE parts SET name = 'other' WHERE name = 'meters'`,
  `UPDATE parts SET data = zeroblob(length(data)) WHERE name = 'filter 0'`,
  `DELETE FROM parts WHERE name = 'filter 0'`,
  `DELETE FROM keys WHERE key = 'calls c1'`,
  `UPDATE keys SET key = 'calls other' WHERE key = 'calls c1'`,
  `UPDATE keys SET value = 999 WHERE key = 'calls c1'`,
  'UPDATE keys SET segment = 8',
  'DELETE FROM keys',
  'DELETE FROM blocks',
  `UPDATE blocks SET data = 'x'`,
  `UPDATE heads SET json = replace(json, '"seq":5', '"seq":2')`,
  'UPDATE heads SET sum = 0',
  'DROP TABLE keys',
  'PRAGMA user_version = 99',
])('a projection is rebuilt unasked after: %s', async (statement) => {
  const { node, path } = await spent();
  withFile(path, (file) => file.exec(statement));
  const restarted = await node();
  await expectRightAnswers(restarted);
  expect(restarted.warnings).toEqual([expect.stringContaining('Rebuilding')]);
});

test('a row that is put back as it once was is not believed', async () => {
  const { node, path } = await spent();
  withFile(path, (file) =>
    file.exec('CREATE TABLE old_keys AS SELECT * FROM keys; CREATE TABLE old_blocks AS SELECT * FROM blocks'),
  );
  const a = await node();
  await a.admin.report('c1', { status: 'failed' });
  await a.ledger.close();
  withFile(path, (file) =>
    file.exec('REPLACE INTO keys SELECT * FROM old_keys; REPLACE INTO blocks SELECT * FROM old_blocks'),
  );
  expect((await (await node()).admin.getCall('c1')).state).toBe('failed');
});

test('damage to one tenant rebuilds no other', async () => {
  const { node, path } = await spent();
  const a = await node();
  await a.ledger.local('other').grant([logCard()]);
  await a.ledger.close();
  withFile(path, (file) => file.exec('DELETE FROM keys'));
  const restarted = await node();
  await expectRightAnswers(restarted);
  expect(await restarted.reason(logRead(), restarted.ledger.local('other'))).toBe('allowed');
  expect(restarted.warnings).toEqual([expect.stringContaining('tenant default')]);
});

test('while another program holds the lock on the projection, calls and lists are answered', async () => {
  const { node, path } = await spent();
  const holder = new Sqlite(path).exec('BEGIN IMMEDIATE');
  onTestFinished(() => void holder.close());
  const a = await node();
  await Promise.all(Array.from({ length: 400 }, (_, n) => a.admin.call(logRead({ id: `late-${n}` }))));
  await expectRightAnswers(a);
  expect((await a.admin.calls({ order: 'newest', limit: 1, after: 406 })).items).toMatchObject([{ id: 'late-399' }]);
});

test('damage to any page of a projection gives no wrong answer', async () => {
  const { node, folder, path } = await spent();
  const sound = readFileSync(path);
  for (let page = 0; page < sound.length; page += 4096) {
    for (const [start, length] of [
      [page, 4096],
      [page + 3, 2],
      [page + 4080, 8],
    ]) {
      for (const file of projectionFiles(folder)) rmSync(file);
      writeFileSync(path, Buffer.from(sound).fill(0x55, start, start + length));
      const restarted = await node();
      await expectRightAnswers(restarted);
      await restarted.ledger.close();
    }
  }
});

test('a rebuild names the rows that differed, and finds none in what a node wrote', async () => {
  const { node } = await spent();
  const { ledger, admin } = await node();
  expect(await rebuild(ledger.parts, 'default')).toMatchObject({ old: 'same', compared_at: 5, differences: 0 });
  // As a faulty release would have saved them, under the right checksums.
  await admin.whoami();
  const { projection } = ledger.tenant('default').replica;
  const wrong = new Draft(projection);
  wrong.set('meters', 'card', undefined);
  wrong.set('objects', 'planted', { url: 'https://example.com' });
  wrong.set('calls', 'c1', { ...wrong.get('calls', 'c1'), state: 'denied' });
  projection.advance(wrong.changes, projection.position);
  await admin.freeze();
  await ledger.tenant('default').replica.save();
  expect((await rebuild(ledger.parts, 'default')).differing).toEqual([
    { table: 'meters', key: 'card', old: 'missing' },
    { table: 'objects', key: 'planted', old: 'extra' },
    { table: 'calls', key: 'c1', old: 'different' },
  ]);
  await ledger.tenant('default').replica.save();
  expect((await admin.getCard('card')).used.calls).toBe(3);
});

test('a node keeps to its limit while its projection is rebuilt again and again', async () => {
  const { node } = deployment();
  const [a, operator] = [await node(), await node()];
  await a.admin.grant([logCard({ limit: { calls: 150 } })]);
  const reasons = [];
  for (let round = 0; round < 10; round++) {
    const rebuilding = rebuild(operator.ledger.parts, 'default');
    for (let call = 0; call < 20; call++) reasons.push(await a.reason(logRead()));
    expect(await rebuilding).toMatchObject({ differences: 0 });
    await a.ledger.tenant('default').replica.save();
  }
  expect(reasons).toEqual([...Array(150).fill('allowed'), ...Array(50).fill('limit_exceeded')]);
  expect(a.warnings).toEqual([]);
});

test('a rebuild that is interrupted leaves the old projection, and nothing else', async () => {
  const { node, path } = await spent();
  const { ledger } = await node();
  await expect(rebuild(ledger.parts, 'default', { signal: AbortSignal.abort() })).rejects.toThrow();
  expect(copiesIn(path)).toEqual(['default']);
});
