import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { rebuild } from '@permit/ledger';
import { expect, test } from 'vitest';
import { projectionFiles, projectionOf, withFile } from '../support/damage.ts';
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
  `UPDATE rows SET json = replace(json, '"3"', '"0"') WHERE kind = 'meters'`,
  `DELETE FROM rows WHERE kind = 'meters'`,
  `UPDATE rows SET key = 'other' WHERE kind = 'meters'`,
  'DELETE FROM calls WHERE seq = 3',
  `UPDATE calls SET state = 'denied'`,
  'DELETE FROM call_ids',
  'DELETE FROM position',
  'UPDATE position SET seq = 2',
  'UPDATE position SET seq = 99',
  `UPDATE position SET seal = 'x'`,
  'DROP TABLE calls',
  'PRAGMA user_version = 99',
])('a projection is rebuilt unasked after: %s', async (statement) => {
  const { node, path } = await spent();
  withFile(path, (file) => file.exec(statement));
  const restarted = await node();
  await expectRightAnswers(restarted);
  expect(restarted.warnings).toEqual([expect.stringContaining('Rebuilding')]);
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

test('in a projection too large to check at the start, an altered row is found when it is read', async () => {
  const { node, path } = await spent(1200);
  withFile(path, (file) => file.exec(`UPDATE calls SET json = replace(json, '"started"', '"denied"')`));
  await expectRightAnswers(await node());
});

test('a rebuild names the rows that differed, and finds none in what a node wrote', async () => {
  const { node, folder } = await spent();
  const { ledger } = await node();
  expect(await rebuild(ledger.parts, 'default')).toMatchObject({ old: 'same', compared_at: 5, differences: 0 });
  withFile(projectionOf(folder), (file) =>
    file.exec(`DELETE FROM rows WHERE kind = 'meters'; UPDATE calls SET json = '{}' WHERE seq = 3;
      INSERT INTO rows (kind, key, json) VALUES ('cards', 'planted', '{}')`),
  );
  expect((await rebuild(ledger.parts, 'default')).differing).toEqual([
    { table: 'meters', key: 'card', old: 'missing' },
    { table: 'cards', key: 'planted', old: 'extra' },
    { table: 'calls', key: 'c1', old: 'different' },
  ]);
  expect(projectionFiles(folder)).toHaveLength(1);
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
    await a.ledger.tenant('default').tend();
  }
  expect(reasons).toEqual([...Array(150).fill('allowed'), ...Array(50).fill('limit_exceeded')]);
  expect(a.warnings).toEqual([]);
});

test('a rebuild that is interrupted leaves the old projection, and nothing else', async () => {
  const { node, folder, path } = await spent();
  const { ledger } = await node();
  await expect(rebuild(ledger.parts, 'default', { signal: AbortSignal.abort() })).rejects.toThrow();
  expect(projectionFiles(folder)).toEqual([path]);
});
