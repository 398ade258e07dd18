import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { readExport, verify } from '@permit/audit';
import { exportLog, Keyring, newKeyringFile, readHistory, verifyLog } from '@permit/ledger';
import { backup, rebuild } from '@permit/maintenance';
import { describe, expect, test } from 'vitest';
import { deleteEvents, editEvent, editSeal, forgedAfter, forgeGrant } from '../support/damage.ts';
import { deployment } from '../support/deployment.ts';
import { logCard, logRead, payCard, payment, payTool } from '../support/fixtures.ts';
import { allEvents } from '../support/memory-ledger.ts';
import { freshDatabase, noPostgres, sql } from '../support/postgres.ts';
import { eventually } from '../support/sandbox.ts';

/** Event 1 grants the card, and 2 to 4 are calls. */
async function used(url?: string) {
  const site = deployment(url);
  const a = await site.node();
  await a.admin.grant([logCard({ id: 'first' })]);
  for (const id of ['c2', 'c3', 'c4']) await a.admin.call(logRead({ id }));
  return { ...site, a };
}

async function expectResumed(node) {
  expect(await node.reason(logRead())).toBe('card_revoked');
  await node.admin.grant([logCard({ id: 'second' })]);
  expect(await node.reason(logRead())).toBe('allowed');
}

async function* bytesOf(session) {
  for await (const text of exportLog(session)) yield Buffer.from(text);
}

test('a seal that was padded past what the watermark holds proves nothing', async () => {
  const { data, node } = await used();
  editSeal(data, 4, `seal || '${' '.repeat(400)}'`);
  await expect((await node('fresh')).admin.call(logRead())).rejects.toThrow(/event 4 .*permit recover/);
});

test('a seal that a tool has stored as bytes is the same seal', async () => {
  const { data, a } = await used();
  editSeal(data, 4, 'CAST(seal AS BLOB)');
  expect(await a.reason(logRead())).toBe('allowed');
});

describe('a forged event', () => {
  test.each([
    ['a borrowed seal', (seal) => seal],
    ['no seal', () => null],
    ['the seal of an unknown key', (seal) => JSON.stringify({ ...JSON.parse(seal), key: 'other', voucher: 'x' })],
    ['a version that is no number', (seal) => JSON.stringify({ ...JSON.parse(seal), v: { toString: 0 } })],
    ['a MAC that is no text', (seal) => JSON.stringify({ ...JSON.parse(seal), mac: { toString: 0 } })],
  ])('with %s stops its tenant alone, and is set aside by a recovery', async (_, sealOf) => {
    const { data, a, node } = await used();
    const other = a.ledger.local('other');
    await other.grant([logCard()]);
    forgeGrant(data, sealOf);
    await expect(a.admin.call(logRead({ subject: 'intruder' }))).rejects.toThrow(/event 5 .*permit recover/);
    expect(await a.reason(logRead(), other)).toBe('allowed');
    expect(await verifyLog(a.admin)).toMatchObject({ verified: false, first_bad: 5 });

    expect(await a.recover()).toMatchObject({ seq: 6, after: 4, revoked_cards: 1 });
    await expectResumed(a);
    expect(await (await node('fresh')).reason(logRead({ subject: 'intruder' }))).toBe('no_card');
    expect(JSON.stringify(await allEvents(a.admin))).not.toContain('"id":"forged"');
    const exported = await verify(readExport(bytesOf(a.admin), a.ledger.parts.keyring.lookup));
    expect(exported).toEqual(await verifyLog(a.admin));
    expect(exported).toMatchObject({ verified: true, message: expect.stringContaining('5 to 5 were set aside') });
  });

  test.each([
    ['edited', (data) => editEvent(data, 3, 'app.json', 'other.json')],
    ['given another link', (data) => editEvent(data, 3, '"prev":"', '"prev":"0')],
    ['deleted', (data) => deleteEvents(data, 3, 3)],
  ])('%s in the middle stops every process on the folder once one has read it', async (_, damage) => {
    const { data, a, node } = await used();
    const elsewhere = await node('b');
    await elsewhere.admin.whoami();
    damage(data);
    expect(await verifyLog((await node()).admin)).toMatchObject({ verified: false, first_bad: 3 });
    expect(await a.reason(logRead())).toBe('ledger_damaged');
    await expect(rebuild(a.ledger.parts, 'default')).rejects.toThrow(/^event 3 /);

    expect(await a.recover()).toMatchObject({ after: 2, lost: { seq: 4 } });
    await expectResumed(elsewhere);
    expect(await a.reason(logRead({ id: 'c4' }))).toBe('duplicate_call');
    expect(await verifyLog(a.admin)).toMatchObject({ verified: true });
  });

  test.each([
    ['a call whose id cannot be recorded', () => '{"type":"call.decided","decision":"allow","call":"\\ud800"}'],
    [
      'a stop notice whose hash is no text',
      (seal) => JSON.stringify({ type: 'ledger.stopped', lost: { seq: 9, hash: { toString: 0 }, seal } }),
    ],
  ])('that is %s does not keep the log from being recovered', async (_, textOf) => {
    const { a } = await used();
    const { store } = a.ledger.parts;
    const [last] = await store.read('default', 4, 1);
    await store.append('default', last, { texts: [textOf(last.seal)], seal: 'none' });
    expect(await a.recover()).toMatchObject({ after: 4, lost_calls: 0 });
    await expectResumed(a);
  });

  test('in a short log is found by the next process that opens it', async () => {
    const { data, a, node } = await used();
    await a.ledger.close();
    editEvent(data, 2, 'app.json', 'other.json');
    await expect((await node()).admin.call(logRead())).rejects.toThrow(/event 2 was altered/);
  });

  test('that is put right again needs no recovery', async () => {
    const { data, a, node } = await used();
    editEvent(data, 3, 'app.json', 'other.json');
    expect(await verifyLog(a.admin)).toMatchObject({ first_bad: 3 });
    editEvent(data, 3, 'other.json', 'app.json');
    expect(await (await node()).reason(logRead())).toBe('allowed');
  });

  test('that is put right after a recovery does not bring back what was set aside', async () => {
    const { data, a, node } = await used();
    await a.admin.grant([logCard({ id: 'late', subject: 'late' })]);
    editEvent(data, 3, 'app.json', 'other.json');
    await a.recover();
    editEvent(data, 3, 'other.json', 'app.json');
    expect(await (await node('fresh')).reason(logRead({ subject: 'late' }))).toBe('ledger_damaged');
  });
});

