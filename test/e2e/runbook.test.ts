// The drills. Each runs the commands that the manual gives.

import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { copiesIn, editEvent, forgeGrant, projectionOf, withFile } from '../support/damage.ts';
import { blockOf, follow } from '../support/drills.ts';
import { logCard, logRead, payCard, payment, payTool } from '../support/fixtures.ts';
import { freshDatabase, noPostgres, sql } from '../support/postgres.ts';
import { eventually, listen, Sandbox, started } from '../support/sandbox.ts';

/** A server whose card, of three calls, has had one. */
async function running(...flags) {
  const { box, server, key, api } = await started({}, ...flags);
  const card = logCard({ limit: { calls: 3 } });
  box.file(card, 'card.yaml');
  await api.post('/v1/cards', card);
  await api.post('/v1/calls', logRead());
  return { box, server, key, api };
}

const reasonOf = async (api) => {
  const { body } = await api.send('POST', '/v1/calls', logRead());
  return body.reason ?? body.code;
};
const reasons = async (api) => [await reasonOf(api), await reasonOf(api), await reasonOf(api)];
const TWO_LEFT = ['allowed', 'allowed', 'limit_exceeded'];
const resumed = (api) => eventually('an allowed call', async () => (await reasonOf(api)) === 'allowed');

test('a projection that is deleted under a server is folded again, and a rebuild finds no difference', async () => {
  const { box, api } = await running();
  rmSync(join(box.data, 'projections'), { recursive: true });
  expect(await reasonOf(api)).toBe('allowed');
  const isBack = () => existsSync(join(box.data, 'projections')) && projectionOf(box.data);
  await eventually('a new file', () => api.get('/v1/cards').then(isBack));
  await eventually('a saved projection', () => copiesIn(projectionOf(box.data)).includes('default'));
  expect(await follow(box, 'A lost or damaged projection')).toContain('did not differ');
  expect(await reasons(api)).toEqual(['allowed', 'limit_exceeded', 'limit_exceeded']);
});

test('a list is answered even if the projection was deleted before the server first wrote to it', async () => {
  const { box, api } = await started();
  await api.get('/v1/keys');
  rmSync(join(box.data, 'projections'), { recursive: true });
  await api.post('/v1/cards', logCard({ id: 'card' }));
  expect((await api.get('/v1/cards')).items).toMatchObject([{ id: 'card' }]);
});

test('a corrupted projection is folded again at the start', async () => {
  const { box, server, key } = await running();
  await server.kill('SIGTERM');
  const path = projectionOf(box.data);
  writeFileSync(path, readFileSync(path).fill(0xff, 8192));
  const again = await box.serve();
  expect(await reasons(again.as(key))).toEqual(TWO_LEFT);
  expect(again.output).toContain('Rebuilding the projection');
});

test('a server finds an old event that was changed, without being asked', async () => {
  const box = new Sandbox();
  const key = await box.key('admin', 'admin');
  await box.run(['call', '-'], { input: `${JSON.stringify(logRead())}\n`.repeat(1200) });
  editEvent(box.data, 1100, 'reader', 'writer');
  box.damaged = true;
  const api = (await box.serve()).as(key);
  await eventually('a stopped tenant', async () => (await reasonOf(api)) === 'ledger_damaged');
  expect(await api.get('/v1/verify')).toMatchObject({ first_bad: 1100 });
});

test('a rebuild that is killed changes nothing, and the next one clears its draft', async () => {
  const box = new Sandbox();
  await box.ok('grant', box.file(logCard({ limit: { calls: 3000 } })));
  await box.run(['call', '-'], { input: `${JSON.stringify(logRead())}\n`.repeat(3000) });
  const child = box.spawn(['rebuild']);
  const exited = once(child, 'exit');
  while (child.exitCode === null && copiesIn(projectionOf(box.data)).length < 2) await new Promise(setImmediate);
  child.kill('SIGKILL');
  await exited;
  expect((await box.json('call', box.file(logRead()))).last.reason).toBe('limit_exceeded');
  await box.ok('rebuild');
  expect(copiesIn(projectionOf(box.data))).toEqual(['default']);
});

