import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { replay } from '@permit/ledger';
import { ArchiveFolder, archive } from '@permit/maintenance';
import { expect } from 'vitest';
import { deployment } from './deployment.ts';
import { logCard, logRead } from './fixtures.ts';

export const LATER_MS = Date.now() + 600_000;

/** Event 1 grants a card of three calls, 2 allows the call `once`, and 3 settles it. */
export async function used(url?: string) {
  const site = deployment(url);
  const a = await site.node();
  await a.admin.grant([logCard({ id: 'three', limit: { calls: 3 } })]);
  await a.admin.call(logRead({ id: 'once', resource: '/workspace/logs/telling.json' }));
  await a.admin.report('once', { status: 'succeeded' });
  const path = join(site.data, 'archive');
  const move = (options = {}, to = path, on = a) =>
    archive(on.ledger, 'default', to, { by: 'local:ops', before_ms: LATER_MS, ...options });
  const archived = (from = path) => ArchiveFolder.find(from).read(a.ledger.parts.keyring.lookup);
  return { ...site, a, path, move, archived };
}

export async function expectTwoLeft(node) {
  expect(await node.reason(logRead({ id: 'once', resource: '/workspace/logs/telling.json' }))).toBe('duplicate_call');
  const reasons = [await node.reason(logRead()), await node.reason(logRead()), await node.reason(logRead())];
  expect(reasons).toEqual(['allowed', 'allowed', 'limit_exceeded']);
}

export const replayed = (history) => replay(history, () => {});
export const filesIn = (path) => readdirSync(join(path, 'default')).map((name) => join(path, 'default', name));