describe('a log that was rolled back', () => {
  test('stops a node that never saw the lost events, if another process on its folder did', async () => {
    const { data, a, node } = await used();
    await (await node()).admin.revokeCard('first');
    deleteEvents(data, 5);
    expect(await a.reason(logRead())).toBe('ledger_damaged');
  });

  test('stops a node whose catching up failed just after it had found the newest checkpoint in the log', async () => {
    const { data, a, node } = await used();
    await (await node()).admin.revokeCard('first');
    const { store } = a.ledger.parts;
    const read = store.read.bind(store);
    store.read = (tenant, from, limit) => (limit > 1 ? Promise.reject(new Error('down')) : read(tenant, from, limit));
    expect(await a.reason(logRead())).toBe('unavailable');
    store.read = read;
    deleteEvents(data, 5);
    expect(await a.reason(logRead())).toBe('ledger_damaged');
  });

  test.each(['projections', 'checkpoints'])('stays known when %s is deleted, and then the other', async (name) => {
    const { data, a, node } = await used();
    await a.ledger.close();
    deleteEvents(data, 3);
    rmSync(join(a.folder, name), { recursive: true });
    const restarted = await node();
    await expect(rebuild(restarted.ledger.parts, 'default')).rejects.toThrow(/^event 3 .*restored or cut/);
    rmSync(join(a.folder, 'projections'), { recursive: true });
    expect(await restarted.reason(logRead())).toBe('ledger_damaged');
  });

  test('stops every node once one has noticed, and any of them can recover it', async () => {
    const { data, a, node } = await used();
    await a.admin.createKey({ name: 'worker', kind: 'executor' });
    await a.admin.revokeCard('first');
    deleteEvents(data, 6);
    const unaware = await node('b');
    expect(await unaware.reason(logRead())).toBe('allowed');
    expect(await a.reason(logRead())).toBe('ledger_damaged');
    expect(await unaware.reason(logRead())).toBe('ledger_damaged');
    const fresh = await node('fresh');
    await expect(fresh.admin.call(logRead())).rejects.toThrow(/restored or cut/);
    expect(await fresh.recover()).toMatchObject({ lost: { seq: 6 }, revoked_keys: ['worker'] });
    await expectResumed(await node());
  });

  test('is noticed when another node has since written past the same point', async () => {
    const { data, a, node } = await used();
    deleteEvents(data, 3);
    const unaware = await node('b');
    for (const id of ['x3', 'x4', 'x5']) await unaware.admin.call(logRead({ id }));
    expect(await a.reason(logRead())).toBe('ledger_damaged');
    expect(await a.recover()).toMatchObject({ lost_calls: 2 });
    await expectResumed(unaware);
  });

  test('gives back no key, role, approval or call id, and stays frozen', async () => {
    const { data, a } = await used();
    await a.admin.apply([{ tools: [payTool()] }, { role: 'payer', allowed: [{ tool: 'pay', operation: 'send' }] }]);
    await a.admin.grant([payCard({ requires_human_for: ['pay'] })]);
    const keyOf = async (name) =>
      a.ledger.as(a.ledger.credentialOf((await a.admin.createKey({ name, kind: 'executor' })).key));
    const [leaked, sound] = [await keyOf('leaked'), await keyOf('sound')];
    const review = await a.admin.call(payment());
    await a.admin.approve(review.call, { digest: review.digest });
    const { seq } = await a.admin.checkpoint();
    expect(await a.reason(payment())).toBe('allowed');
    await a.admin.call(logRead({ id: 'once' }));
    await a.admin.revokeKey('leaked');
    await a.admin.revokeRole('payer');
    await a.admin.freeze();
    deleteEvents(data, seq + 1);
    expect(await a.reason(logRead())).toBe('ledger_damaged');

    expect(await a.recover()).toMatchObject({ revoked_cards: 2, revoked_keys: ['leaked'], revoked_roles: ['payer'] });
    expect(await a.reason(logRead(), sound)).toBe('ledger_frozen');
    await a.admin.unfreeze();
    await a.admin.grant([payCard({ id: 'again', requires_human_for: ['pay'] }), logCard()]);
    expect(await a.reason(logRead(), leaked)).toBe('unauthenticated');
    expect(await a.reason(payment())).toBe('outcome_pending');
    await a.admin.report(review.call, { status: 'failed' });
    expect(await a.reason(payment())).toBe('approval_required');
    expect(await a.reason(logRead({ id: 'once' }))).toBe('duplicate_call');
  });

  test('allows no id again that was held back, and then ran in the lost events', async () => {
    const { data, a } = await used();
    await a.admin.apply([{ tools: [payTool()] }]);
    await a.admin.grant([payCard()]);
    await a.admin.call(payment({}, { id: 'silent' }));
    await a.admin.report('silent', { status: 'unknown' });
    const retry = payment({}, { id: 'retry' });
    expect(await a.reason(retry)).toBe('outcome_pending');
    const { seq } = await a.admin.checkpoint();
    await a.admin.resolve('silent', { status: 'failed' });
    expect(await a.reason(retry)).toBe('allowed');
    await a.admin.report('retry', { status: 'succeeded' });
    deleteEvents(data, seq + 1);
    expect(await a.reason(logRead())).toBe('ledger_damaged');

    await a.recover();
    await a.admin.grant([payCard({ id: 'again' })]);
    expect(await a.reason(retry)).toBe('duplicate_call');
  });

  test('refuses both ids of an approved call that no projection had saved', async () => {
    const { data, node, a } = await used();
    await a.admin.apply([{ tools: [payTool()] }]);
    await a.admin.grant([payCard({ requires_human_above: { amount: 90 } })]);
    const send = (on, id) => on.reason(payment({ amount: 95 }, { id }));
    const { digest, seq } = await a.admin.call(payment({ amount: 95 }, { id: 'asked' }));
    await a.admin.approve('asked', { digest });
    expect(await send(a, 'second-id')).toBe('allowed');
    await a.ledger.close();
    rmSync(join(a.folder, 'projections'), { recursive: true });
    deleteEvents(data, seq);
    const again = await node();
    await again.recover();
    await again.admin.grant([payCard({ id: 'anew' })]);
    expect([await send(again, 'second-id'), await send(again, 'asked')]).toEqual(['duplicate_call', 'duplicate_call']);
  });

  test('twice to the same point still refuses the ids that the first recovery named', async () => {
    const { data, a } = await used();
    for (const _ of [1, 2]) {
      deleteEvents(data, 3);
      expect(await a.reason(logRead())).toBe('ledger_damaged');
      await a.recover();
    }
    await expectResumed(a);
    expect(await a.reason(logRead({ id: 'c4' }))).toBe('duplicate_call');
  });

  test('lets another node resume by itself, which then revokes the keys that it alone saw revoked', async () => {
    const { data, a, node } = await used();
    const { key } = await a.admin.createKey({ name: 'leaked', kind: 'executor' });
    await a.admin.call(logRead());
    const b = await node('b');
    await b.admin.revokeKey('leaked');
    await a.ledger.close();
    deleteEvents(data, 6);
    expect(await b.reason(logRead())).toBe('ledger_damaged');

    await (await node()).recover();
    await eventually('the other node', async () => (await b.reason(logRead())) === 'card_revoked');
    expect(await b.reason(logRead(), b.ledger.as(b.ledger.credentialOf(key)))).toBe('unauthenticated');
  });

  test.each([
    ['before', 3],
    ['after', 7],
  ])('a second time, to %s the recovery, is not excused by it', async (_, from) => {
    const { data, a } = await used();
    deleteEvents(data, 3);
    await a.recover();
    await expectResumed(a);
    deleteEvents(data, from);
    expect(await a.reason(logRead())).toBe('ledger_damaged');
    await a.recover();
    expect(await a.reason(logRead())).toBe('card_revoked');
  });

  test('with everything else is revealed by a checkpoint from elsewhere, and then no key is trusted', async () => {
    const { data, a, node } = await used();
    await a.admin.createKey({ name: 'worker', kind: 'executor' });
    await a.admin.call(logRead());
    const checkpoints = [await a.admin.checkpoint()];
    deleteEvents(data, 6);
    const restored = await node('restored');
    await expect(restored.recover()).rejects.toThrow(/is whole/);

    expect(await restored.recover({ checkpoints })).toMatchObject({ lost: { seq: 6 }, revoked_keys: ['worker'] });
    await expectResumed(restored);
    await expect(restored.recover({ checkpoints })).rejects.toThrow(/is whole/);
    expect(await verify(readHistory(restored.admin), checkpoints)).toMatchObject({ verified: false, first_bad: 6 });
  });
});

