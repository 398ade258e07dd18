import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { openStore } from '@permit/store';
import { expect, test } from 'vitest';
import { logCard, logRead, tool } from '../support/fixtures.ts';
import { eventually, Sandbox, started } from '../support/sandbox.ts';

const CATALOG = { tools: [tool('mail', 'send', { ticket: 'id:ticket', to: 'email', label: 'value' })] };
const mailCard = (more) => ({
  ...{ id: 'desk', subject: 'agent', tools: ['mail'], operations: ['send'], limit: { calls: 9 }, ttl: '1h' },
  scope: { resources: ['ticket:*'], emails: ['*@example.com'] },
  ...more,
});
const mail = (id, to, more) => ({
  id,
  subject: 'agent',
  tool: 'mail',
  args: { ticket: 784, to: `${to}@example.com`, ...more },
});

async function vaultSize({ data }) {
  const store = await openStore({ folder: data });
  return (await store.vault.list('default', '', 99).finally(() => store.close())).length;
}

test('observe, draft, try on history, enforce', async () => {
  const box = new Sandbox();
  const catalog = box.file(CATALOG);
  await box.ok('apply', catalog);
  await box.ok(
    'grant',
    box.file(mailCard({ tools: ['mail', 'fs.read'], operations: ['send', 'read'], scope: {}, otherwise: 'observe' })),
  );
  const calls = box.file(
    [mail(undefined, 'ann', { label: 'urgent' }), logRead({ subject: 'agent', resource: '/w/no: a\u200b#b' })]
      .map((call) => JSON.stringify(call))
      .join('\n'),
    'calls.jsonl',
  );
  await box.ok('call', calls);

  const { stdout: yaml } = await box.run(['learn', '--subject', 'agent']);
  expect(yaml).toContain('ann@example.com');
  const draft = box.file(yaml);
  expect(await box.ok('replay', '--with', draft)).toEqual({ calls: 2, differences: 0, indeterminate: 0 });
  expect((await box.json('check', draft, calls, '--catalog', catalog)).code).toBe(0);
  const elsewhere = await box.run(['check', draft, calls, '--catalog', catalog, '--data', join(box.home, 'none')]);
  expect(elsewhere).toMatchObject({ code: 2, stderr: expect.stringContaining('keyring') });

  await box.ok('grant', box.file(`${yaml}subject: next\n`));
  const tries = [mail('x', 'bob', { label: 'urgent' }), mail('y', 'ann', { label: 'urgent' })];
  const { lines } = await box.json(
    'call',
    box.file(tries.map((call) => JSON.stringify({ ...call, subject: 'next' })).join('\n'), 'next.jsonl'),
  );
  expect(lines.map(({ reason }) => reason)).toEqual(['scope_mismatch', 'allowed']);
});

test('an export replays on a machine with no ledger, and a damaged one does not', async () => {
  const { box, api } = await started();
  await api.post('/v1/catalog', CATALOG);
  await api.post('/v1/cards', mailCard());
  await api.post('/v1/calls', [mail('a', 'ann'), mail('b', 'bob')]);
  await api.post('/v1/calls/a/outcome', { status: 'unknown' });
  await api.post('/v1/calls/a/resolve', { status: 'succeeded' });
  const file = join(box.work, 'log.jsonl');
  await box.ok('export', file);
  const trust = ['--public-key', box.file(await api.get('/.well-known/jwks.json'))];
  const narrower = ['--with', box.file(mailCard({ scope: { resources: ['ticket:*'], emails: ['ann@example.com'] } }))];

  const auditor = new Sandbox();
  const plain = await auditor.run(['replay', file, ...trust]);
  expect(plain).toMatchObject({ code: 0, stderr: '' });
  expect(plain.stdout).toMatch(
    /a \(agent mail\): unknown since .*, then succeeded \(person, key:admin\)\n.*2 calls: 0 differences/,
  );
  expect(await auditor.ok('replay', file, ...trust, ...narrower)).toEqual({
    calls: 2,
    differences: 0,
    indeterminate: 2,
  });
  expect(await box.ok('replay', file, ...trust, ...narrower)).toEqual({ calls: 2, differences: 1, indeterminate: 0 });
  expect(await auditor.json('replay', file)).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('--public-key'),
  });
  const edited = await auditor.run(['replay', '-', ...trust], {
    input: readFileSync(file, 'utf8').replace('784', '785'),
  });
  expect(edited).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining('damaged') });
  expect(existsSync(auditor.data)).toBe(false);
});

