import { canonical, hashEvent, readExport, signCheckpoint, verify } from '@permit/audit';
import { sealOf } from '@permit/engine';
import { verifyLog } from '@permit/ledger';
import { rebuild } from '@permit/maintenance';
import { expect, test } from 'vitest';
import { deployment } from '../support/deployment.ts';
import { logCard, logRead } from '../support/fixtures.ts';

const genuine = (link, keyring) => sealOf('default', link, keyring, 'batch');
const ofNewKind = (_, keyring) => JSON.stringify({ v: 3, key: 'new', voucher: keyring.voucherFor('new'), proof: 'x' });

/** A log of one grant, and after it an event that has these changes and this seal. */
async function continued(changes, seal) {
  const { node } = deployment();
  const a = await node();
  await a.admin.grant([logCard()]);
  const { store, keyring } = a.ledger.parts;
  const [first] = await store.read('default', 1, 1);
  const { card: _, ...stamp } = JSON.parse(first.text);
  const text = canonical({ ...stamp, type: 'ledger.unfrozen', seq: 2, prev: hashEvent(first.text), ...changes });
  const link = { seq: 2, hash: hashEvent(text) };
  await store.append('default', first, { texts: [text], seal: seal(link, keyring) });
  const closing = canonical(signCheckpoint({ tenant: 'default', ...link }, keyring.signer));
  return { a, keyring, exported: [Buffer.from([first.text, text, closing].join('\n'))] };
}

test.each([
  ['a later format', { v: 2 }, genuine],
  ['later rules', { rules: 99 }, genuine],
  ['an unknown type', { type: 'card.melted' }, genuine],
  ['a later kind of seal', {}, ofNewKind],
])('an event with %s asks for an upgrade, and is never taken for damage', async (_, changes, seal) => {
  const { a } = await continued(changes, seal);
  await expect(a.admin.call(logRead())).rejects.toMatchObject({
    code: 'unavailable',
    message: expect.stringContaining('Upgrade'),
  });
  for (const work of [() => verifyLog(a.admin), () => rebuild(a.ledger.parts, 'default'), a.recover]) {
    await expect(work()).rejects.toThrow(/Event 2 .*Upgrade/);
  }
  expect(await a.ledger.parts.store.heads()).toEqual(new Map([['default', 2]]));
  expect(a.ledger.tallyOf('default').stopped).toBe(false);
});

test('so does an export that has one', async () => {
  const { exported, keyring } = await continued({ v: 2 }, genuine);
  await expect(verify(readExport(exported, keyring.lookup))).rejects.toThrow(/Event 2 .*Upgrade/);
});

test('a forger cannot keep a log from being recovered by claiming a newer release', async () => {
  const { a } = await continued({ v: 2 }, (link, keyring) =>
    JSON.stringify({ ...JSON.parse(genuine(link, keyring)), v: 3 }),
  );
  expect(await a.reason(logRead())).toBe('ledger_damaged');
  expect(await a.recover()).toMatchObject({ after: 1 });
});

test('nor stop one by adding a signature to a genuine seal', async () => {
  const { a } = await continued({}, (link, keyring) =>
    JSON.stringify({ ...JSON.parse(genuine(link, keyring)), signature: '' }),
  );
  expect(await a.reason(logRead())).toBe('allowed');
});
