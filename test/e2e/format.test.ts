import { createHash, createHmac, createPublicKey, verify } from 'node:crypto';
import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import canonicalize from 'canonicalize';
import { expect, test } from 'vitest';
import { noPostgres } from '../support/postgres.ts';
import { inEsdbStandIn, inPostgres } from '../support/released-stores.ts';
import { ROOT, Sandbox } from '../support/sandbox.ts';

const sample = (name, format = 1) => join(ROOT, `test/fixtures/format-${format}`, name);
const textOf = (name, format) => readFileSync(sample(name, format), 'utf8').trim();

function opened(format) {
  const box = new Sandbox();
  cpSync(sample('data', format), box.data, { recursive: true });
  return box;
}

test('the sample is what docs/reference/log-format.md says, read with none of our code', () => {
  const lines = textOf('export.jsonl').split('\n');
  const { signature, ...checkpoint } = JSON.parse(lines.pop());
  let hash = '0'.repeat(64);
  for (const [index, line] of lines.entries()) {
    expect(canonicalize(JSON.parse(line))).toBe(line);
    expect(JSON.parse(line)).toMatchObject({ v: 1, seq: index + 1, prev: hash });
    hash = createHash('sha256').update(`\0${line}`).digest('hex');
  }
  const key = JSON.parse(textOf('public-key.json')).keys.find(({ kid }) => kid === checkpoint.key);
  const signed = Buffer.from(canonicalize({ ...checkpoint, hash }));
  expect(verify(null, signed, createPublicKey({ key, format: 'jwk' }), Buffer.from(signature, 'base64url'))).toBe(true);
});

test('its export verifies and replays, and its folder exports the same bytes', async () => {
  const box = opened();
  const offline = [sample('export.jsonl'), '--public-key', sample('public-key.json')];
  await box.ok('verify', ...offline);
  expect(await box.ok('replay', ...offline)).toMatchObject({ calls: 7, differences: 0 });
  expect((await box.run(['export', '-'])).stdout.trim()).toBe(textOf('export.jsonl'));
});

test.for([
  { name: 'SQLite' },
  { name: 'PostgreSQL', layOut: inPostgres, absent: noPostgres },
  { name: 'the EventStoreDB stand-in', layOut: inEsdbStandIn },
])('in $name, its documents, ids, budgets, vault and key all still hold', async ({ layOut, absent }, { skip }) => {
  skip(absent === true);
  const box = opened();
  if (layOut) {
    box.env.PERMIT_STORE = await layOut(box.data);
    for (const name of ['log.db', 'vault.db']) rmSync(join(box.data, name));
    expect((await box.run(['export', '-'])).stdout.trim()).toBe(textOf('export.jsonl'));
  }
  expect((await box.ok('apply', sample('policy.yaml'))).changed).toBe(false);
  const grants = (await box.json('grant', sample('cards.yaml'))).lines;
  expect(grants.map(({ changed, state }) => [changed, state])).toEqual([
    [false, 'live'],
    [false, 'live'],
    [false, 'revoked'],
    [false, 'expired'],
  ]);
  const again = (await box.json('call', sample('calls.jsonl'))).lines;
  expect(again.map(({ reason }) => reason)).toEqual([...Array(5).fill('duplicate_call'), 'scope_mismatch']);

  const server = await box.serve();
  const calls = textOf('calls.jsonl')
    .split('\n')
    .map((line) => ({ ...JSON.parse(line), id: undefined }));
  const fresh = await server.as(textOf('worker-key.txt')).post('/v1/calls', calls);
  expect(fresh.map(({ reason }) => reason)).toEqual([
    'allowed',
    'approval_required',
    'outcome_pending',
    'allowed',
    'allowed',
    'scope_mismatch',
  ]);
  expect((await box.json('cards')).lines.slice(0, 2).map(({ used }) => used)).toMatchObject([
    { amount: 55.5 },
    { calls: 4, bytes: 600 },
  ]);
  const reviewed = (await box.json('calls')).lines.find(({ id }) => id === 'reviewed');
  expect(reviewed.review.note).toBe('Agreed by phone');
  expect(await box.ok('replay')).toMatchObject({ calls: 19, differences: 0 });
});

test('the seals of format 2 are what the same page says', () => {
  const { secret, signing } = JSON.parse(textOf('data/keyring.json', 2));
  const hmac = (key, text) => createHmac('sha256', key).update(text).digest();
  const log = new Sqlite(join(opened(2).data, 'log.db'));
  const sealed = log.prepare('SELECT text, seal FROM events WHERE seal NOTNULL').all();
  log.close();
  expect(sealed.length).toBeGreaterThan(2);
  for (const { text, seal } of sealed) {
    const { seq } = JSON.parse(text);
    const key = hmac(Buffer.from(secret, 'base64url'), `seal\n${signing[seq === 1 ? 0 : 1].d}`);
    const hash = createHash('sha256').update(`\0${text}`).digest('hex');
    expect(JSON.parse(seal)).toMatchObject({
      v: 2,
      mac: hmac(key, `2\ndefault\n${seq}\n${hash}`).toString('hex', 0, 16),
    });
  }
});

test('a folder in format 2 exports the same bytes, and keeps its ids and its budget', async () => {
  const box = opened(2);
  expect((await box.run(['export', '-'])).stdout.trim()).toBe(textOf('export.jsonl', 2));
  const [first] = textOf('calls.jsonl', 2).split('\n');
  const input = ['first', 'third', 'fourth'].map((id) => JSON.stringify({ ...JSON.parse(first), id })).join('\n');
  const { stdout } = await box.run(['call', '-', '--json'], { input });
  expect(stdout.match(/(?<="reason":")\w+/g)).toEqual(['duplicate_call', 'allowed', 'limit_exceeded']);
});