test("an auditor's questions are answered through a server, and an admin erases there", async () => {
  const { box, server, api, key: admin } = await started();
  const { key } = await api.post('/v1/keys', { name: 'audit', kind: 'auditor' });
  const ask = (args, PERMIT_KEY = key) => box.run(['--url', server.url, ...args], { env: { PERMIT_KEY } });
  await api.post('/v1/catalog', CATALOG);
  await api.post('/v1/cards', mailCard({ requires_human_for: ['send'] }));
  const call = mail('=cmd()', 'ann', { body: 'Refunded.' });
  const { digest } = await api.post('/v1/calls', call);
  const lead = server.as((await api.post('/v1/keys', { name: 'lead', kind: 'approver' })).key);
  await lead.post('/v1/calls/=cmd()/approve', { digest, note: '@sum, "fine"\n\x1b[2J' });
  await api.post('/v1/calls', call);
  await api.post('/v1/calls/=cmd()/outcome', { status: 'succeeded', receipt: 'r-1' });
  const then = new Date().toISOString();
  await sleep(5);
  await api.post('/v1/cards/desk/revoke');
  await api.post('/v1/cards', logCard());

  const story = (await ask(['explain', '=cmd()'])).stdout;
  expect(story).toMatch(/ann@example\.com.*approval +passed +key:lead approved.*desk +agent +key:admin.*receipt r-1/s);
  expect(story).not.toContain('\x1b');
  const [header, row, end] = (await ask(['calls', '--resource', 'ticket:784', '--csv'])).stdout.split('\n');
  expect([header, row, end]).toEqual([
    expect.stringMatching(/^time,call,subject,/),
    expect.stringMatching(/,'=cmd\(\),agent,.*,key:lead,"'@sum, ""fine""\\u000a.*,executor,r-1,/),
    '',
  ]);
  expect(JSON.parse((await ask(['cards', '--at', then, '--json'])).stdout)).toMatchObject({
    id: 'desk',
    state: 'live',
    used: { calls: 1 },
  });
  expect((await ask(['cards', '--at', '2020-01-01'])).stdout).toContain('No cards were live');
  expect((await ask(['learn', '--subject', 'agent'])).stdout).toContain('requires_human_for');

  expect((await ask(['erase', '--address', 'ann@example.com'])).code).toBe(2);
  expect((await ask(['erase', '--address', 'ann@example.com'], admin)).stdout).toMatch(
    /Erased 2 entries.*What remains/s,
  );
  expect(JSON.stringify(await api.get('/v1/calls/=cmd()'))).not.toMatch(/ann@|Refunded/);
  expect([(await ask(['verify'])).code, (await ask(['replay'])).code]).toEqual([0, 0]);
});

test.each(['a command', 'a server'])('old text is erased by %s that nobody asked to', async (who) => {
  const box = new Sandbox();
  await box.ok('keys', 'create', 'root', '--as', 'admin');
  await box.ok('retention', '3s');
  await box.ok('grant', box.file(logCard({ scope: { emails: ['ann@example.com'] } })));
  await sleep(3100);
  // A command that only reads erases nothing.
  await box.ok('cards');
  expect(await vaultSize(box)).toBe(1);
  if (who === 'a server') await box.serve();
  else await box.ok('freeze');
  await eventually('an empty vault', async () => (await vaultSize(box)) === 0);
});

test.each([
  ['erase', '--address', 'ann@example.com', '--address', 'bob@example.com'],
  ['verify', '--checkpoint', 'monday.json', '--checkpoint', 'friday.json'],
  ['replay', '--with', 'one.yaml', '--with', 'other.yaml'],
])('%s refuses a second %s, and does not drop the first', async (...args) => {
  expect(await new Sandbox().run(args)).toMatchObject({ code: 2, stderr: expect.stringContaining('given twice') });
});
