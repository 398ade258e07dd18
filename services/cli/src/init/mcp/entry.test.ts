import { execFileSync } from 'node:child_process';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { guardedEntry, readGuarded, readUnguarded, unguardedEntry } from './entry.ts';

test("an entry still starts after a version manager has taken Node's folder away", () => {
  const proxied = { subject: 'a', cards: '/p/a.cards.yaml', command: ['server', 'two words'], env: {} };
  const args = ['-p', 'process.argv.slice(-2).join()'];
  const entry = guardedEntry({}, proxied, { command: '/gone/node/v20.19.0/bin/node', args });
  const env = { PATH: dirname(process.execPath) };
  expect(execFileSync(entry.command, entry.args, { env, encoding: 'utf8' })).toBe('server,two words\n');
  expect(readGuarded(entry)).toEqual(proxied);
});

test.for([
  { httpUrl: 'https://a.test' },
  { serverUrl: 'https://a.test', headers: { 'X-Key': 'k' } },
  { url: 'https://a.test' },
  { type: 'streamable-http', url: 'https://a.test' },
  { command: 'server', env: { PERMIT_API_KEY: 'k' } },
])('%j is put back as it was spelled', (entry) => {
  const proxied = { ...readUnguarded(entry), subject: 'a', cards: '/p/a.cards.yaml' };
  const guarded = guardedEntry(entry, proxied, { command: 'node', args: [] });
  expect(unguardedEntry(guarded, readGuarded(guarded))).toEqual(entry);
});
