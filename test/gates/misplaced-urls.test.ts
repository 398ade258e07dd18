import { expect, test } from 'vitest';
import { realPath } from '../../packages/client/src/real-path.ts';
import { logCard, tool } from '../support/fixtures.ts';
import { memoryLedger } from '../support/memory-ledger.ts';

test.each([
  ['network', 'admin:canary@db.test/x'],
  ['network', 'canary:x-oauth@git.test'],
  ['network', 'intranet:8080/canary'],
  ['network', '/search?token=canary'],
  ['read', 'jdbc:mysql://db.test/a?password=canary'],
  ['read', 'view-source:https://ann:canary@site.test/'],
  ['read', 'ht\ttps://site.test/?token=canary'],
])('a %s of %j is refused, and leaves no secret in the log', async (operation, resource) => {
  const { admin, grant, events } = memoryLedger();
  await grant(logCard({ operations: [operation], scope: { paths: ['/work/**'] } }));
  const answer = await admin.call({ subject: 'reader', tool: 'fs.read', operation, resource, cwd: '/work' });
  expect(answer.decision).toBe('deny');
  expect(JSON.stringify(await events())).not.toContain('canary');
});

test('a host of one word, with its port and a path, is a URL', async () => {
  const { grant, reason } = memoryLedger();
  await grant(logCard({ operations: ['network'], scope: { domains: ['intranet:8080'] } }));
  const call = { subject: 'reader', tool: 'fs.read', operation: 'network', resource: 'intranet:8080/wiki' };
  expect(await reason(call)).toBe('allowed');
});

test.each(['file:///etc/passwd', 'file:/etc/passwd', 'https://site.test/?token=canary'])(
  '%s is not taken for a path beneath the working folder',
  async (path) => {
    const { define, grant, reason, events } = memoryLedger();
    await define(tool('fs.read', 'read', { path: 'path' }));
    await grant(logCard({ scope: { paths: ['/work/**'] } }));
    const call = { subject: 'reader', tool: 'fs.read', cwd: '/work', args: { path: realPath(path, '/work') } };
    expect(await reason(call)).toBe('invalid_arguments');
    expect(JSON.stringify(await events())).not.toContain('canary');
  },
);
