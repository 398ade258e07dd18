// Backups and moves of logs that have gaps: those that an archive left, and those that an intruder made.

import { statSync } from 'node:fs';
import { join } from 'node:path';
import { verifyLog } from '@permit/ledger';
import { backup, move as moveStore, restore } from '@permit/maintenance';
import { openStore } from '@permit/store';
import { describe, expect, test } from 'vitest';
import { expectTwoLeft, used } from '../support/archives.ts';
import { deleteEvents, withFile } from '../support/damage.ts';
import { NETWORKED } from '../support/engines.ts';
import { logRead } from '../support/fixtures.ts';

const addCalls = ({ admin }, count) =>
  Promise.all(Array.from({ length: count }, () => admin.call(logRead({ subject: 'nobody' }))));

const forgeRow = (data, seq) =>
  withFile(join(data, 'log.db'), (log) => log.exec(`INSERT INTO events VALUES ((1 << 40) + ${seq}, '{}', '{}')`));

describe.each(NETWORKED)('to $name', ({ absent, create }) => {
  test.skipIf(absent)('a trimmed log is moved with its summaries, and is archived further there', async () => {
    const { data, keyringPath, a, node, move } = await used();
    await addCalls(a, 2100);
    const { through } = await move();
    await a.ledger.close();
    const { url } = await create();
    const moved = await moveStore(url, { data, keyring: keyringPath, warn: () => {} });
    expect(moved.tenants).toMatchObject([{ seq: through + 1 }]);

    const fresh = await node('fresh', { store: await openStore({ url, folder: data }) });
    expect(await fresh.ledger.parts.store.read('default', 1, 9)).toHaveLength(2);
    await expectTwoLeft(fresh);
    expect(await move({}, undefined, fresh)).toMatchObject({ archived: 5 });
    expect(await verifyLog(fresh.admin)).toMatchObject({ verified: true });
  });

  test.skipIf(absent)('the backup of a log that was recovered past a gap is restored', async () => {
    const { data, a } = await used();
    await addCalls(a, 3);
    deleteEvents(data, 5, 5);
    forgeRow(data, 4500);
    await a.recover();
    const { tenants } = await backup(a.ledger.parts, join(data, 'backup'));
    expect(tenants).toMatchObject([{ damage: undefined }]);
    const options = { data: join(data, 'restored'), store: (await create()).url, by: 'local:ops', warn: () => {} };
    expect((await restore(join(data, 'backup'), options)).tenants).toMatchObject([{ seq: tenants[0].seq }]);
  });
});

test('a row with a huge number is left out of a backup, and no recovery is numbered after it', async () => {
  const { data, a } = await used();
  forgeRow(data, 2 ** 40 - 2);
  const { tenants } = await backup(a.ledger.parts, join(data, 'backup'));
  expect(tenants).toMatchObject([{ seq: 3, damage: expect.stringContaining('event 4') }]);
  await expect(a.recover()).rejects.toThrow(/Delete this tenant's rows after event 3/);
  deleteEvents(data, 4, 2 ** 40 - 1);
  await expect(a.recover()).rejects.toThrow(/is whole/);
  await expectTwoLeft(a);
});

test.each(['this release', 'release 0.2'])('a log.db of %s shrinks when it is archived', async (release) => {
  const { data, a, move } = await used();
  const file = join(data, 'log.db');
  const size = () => withFile(file, (log) => log.pragma('wal_checkpoint(TRUNCATE)')) && statSync(file).size;
  if (release !== 'this release') withFile(file, (log) => log.exec('PRAGMA auto_vacuum = NONE; VACUUM'));
  await addCalls(a, 1000);
  const before = size();
  await move();
  expect(size()).toBeLessThan(before / 10);
  await expectTwoLeft(a);
});