test('a recovery of thousands of cards that is cut off allows nothing, and the next one finishes it', async () => {
  const { data, a, node } = await used();
  for (const part of [1, 2, 3]) {
    await a.admin.grant(Array.from({ length: 700 }, (_, index) => logCard({ subject: `s${part}-${index}` })));
  }
  forgeGrant(data);
  const { store } = a.ledger.parts;
  const append = store.append.bind(store);
  let appends = 0;
  store.append = async (...args) => (++appends > 2 ? 'conflict' : append(...args));
  await expect(a.recover()).rejects.toThrow(/again/);
  const b = await node('b');
  expect(await b.reason(logRead({ subject: 's3-699' }))).toBe('ledger_damaged');

  expect(await b.recover()).toMatchObject({ revoked_cards: 1101 });
  expect((await b.admin.cards({ state: 'live' })).items).toEqual([]);
});

test('a recovery that is cut off and run again still refuses the ids that were allowed in what it set aside', async () => {
  const { data, node } = await used();
  editEvent(data, 3, 'app.json', 'other.json');
  const b = await node('b');
  const { store } = b.ledger.parts;
  const append = store.append.bind(store);
  let appends = 0;
  store.append = async (...args) => (++appends === 2 ? 'conflict' : append(...args));
  await expect(b.recover()).rejects.toThrow(/again/);
  expect(await b.recover()).toMatchObject({ lost_calls: 2 });
  expect(await b.reason(logRead({ id: 'c4' }))).toBe('duplicate_call');
});

