import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openStore } from '@permit/store';
import { expect, onTestFinished, test } from 'vitest';
import { tool } from '../../../../test/support/fixtures.ts';
import { memoryLedger } from '../../../../test/support/memory-ledger.ts';
import { differencesIn } from '../../../../test/support/replay-log.ts';
import { addressFinder } from '../erasure/address.ts';
import { keepRetention, sweepVault } from '../erasure/retention.ts';

async function desk(parts) {
  const world = memoryLedger(parts);
  await world.define(tool('mail', 'send', { ticket: 'id:ticket', to: 'email' }));
  const scope = { resources: ['ticket:*'], emails: ['*@example.com'] };
  await world.grant({
    subject: 's',
    tools: ['mail'],
    operations: ['send'],
    scope,
    limit: { calls: 9 },
    ttl: '99d',
    requires_human_for: ['send'],
  });
  const mail = (id, ticket, to, body = id) =>
    world.admin.call({ id, subject: 's', tool: 'mail', args: { ticket, to: `${to}@example.com`, body } });
  const shown = async (id) => JSON.stringify(await world.admin.getCall(id));
  return { ...world, mail, shown };
}

function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'permit-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

test('an address goes from targets, and from each payload and note that holds it', async () => {
  const { admin, ledger, mail, shown, events } = await desk();
  await mail('to-ann', 1, 'ann');
  await mail('about-ann', 2, 'bob', 'Write to:\nANN@example.com.');
  await mail('to-joann', 3, 'joann');
  await admin.reject('to-joann', { note: 'Meant ann@example.com' });
  const before = await events();

  const erasure = await admin.erase({ address: 'Ann <Ann@Example.com>' });
  expect(erasure).toMatchObject({ erased: 4, calls: 1, seq: before.length + 1 });
  expect(erasure.remains.join()).toMatch(/domain and a keyed digest/);
  for (const id of ['to-ann', 'about-ann', 'to-joann']) expect(await shown(id)).not.toMatch(/(?<!jo)ann@/i);
  expect(await admin.getCall('to-joann')).toMatchObject({ payload: { args: { to: 'joann@example.com' } } });

  const [event] = (await events()).slice(before.length);
  expect(event).toMatchObject({ type: 'vault.erased', kind: 'address' });
  expect(JSON.stringify(event)).not.toMatch(/ann@|example/i);
  expect(JSON.stringify(before)).not.toContain(event.target);
  expect(await differencesIn(ledger.parts)).toEqual([]);
});

test('an address is found however a text spells it, and a longer one is not', () => {
  const holds = addressFinder('ann@xn--bcher-kva.example');
  const spellings = [
    '"ann@bücher.example"',
    'x?to%3Dann%40xn--bcher-kva.example&y',
    '请联系ann@BÜCHER.example。',
    'a\\tann@bücher.example',
  ];
  expect(spellings.filter(holds)).toEqual(spellings);
  expect(['jo.ann@bücher.example', 'ann@bücher.example.org', 'ann@bücher.examples'].filter(holds)).toEqual([]);
});

test('the answer says so where an address is in the log itself', async () => {
  const { admin } = await desk();
  await admin.call({ subject: 'ann@example.com', tool: 'mail', args: {} });
  expect((await admin.erase({ address: 'ann@example.com' })).remains.join()).toMatch(/address itself.*as in 1 call/);
});

test.each([{ call: 'one' }, { resource: 'ticket:1' }])(
  'erasing %o takes its text in every attempt, and no other',
  async (request) => {
    const { admin, mail, shown, ledger } = await desk();
    await mail('one', 1, 'ann', 'secret');
    await mail('one', 1, 'eve', 'stretched');
    await admin.reject('one', { note: 'secret' });
    await mail('two', 2, 'bob');
    expect(await admin.erase(request)).toMatchObject({ erased: 4, calls: 1 });
    expect(await shown('one')).not.toMatch(/secret|ann@/);
    expect(await ledger.parts.store.vault.list('default', '', 9)).toHaveLength(2);
    expect((await admin.erase(request)).erased).toBe(0);
  },
);