test('a changed event is put back from a backup, and the server resumes with nothing lost', async () => {
  const { box, api } = await running();
  await follow(box, 'Backup');
  editEvent(box.data, 3, 'app.json', 'apq.json');
  expect(await box.json('verify')).toMatchObject({ code: 1, last: { first_bad: 3 } });
  expect(await reasonOf(api)).toBe('ledger_damaged');
  const steps = blockOf('A changed event', 'sql').replace('backups/', join(box.work, 'backups/'));
  withFile(join(box.data, 'log.db'), (log) => log.exec(steps));
  await resumed(api);
  expect([await reasonOf(api), await reasonOf(api)]).toEqual(TWO_LEFT.slice(1));
});

test('the snapshot that a server wrote agrees with a fold', async () => {
  const { box, api } = await running();
  const calls = Array.from({ length: 1000 }, () => logRead({ subject: 'nobody' }));
  for (let sent = 0; sent < 5; sent++) await api.post('/v1/calls', calls);
  const written = (vault) => vault.prepare("SELECT 1 FROM vault WHERE id = 'snapshot'").get();
  await eventually('a snapshot', () => withFile(join(box.data, 'vault.db'), written));
  expect(await follow(box, 'A new node')).toContain('Its snapshot agrees with a fold');
});

test('a forged grant stops the tenant until it is recovered, and the running server then resumes', async () => {
  const { box, api } = await running();
  expect(await box.run(['recover'])).toMatchObject({ code: 2, stderr: expect.stringContaining('is whole') });
  const seq = forgeGrant(box.data);
  const refused = await api.send('POST', '/v1/calls', logRead({ subject: 'intruder' }));
  expect(refused).toMatchObject({ status: 503, body: { detail: expect.stringContaining('permit recover') } });
  expect(await api.get('/v1/verify')).toMatchObject({ verified: false, first_bad: seq });
  expect((await box.run(['export', 'log.jsonl'])).code).toBe(1);
  expect((await box.run(['rebuild'])).code).toBe(1);
  expect(readdirSync(box.work)).toEqual(['card.yaml']);

  expect(await follow(box, 'A forged event')).toContain('Revoked 1 card');
  await resumed(api);
  expect((await api.post('/v1/calls', logRead({ subject: 'intruder' }))).reason).toBe('no_card');
  expect(await follow(box, 'Verifying history', { page: 'verify' })).toMatch(/is verified.*were set aside/);
  expect(await box.ok('replay', 'log.jsonl', '--public-key', 'public-key.json')).toMatchObject({ differences: 0 });
});

test('a restored log stops the tenant until it is recovered, whatever becomes of the projection', async () => {
  const { box, server, key, api } = await running();
  await follow(box, 'Backup');
  const last = logRead({ id: 'last' });
  expect(await api.post('/v1/calls', last)).toMatchObject({ decision: 'allow' });
  await server.kill();
  for (const suffix of ['-wal', '-shm']) rmSync(join(box.data, `log.db${suffix}`));
  cpSync(join(box.work, 'backups/monday/log.db'), join(box.data, 'log.db'));
  rmSync(join(box.data, 'projections'), { recursive: true });

  const again = (await box.serve()).as(key);
  expect(await reasonOf(again)).toBe('ledger_damaged');
  expect(await box.json('verify')).toMatchObject({ code: 1, last: { first_bad: 4 } });
  await follow(box, 'A restored log');
  expect(await resumed(again)).toBe(true);
  expect(await again.post('/v1/calls', last)).toMatchObject({ reason: 'duplicate_call' });
});