describe('a keyring', () => {
  test('that is the wrong one is never recovered over', async () => {
    const { a, node } = await used();
    const stranger = await node('b', { keyring: new Keyring(newKeyringFile()) });
    await expect(stranger.admin.call(logRead())).rejects.toThrow(/PERMIT_KEYRING/);
    await expect(stranger.recover()).rejects.toThrow(/PERMIT_KEYRING/);
    expect(await verifyLog(a.admin)).toMatchObject({ verified: true, events: 4 });
  });

  test('that was rotated is picked up from its file, and a node with an old copy waits for it', async () => {
    const { a, node, keyringPath } = await used();
    const sharing = await node('b');
    const stale = await node('c', { keyring: Keyring.parse(readFileSync(keyringPath, 'utf8'), 'a copy') });
    const key = a.ledger.parts.keyring.rotate();
    await a.admin.call(logRead());
    expect(await a.admin.checkpoint()).toMatchObject({ key });
    expect(await sharing.reason(logRead())).toBe('allowed');
    await expect(stale.admin.call(logRead())).rejects.toThrow(/newest keyring/);
    await expect(stale.recover()).rejects.toThrow(/newest keyring/);
    expect(await (await node('c')).reason(logRead())).toBe('allowed');
  });

  test('signs with a key that is added for later only once its time has come', async () => {
    const { a } = await used();
    const before = await a.admin.checkpoint();
    a.ledger.parts.keyring.rotate(new Date(Date.now() + 3_600_000).toISOString());
    await a.admin.call(logRead());
    expect(await a.admin.checkpoint()).toMatchObject({ key: before.key, seq: 5 });
    expect(a.ledger.parts.keyring.publicKeys).toHaveLength(2);
  });
});

