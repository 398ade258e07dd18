import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { LIMITS } from '@permit/contracts';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { logCard, logRead } from '../support/fixtures.ts';
import { eventually, Sandbox, started } from '../support/sandbox.ts';

/** Calls until the ledger cannot record, lifts the fault, and checks that what was allowed is what was counted. */
async function outlast(box, api, begin, end) {
  await api.post('/v1/cards', logCard({ id: 'card', limit: { calls: 1e6 } }));
  await begin();
  const calls = Array(100).fill(logRead());
  let allowed = 0;
  let answer = await api.send('POST', '/v1/calls', calls);
  for (; answer.status === 200 && allowed < 100_000; answer = await api.send('POST', '/v1/calls', calls)) {
    allowed += answer.body.filter(({ decision }) => decision === 'allow').length;
  }
  expect([answer.status, answer.headers.get('retry-after')]).toEqual([503, '1']);
  expect((await api.send('GET', '/healthz')).status).toBe(200);
  const readiness = async () => (await api.send('GET', '/readyz')).status;
  expect(await readiness()).toBe(503);

  await end();
  await eventually('readiness, with no traffic', async () => (await readiness()) === 200);
  await eventually('an allow', async () => (await api.send('POST', '/v1/calls', logRead())).body.decision === 'allow');
  expect((await api.get('/v1/cards/card')).used.calls).toBe(allowed + 1);
  expect((await box.json('verify')).code).toBe(0);
}

test.skipIf(process.platform !== 'linux')('a full disk refuses calls, loses nothing, and passes', async () => {
  const disk = mkdtempSync(join(tmpdir(), 'permit-disk-'));
  // Only root can have a small disk of its own. Anyone else gets a cap on the size of files as a stand-in.
  const mounted = spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=16m', 'tmpfs', disk]).status === 0;
  onTestFinished(() => {
    if (mounted) execFileSync('umount', [disk]);
    rmSync(disk, { recursive: true });
  });
  const box = new Sandbox({ PERMIT_DATA: disk });
  const key = await box.key('admin', 'admin');
  const server = await box.serve();
  const filler = join(disk, 'filler');
  const cap = (bytes) => execFileSync('prlimit', ['--pid', String(server.child.pid), `--fsize=${bytes}:`]);
  await outlast(
    box,
    server.as(key),
    () => (mounted ? writeFileSync(filler, Buffer.alloc(14 * 1024 * 1024)) : cap(1_000_000)),
    () => (mounted ? rmSync(filler) : cap('unlimited')),
  );
});

function lock({ data }) {
  const database = new Sqlite(join(data, 'log.db'));
  onTestFinished(() => void database.close());
  return { take: () => database.exec('BEGIN IMMEDIATE'), release: () => database.exec('ROLLBACK') };
}

test('a store that stalls refuses calls, loses nothing, and passes', async () => {
  const { box, api } = await started();
  const { take, release } = lock(box);
  await outlast(box, api, take, release);
});

test('behind a stalled store a flood is shed, while a revoke and another tenant keep their place', async () => {
  const { box, server, api } = await started();
  const other = server.as(await box.key('admin', 'admin', '--tenant', 'other'));
  await api.post('/v1/cards', logCard({ id: 'card' }));
  const { take, release } = lock(box);
  take();
  const large = JSON.stringify(logRead({ args: { text: 'x'.repeat(LIMITS.body_bytes - 1000) } }));
  const answers = [];
  // A refusal that comes before the body was sent may show as a closed connection.
  const flood = Array.from({ length: 60 }, () =>
    api.send('POST', '/v1/calls', large).then(
      (answer) => answers.push(answer),
      () => {},
    ),
  );
  const shed = await eventually('a shed request', () => answers.find(({ body }) => body.code === 'overloaded'));
  expect([shed.status, shed.headers.get('retry-after')]).toEqual([503, '1']);

  const others = Promise.all([api.send('POST', '/v1/cards/card/revoke'), other.send('POST', '/v1/calls', large)]);
  release();
  expect((await others).map(({ body }) => body.code)).not.toContain('overloaded');
  await Promise.all(flood);
});

test('a key past its rate gets a 429, and can still freeze', async () => {
  const { api } = await started({}, '--rate-limit', '2');
  const answers = await Promise.all(Array.from({ length: 100 }, () => api.send('POST', '/v1/calls', logRead())));
  expect(answers.find(({ status }) => status === 429).headers.get('retry-after')).toBe('1');
  expect((await api.post('/v1/freeze')).changed).toBe(true);
});

test('a body past the limit gets a 413', async () => {
  const { api } = await started();
  const { status, body } = await api.send(
    'POST',
    '/v1/calls',
    logRead({ args: { text: 'x'.repeat(LIMITS.body_bytes) } }),
  );
  expect([status, body.code]).toEqual([413, 'too_large']);
});