test('a restore of everything is revealed by a checkpoint that the server delivered', async () => {
  const { box, server, api } = await running('--checkpoints-to', 'kept');
  await box.ok('backup', 'snapshot');
  await reasons(api);
  await server.kill('SIGTERM');
  const kept = join(box.work, 'kept/default');
  cpSync(join(kept, readdirSync(kept).sort().at(-1)), join(box.work, 'checkpoint.json'));
  rmSync(box.data, { recursive: true });
  cpSync(join(box.work, 'snapshot'), box.data, { recursive: true, filter: (path) => !path.endsWith('backup.json') });

  expect(await follow(box, 'A restore of everything')).toMatch(/event 4 is missing.*Revoked 1 card.*: admin/s);
  expect((await box.json('call', box.file(logRead()))).last.reason).toBe('card_revoked');
});

test('checkpoints reach a URL that was down at first', async () => {
  const received = [];
  const { url } = await listen(({ request, body, reply }) =>
    reply(received.push({ ...JSON.parse(body), token: request.headers.authorization }) === 1 ? 500 : 200),
  );
  const flags = ['--checkpoints-to', url, '--checkpoints-every', '1s'];
  const { box, server } = await started({ PERMIT_CHECKPOINTS_TOKEN: 'secret' }, ...flags);
  await eventually('a second try', () => received.length > 1);
  expect(received[1]).toEqual({ ...(await box.ok('checkpoint')), token: 'Bearer secret' });
  expect(server.output).toContain('answered 500');
});

test('after a rotation the running server signs with the new key, and old exports still verify', async () => {
  const { box, api } = await running();
  await follow(box, 'Verifying history', { page: 'verify' });
  const before = await api.get('/v1/checkpoint');
  expect(await follow(box, 'Rotating the signing key', { page: 'verify' })).toContain('is verified');
  await box.ok('call', box.file(logRead()));
  expect(await reasonOf(api)).toBe('allowed');
  expect((await api.get('/v1/checkpoint')).key).not.toBe(before.key);
  expect(await box.ok('verify', '--checkpoint', 'checkpoint.json')).toMatchObject({ verified: true, events: 5 });
  expect(statSync(join(box.data, 'keyring.json')).mode & 0o777).toBe(0o600);
});

/** Leaves a payment under review, whose payload is in the vault. */
async function askForReview(api) {
  await api.post('/v1/catalog', { tools: [payTool()] });
  await api.post('/v1/cards', payCard({ requires_human_for: ['pay'] }));
  return (await api.post('/v1/calls', payment({ body: 'for the roof' }))).call;
}

describe('a backup', () => {
  test('is private, is never served as a ledger, and brings back no spent budget', async () => {
    const { box, server, key, api } = await running();
    await follow(box, 'Backup');
    const folder = join(box.work, 'backups/monday');
    for (const name of ['', ...readdirSync(folder)]) expect(statSync(join(folder, name)).mode & 0o077).toBe(0);
    expect((await box.run(['backup', folder])).stderr).toContain('not empty');
    expect((await box.run(['cards', '--data', folder])).stderr).toContain('is a backup');
    await reasons(api);
    await server.kill('SIGTERM');

    expect(await box.run(['restore', folder])).toMatchObject({ code: 2, stderr: expect.stringContaining('--replace') });
    expect(await follow(box, 'Restore')).toContain('Revoked 1 card');
    expect(await reasonOf((await box.serve()).as(key))).toBe('card_revoked');
  });

  test('is restored with the keyring that nodes use, which may have been rotated since', async () => {
    const box = new Sandbox();
    box.env.PERMIT_KEYRING = (await box.ok('keyring', 'create', 'keys/keyring.json')).keyring;
    await box.key('admin', 'admin');
    const { folder } = await box.ok('backup', join(box.work, 'backup'));
    await box.ok('keyring', 'rotate');
    await box.ok('freeze');
    const { tenants } = await box.ok('restore', folder, '--replace');
    expect(tenants).toMatchObject([{ recovery: { lost: { seq: 2 }, revoked_keys: [] } }]);
    expect(existsSync(join(box.data, 'keyring.json'))).toBe(false);
  });

  test('keeps its cards only on the machine that saw nothing later, and is refused if it was altered', async () => {
    const { box, server, key, api } = await running();
    const call = await askForReview(api);
    await server.kill('SIGTERM');
    const { folder } = await box.ok('backup', join(box.work, 'backup'));
    await box.ok('restore', folder, '--replace');
    const again = (await box.serve()).as(key);
    expect(JSON.stringify(await again.get(`/v1/calls/${call}`))).toContain('for the roof');
    expect(await reasons(again)).toEqual(TWO_LEFT);

    const { tenants } = await new Sandbox().ok('restore', folder);
    expect(tenants).toMatchObject([{ recovery: { revoked_cards: 2, revoked_keys: ['admin'], expired_reviews: 1 } }]);
    editEvent(folder, 2, 'reader', 'writer');
    expect((await new Sandbox().run(['restore', folder])).stderr).toMatch(/backup is damaged.*event 2/);
  });
});

