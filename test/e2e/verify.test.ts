import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withFile } from '../support/damage.ts';
import { logCard, logRead } from '../support/fixtures.ts';
import { httpClient, Sandbox, started } from '../support/sandbox.ts';

test('history proves itself: an export verifies elsewhere with the public key alone', async () => {
  const box = new Sandbox();
  await box.ok('grant', box.file(logCard()));
  const checkpoint = (await box.run(['checkpoint'])).stdout;
  await box.ok('call', box.file(logRead()));
  const key = (await box.run(['public-key'])).stdout;
  const path = join(box.work, 'log.jsonl');
  expect(await box.ok('export', path)).toMatchObject({ tenant: 'default', seq: 2 });
  const text = readFileSync(path, 'utf8');

  const auditor = new Sandbox();
  const windows = (content) => Buffer.from(`\uFEFF${content.replaceAll('\n', '\r\n')}\r\n`, 'utf16le');
  const pretty = JSON.stringify(JSON.parse(checkpoint), null, 2);
  const trust = ['--public-key', auditor.file(windows(key)), '--checkpoint', auditor.file(pretty)];
  expect(await auditor.ok('verify', auditor.file(windows(text)), ...trust)).toMatchObject({
    verified: true,
    events: 2,
  });

  const edited = await auditor.run(['verify', '-', ...trust], { input: text.replace('reader', 'writer') });
  expect(edited).toMatchObject({ code: 1, stdout: expect.stringMatching(/event 1 was altered/) });
  const keyless = await auditor.run(['verify', path]);
  expect(keyless).toMatchObject({ code: 1, stdout: expect.stringContaining('--public-key') });
  expect(keyless.stdout + keyless.stderr).not.toMatch(/verified/i);
  const mixedUp = await auditor.run(['verify', path, '--public-key', auditor.file(checkpoint)]);
  expect(mixedUp).toMatchObject({ code: 2, stderr: expect.stringContaining('permit public-key') });
  expect(existsSync(auditor.data)).toBe(false);
});

test('an auditor exports and verifies through a server, and no other key does', async () => {
  const { box, server, api } = await started();
  await api.post('/v1/cards', logCard());
  const { key } = await api.post('/v1/keys', { name: 'audit', kind: 'auditor' });
  const worker = httpClient(server.url, (await api.post('/v1/keys', { name: 'worker', kind: 'executor' })).key);
  const remote = new Sandbox({ PERMIT_URL: server.url, PERMIT_KEY: key });

  expect(await server.as(key).get('/v1/verify')).toMatchObject({ verified: true, events: 4 });
  const exported = (await remote.run(['export', '-'])).stdout;
  expect(exported).toBe((await box.run(['export', '-'])).stdout);
  const trust = ['--public-key', remote.file(await remote.ok('public-key'))];
  expect(await remote.ok('verify', ...trust)).toMatchObject({ verified: true, seq: 4 });
  expect((await worker.send('GET', '/v1/export')).status).toBe(403);
  expect((await worker.send('GET', '/v1/verify')).status).toBe(403);
  expect(existsSync(remote.data)).toBe(false);
});

test('a mistyped tenant or folder has no events, and passes no audit', async () => {
  const box = new Sandbox();
  await box.key('root', 'admin');
  const [key, empty] = [box.file(await box.ok('public-key')), join(box.work, 'empty.jsonl')];
  await box.ok('export', empty, '--tenant', 'defualt');
  for (const flags of [
    ['--tenant', 'defualt'],
    ['--data', join(box.home, 'dtaa')],
    [empty, '--public-key', key],
  ]) {
    const [verified, replayed] = [await box.json('verify', ...flags), await box.json('replay', ...flags)];
    expect(verified).toMatchObject({ code: 1, last: { verified: false, message: expect.stringMatching(/no events/) } });
    expect(replayed).toMatchObject({ code: 1, stderr: expect.stringMatching(/no events/) });
  }
});

test('the recovery that is advised is of the tenant that is damaged', async () => {
  const box = new Sandbox();
  box.damaged = true;
  await box.key('root', 'admin', '--tenant', 'acme');
  await box.ok('freeze', '--tenant', 'acme');
  withFile(join(box.data, 'log.db'), (log) => log.exec("UPDATE events SET text = replace(text, 'local:', 'other:')"));
  for (const command of [['verify'], ['export', 'log.jsonl'], ['rebuild']]) {
    const { code, stdout, stderr } = await box.run([...command, '--tenant', 'acme']);
    expect([code, stdout + stderr]).toEqual([1, expect.stringContaining('Next: permit recover --tenant acme')]);
  }
});
