import { hash } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { SqliteVault } from './vault.ts';

test('a scrub clears the copies that SQLite leaves when it moves entries between pages', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'permit-test-'));
  const path = join(folder, 'vault.db');
  const vault = new SqliteVault(path);
  onTestFinished(() => vault.close().then(() => rmSync(folder, { recursive: true })));
  const erased = new Set();
  let live = [];
  for (let round = 0; round < 12; round++) {
    const entries = Array.from({ length: 1000 }, (_, n) => {
      const noise = hash('sha256', `${round} ${n}`, 'buffer');
      const id = noise.toString('hex', 0, 6);
      return { id, at_ms: 0, noise, data: Buffer.from(`<${id}>`.repeat(4 + ((noise[7] * noise[8]) >> 10))) };
    });
    await vault.put('t', entries);
    const all = [...live, ...entries];
    const gone = all.filter(({ noise }) => noise[10 + round] < 100).map(({ id }) => id);
    await vault.erase('t', gone);
    for (const id of gone) erased.add(id);
    live = all.filter(({ id }) => !erased.has(id));
  }
  const strays = () => [...readFileSync(path, 'latin1').matchAll(/<(\w{12})>/g)].filter(([, id]) => erased.has(id));
  expect(strays().length).toBeGreaterThan(0);
  await vault.scrub();
  expect(strays()).toEqual([]);
  expect(await vault.list('t', '', 99_999)).toHaveLength(live.length);
});
