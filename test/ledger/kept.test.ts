import { verifyLog } from '@permit/ledger';
import { rebuild } from '@permit/maintenance';
import { expect, test } from 'vitest';
import { deleteEvents, editEvent } from '../support/damage.ts';
import { deployment } from '../support/deployment.ts';
import { logRead } from '../support/fixtures.ts';
import { expectRestricted, restrict } from '../support/restrictions.ts';

const changeByte = (data) => editEvent(data, 1, 'app.json', 'apq.json');

test.each([
  ['a changed byte, from the seals after it', changeByte, 'fresh'],
  ['a changed byte, from the projection', changeByte, 'a'],
  ['a rollback, from the projection', (data) => deleteEvents(data, 2), 'a'],
])('every restriction and hold is kept after %s', async (_, harm, name) => {
  const { data, node } = deployment();
  const a = await node();
  await a.admin.call(logRead());
  await restrict(a.admin);
  const { key } = await a.admin.createKey({ name: 'worker', kind: 'executor' });
  await a.admin.createKey({ name: 'leaked', kind: 'executor' });
  await a.admin.revokeKey('leaked');
  await a.ledger.close();
  harm(data);

  const recovered = await (await node(name)).recover({ keepKeys: true });
  expect(recovered.kept_rows).toBeGreaterThan(8);
  const b = await node('b');
  expect((await b.admin.cards({ state: 'live' })).items).toMatchObject([{ id: 'never' }]);
  await expectRestricted(b.admin);
  expect(await b.reason(logRead(), b.ledger.as(b.ledger.credentialOf(key)))).toBe('no_card');
  expect((await b.admin.keys()).items.find(({ name }) => name === 'leaked').state).toBe('revoked');
  expect(await b.admin.story('silent')).toMatchObject({ state: 'failed' });
  expect(await verifyLog(b.admin)).toMatchObject({ verified: true });
  expect(await rebuild(b.ledger.parts, 'default')).toMatchObject({ differences: 0 });
});

test('an event that no seal leads to is not kept', async () => {
  const { data, node } = deployment();
  const a = await node();
  await a.admin.call(logRead());
  await a.admin.createKey({ name: 'worker', kind: 'executor' });
  await a.admin.call(logRead());
  editEvent(data, 2, 'executor', 'admin');
  const fresh = await node('fresh');
  expect(await fresh.recover({ keepKeys: true })).toMatchObject({ kept_rows: 0 });
  expect((await fresh.admin.keys()).items).toEqual([]);
});