describe.skipIf(noPostgres)('PostgreSQL', () => {
  test('a move keeps every hash and the vault, goes on after a failure, and ends the old store', async () => {
    const { box, key, api } = await running();
    const call = await askForReview(api);
    await box.ok('grant', 'card.yaml', '--tenant', 'other');
    const before = (await box.run(['export', '-'])).stdout;
    const url = await freshDatabase();
    await box.ok('cards', '--store', url, '--data', join(box.work, 'probe'));
    expect((await box.run(['move', url])).stderr).toContain('another keyring');
    expect(await api.get('/v1/verify')).toMatchObject({ verified: true });

    await sql(
      url,
      'UPDATE permit_store SET keyring = NULL; ALTER TABLE permit_vault ADD CONSTRAINT full_disk CHECK (false)',
    );
    expect((await box.run(['move', url])).code).toBe(2);
    expect(await reasonOf(api)).toBe('unavailable');
    expect((await box.run(['cards', '--store', url])).stderr).toContain('move again');
    await sql(url, 'ALTER TABLE permit_vault DROP CONSTRAINT full_disk');
    expect(await follow(box, 'Moving to PostgreSQL', { env: { POSTGRES_URL: url } })).toMatch(/Moved 2 .*is verified/s);

    expect(await reasonOf(api)).toBe('unavailable');
    expect((await box.run(['call', box.file(logRead())])).stderr).toContain('PERMIT_STORE');
    expect((await box.run(['export', '-', '--store', url])).stdout).toBe(before);
    const moved = (await box.serve('--store', url)).as(key);
    expect(await reasons(moved)).toEqual(TWO_LEFT);
    expect(JSON.stringify(await moved.get(`/v1/calls/${call}`))).toContain('for the roof');
  });

  test("a restore into another store than the folder's needs --replace", async () => {
    const [box, url] = [new Sandbox(), await freshDatabase()];
    await box.ok('grant', box.file(logCard()));
    const { folder } = await box.ok('backup', join(box.work, 'backup'));
    expect((await box.run(['restore', folder, '--store', url])).stderr).toContain('--replace');
    await box.ok('restore', folder, '--store', url, '--replace');
    expect((await box.run(['cards'])).stderr).toContain('PERMIT_STORE');
    expect((await box.run(['restore', folder])).stderr).toContain('another store');
    expect(await box.ok('verify', '--store', url)).toMatchObject({ verified: true });
  });

  test('a backup of one database restores into another', async () => {
    const box = new Sandbox({ PERMIT_STORE: await freshDatabase() });
    await box.ok('grant', box.file(logCard()));
    const checkpoint = box.file(await box.ok('checkpoint'));
    const { folder } = await box.ok('backup', join(box.work, 'backup'));
    const elsewhere = new Sandbox({ PERMIT_STORE: await freshDatabase() });
    expect(await elsewhere.ok('restore', folder)).toMatchObject({ tenants: [{ recovery: { revoked_cards: 1 } }] });
    expect(await elsewhere.ok('verify', '--checkpoint', checkpoint)).toMatchObject({ verified: true });
  });
});