describe.skipIf(noPostgres)('in PostgreSQL', () => {
  const forge = async (url) => {
    const rows = await sql(url, 'SELECT body FROM permit_events ORDER BY seq');
    const text = forgedAfter(rows.map(({ body }) => body.toString()));
    await sql(url, `INSERT INTO permit_events VALUES ('default', 5, $1)`, [Buffer.from(text)]);
  };
  test.each([
    ['a forged row', forge, 5],
    ['a deleted row', (url) => sql(url, 'DELETE FROM permit_events WHERE seq = 2'), 2],
    ['the last rows deleted', (url) => sql(url, 'DELETE FROM permit_events WHERE seq > 1'), 2],
    [
      'a last seal that is no UTF-8',
      (url) => sql(url, 'UPDATE permit_events SET seal = set_byte(seal, 0, 251) WHERE seq = 4'),
      4,
    ],
  ])('%s is found and recovered from', async (_, damage, first_bad) => {
    const url = await freshDatabase();
    const { a, node } = await used(url);
    await damage(url);
    expect(await verifyLog(a.admin)).toMatchObject({ verified: false, first_bad });
    expect(await a.reason(logRead())).toBe('ledger_damaged');
    await a.recover();
    await expectResumed(await node('fresh'));
    expect((await allEvents(a.admin)).at(-1)).toMatchObject({ decision: 'allow' });
  });
});

describe('a running node that shows old events', () => {
  test('shows none that was changed in the store', async () => {
    const { data, a } = await used();
    editEvent(data, 3, 'app.json', 'other.json');
    for (const shown of [() => a.admin.story('c3'), () => a.admin.events({}), () => a.admin.events({ limit: 3 })]) {
      await expect(shown()).rejects.toMatchObject({ code: 'ledger_damaged' });
    }
    expect((await a.admin.story('c4')).events).toHaveLength(1);
  });

  test('proves one from the middle of a batch by the events after it', async () => {
    const { data, a } = await used();
    await Promise.all(Array.from({ length: 30 }, (_, n) => a.admin.call(logRead({ id: `b${n}` }))));
    expect((await a.admin.events({ after: 4, limit: 1 })).items).toMatchObject([{ call: 'b0' }]);
    editEvent(data, 5, 'app.json', 'other.json');
    await expect(a.admin.story('b0')).rejects.toMatchObject({ code: 'ledger_damaged' });
  });

  test('tells a long story without what a recovery set aside', async () => {
    const { data, a } = await used();
    await Promise.all(Array.from({ length: 70 }, () => a.admin.call(logRead({ id: 'c2' }))));
    editEvent(data, forgeGrant(data), '"card":{', '"call":"c2","card":{');
    await a.recover();
    await a.admin.call(logRead({ id: 'c2' }));
    const { events } = await a.admin.story('c2');
    expect(events.map(({ type }) => type)).toEqual(Array(72).fill('call.decided'));
  });
});

test.each([
  ['cut', (data) => deleteEvents(data, 3), /event 3 .*restored or cut/],
  ['emptied', (data) => deleteEvents(data, 1), /event 1 is missing/],
  ['forged with no seal', (data) => forgeGrant(data, () => null), /event 5 is not covered/],
])('a backup of a log that was %s says so', async (_, harm, damage) => {
  const { data, a } = await used();
  harm(data);
  const { tenants } = await backup(a.ledger.parts, join(data, 'backup'));
  expect(tenants).toMatchObject([{ damage: expect.stringMatching(damage) }]);
});

test.skipIf(noPostgres).each([5, 9])('a row forged as event %i in PostgreSQL stops the next call', async (seq) => {
  const url = await freshDatabase();
  const { a } = await used(url);
  await sql(url, 'INSERT INTO permit_events SELECT tenant, $1, body, seal FROM permit_events WHERE seq = 1', [seq]);
  await expect(a.admin.call(logRead())).rejects.toThrow(/event 5 .*permit recover/);
  await a.recover();
  await expectResumed(a);
});