test('only an admin erases or sets retention, and a slip erases and records nothing', async () => {
  const { admin, key, events } = await desk();
  const auditor = await key('audit', 'auditor');
  const { length } = await events();
  await expect(auditor.erase({ resource: 'ticket:1' })).rejects.toMatchObject({ status: 403 });
  await expect(auditor.setRetention({ period: '1d' })).rejects.toMatchObject({ status: 403 });
  for (const slip of [{}, { address: 'ann' }, { resource: '/**' }, { call: 'a', resource: 'ticket:1' }])
    await expect(admin.erase(slip)).rejects.toMatchObject({ status: 400 });
  await expect(admin.erase({ call: 'none' })).rejects.toMatchObject({ status: 404 });
  for (const period of ['0s', '30', 'forever'])
    await expect(admin.setRetention({ period })).rejects.toMatchObject({ status: 400 });
  expect(await events()).toHaveLength(length);
});

test("no byte of an erased entry stays in SQLite's files", async () => {
  const folder = temporaryFolder();
  const store = await openStore({ folder });
  const { admin, mail } = await desk({ store });
  // Many sizes, written and erased in rounds, so that pages split, merge and overflow.
  const erased = [];
  for (let round = 0; round < 6; round++) {
    const numbers = Array.from({ length: 150 }, (_, n) => round * 150 + n);
    await Promise.all(
      numbers.map((n) => mail(`m${n}`, n % 7, `u${n}`, 'x'.repeat(n % 50 === 0 ? 9000 : (n * 37) % 900))),
    );
    const ids = (await store.vault.list('default', '', 9999)).map(({ id }) => id);
    const before = await store.vault.get('default', ids);
    await admin.erase({ resource: `ticket:${round}` });
    const kept = new Set((await store.vault.list('default', '', 9999)).map(({ id }) => id));
    erased.push(...before.filter(({ id }) => !kept.has(id)));
    const bytes = Buffer.concat(
      readdirSync(folder)
        .filter((name) => name.startsWith('vault'))
        .map((name) => readFileSync(join(folder, name))),
    );
    const isThere = ({ data }) => [data.subarray(1, 17), data.subarray(-16)].some((piece) => bytes.includes(piece));
    expect(
      before
        .filter(({ id }) => kept.has(id))
        .slice(0, 20)
        .every(isThere),
    ).toBe(true);
    expect(erased.filter(isThere).length).toBe(0);
  }
  expect(erased.length).toBeGreaterThan(500);
});

test('text goes 30 days after its last use, or when the tenant says', async () => {
  const { admin, ledger, mail, shown, clock } = await desk();
  await mail('old', 1, 'ann');
  await mail('reused', 2, 'bob');
  clock.pass('29d');
  await mail('new', 3, 'bob');
  expect(await sweepVault(ledger, 'default')).toBe(0);
  clock.pass('1d');
  expect(await sweepVault(ledger, 'default')).toBe(3);
  expect([await shown('old'), await shown('reused')].map((text) => /(ann|bob)@/.test(text))).toEqual([false, true]);
  expect(await admin.setRetention({ period: '12h' })).toEqual({ period: '12h', erased: 2 });
  expect(await admin.retention()).toEqual({ period: '12h' });
});

test('a keeper sweeps every tenant when that is due, and a clock that stepped back does not put it off', async () => {
  const folder = temporaryFolder();
  const { ledger, mail, shown, clock } = await desk({ folder });
  const round = async () => {
    const keeper = keepRetention(ledger);
    await keeper.ready.then(keeper.stop);
  };
  clock.pass('365d');
  await round();
  clock.pass('-365d');
  await mail('old', 1, 'ann');
  expect(await shown('old')).toContain('ann@');
  await round();
  clock.pass('31d');
  await round();
  await round();
  // One reading that is far ahead may be a wrong one.
  expect(await shown('old')).toContain('ann@');
  clock.pass('1h');
  await round();
  expect(await shown('old')).not.toContain('ann@');
});
