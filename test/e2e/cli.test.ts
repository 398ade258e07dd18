import { existsSync, mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { logCard, logRead } from '../support/fixtures.ts';
import { keyPair } from '../support/key-pair.ts';
import { eventually, Sandbox, started } from '../support/sandbox.ts';

const YAML =
  'id: café\nsubject: reader\ntools: [fs.read]\noperations: [read]\nscope:\n  paths: [/workspace/logs/*.json]\nlimit:\n  calls: 2\nttl: 1h\n';
const jsonLines = (...values) => values.map((value) => JSON.stringify(value)).join('\n');

test('check decides offline, exits by the decision, and records nothing', async () => {
  const box = new Sandbox();
  const check = async (card, call, ...flags) => {
    const { code, last } = await box.json(
      'check',
      box.file(logCard({ subject: undefined, ...card })),
      box.file(logRead({ subject: undefined, ...call })),
      ...flags,
    );
    return [code, last.reason];
  };
  const until = { ttl: undefined, expires_at: '2030-01-01T00:00:00Z' };
  expect(await check(until, { subject: 'any' }, '--at', '2029-12-31T23:59:59Z')).toEqual([0, 'allowed']);
  expect(await check(until, {}, '--at', '2030-01-01T00:00:00Z')).toEqual([1, 'card_expired']);
  expect(await check({ subject: 'one' }, { subject: 'other' })).toEqual([1, 'no_card']);
  expect(await check({ requires_human_for: ['read'] }, {})).toEqual([3, 'approval_required']);
  expect(existsSync(box.data)).toBe(false);
});

test.each(['local', 'over --url'])('a card is granted, spent, listed and revoked, %s', async (how) => {
  const { box, server, key } = await started();
  if (how !== 'local')
    Object.assign(box.env, { PERMIT_URL: server.url, PERMIT_KEY: key, PERMIT_DATA: join(box.home, 'unused') });
  const card = box.file(YAML);
  await box.ok('grant', card);
  const calls = await box.json('call', box.file(jsonLines(...['a', 'b', 'c'].map((id) => logRead({ id })))));
  expect([calls.code, ...calls.lines.map(({ reason }) => reason)]).toEqual([1, 'allowed', 'allowed', 'limit_exceeded']);
  await box.ok('outcome', 'a', 'succeeded', '--usage', 'bytes=512');
  expect((await box.run(['cards'])).stdout).toMatch(/café +reader +live +fs\.read +2\/2 calls/);
  expect((await box.json('calls', '--state', 'succeeded')).lines).toMatchObject([{ id: 'a', charged: { bytes: 512 } }]);

  expect((await box.ok('grant', card)).changed).toBe(false);
  const { id } = await box.ok('grant', '--new', card);
  const read = async () =>
    JSON.parse((await box.run(['call', '-', '--json'], { input: jsonLines(logRead({ card: id })) })).stdout).reason;
  await box.ok('freeze');
  expect(await read()).toBe('ledger_frozen');
  await box.ok('unfreeze');
  expect(await read()).toBe('allowed');
  await box.ok('revoke', id);
  expect(await read()).toBe('card_revoked');
  expect(existsSync(join(box.home, 'unused'))).toBe(false);
});

test('an error names the file, the line and the cause, and applies none of the file', async () => {
  const box = new Sandbox();
  box.file(`${YAML}---\n${YAML.replace('café', 'two').replace('calls', 'cals')}`, 'cards.yaml');
  box.file(jsonLines(logRead(), logRead({ subjet: 'x' })), 'calls.jsonl');
  expect(await box.run(['grant', 'cards.yaml'])).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining('cards.yaml:18: limit.cals: is not calls'),
  });
  expect((await box.run(['call', 'calls.jsonl'])).stderr).toContain('calls.jsonl:2: subjet: is not a known field');
  expect((await box.run(['grant', 'missing.yaml'])).stderr).toContain('missing.yaml: there is no such file');
  expect((await box.run(['call', box.file(logRead()), '--wait', '5'])).stderr).toContain('--wait: must be a duration');
  expect((await box.json('log')).lines).toEqual([]);
});

test('a card is the same card however it was saved, or the message says how to save it', async () => {
  const box = new Sandbox();
  await box.ok('grant', box.file(YAML));
  for (const bytes of [`\uFEFF${YAML.replaceAll('\n', '\r\n')}`, Buffer.from(`\uFEFF${YAML}`, 'utf16le')]) {
    expect(await box.ok('grant', box.file(bytes))).toMatchObject({ id: 'café', changed: false });
  }
  expect((await box.run(['grant', box.file(Buffer.from(YAML, 'latin1'))])).stderr).toMatch(
    /:1: .*Save the file as UTF-8/,
  );
});

test('links are resolved in a grant and in a call', async () => {
  const box = new Sandbox();
  const at = (name) => join(box.work, name);
  for (const name of ['in/file', 'out/secret', 'out/deep/file']) box.file('text', name);
  const links = {
    alias: 'in',
    'in/out': '../out/secret',
    'in/near': 'file',
    'in/dangling': '../out/new',
    'in/folder': '../out/deep',
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, at(name));
  await box.ok('grant', box.file(logCard({ scope: { paths: [at('alias/**')] } })));
  const paths = [
    'in/file',
    'alias/near',
    'in/new',
    'in/out',
    'in/dangling',
    'in/folder/../secret',
    'in/missing/../out',
  ];
  const { lines } = await box.json(
    'call',
    box.file(jsonLines(...paths.map((resource) => logRead({ resource, cwd: box.work })))),
  );
  expect(lines.map(({ decision }) => decision)).toEqual(['allow', 'allow', 'allow', 'deny', 'deny', 'deny', 'deny']);
});

