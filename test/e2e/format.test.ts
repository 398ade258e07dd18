import { createHash, createPublicKey, verify } from 'node:crypto';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import canonicalize from 'canonicalize';
import { expect, test } from 'vitest';
import { ROOT, Sandbox } from '../support/sandbox.ts';

const sample = (name) => join(ROOT, 'test/fixtures/format-1', name);
const textOf = (name) => readFileSync(sample(name), 'utf8').trim();

function opened() {
  const box = new Sandbox();
  cpSync(sample('data'), box.data, { recursive: true });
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

test('its documents, ids, budgets, vault and key all still hold', async () => {
  const box = opened();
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
});