test("a folder is deleted with all in it, and the ledger's own is never in scope", async () => {
  const box = new Sandbox();
  mkdirSync(join(box.work, 'app'));
  await box.ok(
    'grant',
    box.file(
      logCard({
        operations: ['read', 'delete'],
        scope: { paths: [`${box.home}/**`], except: [`${box.work}/app/.env`] },
      }),
    ),
  );
  const calls = [
    { resource: `${box.work}/app` },
    { resource: `${box.work}/app`, operation: 'delete' },
    { resource: `${box.data}/keyring.json` },
  ];
  const { lines } = await box.json('call', box.file(jsonLines(...calls.map(logRead))));
  expect(lines.map(({ reason }) => reason)).toEqual(['allowed', 'scope_mismatch', 'scope_mismatch']);
});

test("an agent's text cannot drive the terminal", async () => {
  const box = new Sandbox();
  await box.ok('grant', box.file(logCard()));
  const call = box.file(logRead({ resource: '/a\u001b[2J\nallow\u202e\u009b' }));
  for (const args of [['call', call], ['calls'], ['log'], ['log', '--json']]) {
    const { stdout } = await box.run(args);
    expect(stdout).toContain('\\u001b[2J');
    expect(stdout).not.toMatch(/[^\n -~]|^allow/m);
  }
});

test('log --follow prints what another process appends', async () => {
  const box = new Sandbox();
  let printed = '';
  box.spawn(['log', '--follow']).stdout.on('data', (chunk) => {
    printed += chunk;
  });
  await box.key('root', 'admin');
  await box.ok('freeze');
  await eventually('both events', () => printed.includes('ledger.frozen'));
  expect(printed.trim().split('\n')).toHaveLength(2);
});

test('processes that start together on a new folder share one keyring and one limit', async () => {
  const box = new Sandbox();
  const card = box.file(logCard());
  const calls = box.file(jsonLines(...Array(25).fill(logRead())));
  const runs = await Promise.all(
    Array.from({ length: 4 }, () => box.ok('grant', card).then(() => box.json('call', calls))),
  );
  expect(runs.flatMap(({ lines }) => lines).filter(({ decision }) => decision === 'allow')).toHaveLength(20);
});

test('a ledger that has lost its keyring refuses to go on, and makes no new one', async () => {
  const box = new Sandbox();
  await box.key('root', 'admin');
  rmSync(join(box.data, 'keyring.json'));
  expect(await box.run(['unfreeze'])).toMatchObject({ code: 2, stderr: expect.stringContaining('keyring') });
  expect(existsSync(join(box.data, 'keyring.json'))).toBe(false);
});

test('a command that only reads makes no ledger where there is none, and says so', async () => {
  const box = new Sandbox();
  const absent = expect.stringContaining(`There is no ledger in ${box.data}`);
  for (const list of [['cards'], ['cards', '--at', '1h'], ['calls'], ['log'], ['keys', 'list']]) {
    expect(await box.json(...list), list[0]).toMatchObject({ code: 0, lines: [], stderr: absent });
  }
  for (const audit of ['verify', 'replay']) expect((await box.run([audit])).code, audit).toBe(1);
  const refused = [['export', 'log.jsonl'], ['backup', 'saved'], ['checkpoint'], ['explain', 'c-1'], ['rebuild']];
  for (const args of [...refused, ['learn', '--subject', 'coder']]) {
    expect(await box.run(args), args[0]).toMatchObject({ code: 2, stdout: '', stderr: absent });
  }
  expect((await box.run(['calls', '--data', box.work])).code).toBe(0);
  expect([existsSync(box.data), readdirSync(box.work)]).toEqual([false, []]);
  expect((await box.run(['calls', '--data', box.file('a file')])).code).toBe(2);
});

test('a ledger that has lost its log is not taken for none', async () => {
  const box = new Sandbox();
  await box.key('root', 'admin');
  rmSync(join(box.data, 'log.db'));
  expect(await box.run(['calls'])).toMatchObject({ code: 2, stderr: expect.stringContaining('permit recover') });
});

test('an option that is given twice is refused, since one of its values would be lost', async () => {
  const box = new Sandbox();
  await box.ok('grant', box.file(logCard()));
  await box.ok('call', box.file(logRead({ id: 'a' })));
  for (const args of [
    ['outcome', 'a', 'succeeded', '--usage', 'bytes=512', '--usage', 'pages=2'],
    ['keys', 'create', 'desk', '--as', 'reporter', '--tools', 'a', '--tools', 'b'],
  ]) {
    expect(await box.run(args)).toMatchObject({ code: 2, stderr: expect.stringContaining('given twice') });
  }
  expect((await box.json('log')).lines).toHaveLength(2);
});

test('a public key is read however it was saved', async () => {
  const box = new Sandbox();
  const pem = keyPair().publicKey.export({ type: 'spki', format: 'pem' });
  const saved = box.file(Buffer.from(`\uFEFF${pem.replaceAll('\n', '\r\n')}`, 'utf16le'));
  expect(await box.key('sender', 'executor', '--public-key', saved)).toEqual(expect.any(String));
});

test('help opens with examples, and a slip in a command exits 2', async () => {
  const box = new Sandbox();
  for (const args of [[], ['grant'], ['keys', 'create']]) {
    expect(await box.run([...args, '--help'])).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^Examples:\n {2}permit /),
    });
  }
  for (const args of [['grnat'], ['revoke'], ['cards', '--nope']]) expect((await box.run(args)).code).toBe(2);
});
