import { hash } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { SqliteVault } from './vault.ts';

// Nothing else waits for this thread, so an erasure need not pause.
vi.mock('node:timers/promises', () => ({ setTimeout: async () => {} }));

/** The vault as release 0.1 writes it. */
function releasedVault(path) {
  const database = new Sqlite(path).exec(`PRAGMA secure_delete = ON; PRAGMA user_version = 1; CREATE TABLE vault (
    tenant TEXT NOT NULL, id TEXT NOT NULL, at_ms INTEGER NOT NULL, data BLOB NOT NULL, PRIMARY KEY (tenant, id))`);
  onTestFinished(() => database.close());
  const each = (sql, rowOf) =>
    database.transaction((tenant, items) => {
      for (const item of items) database.prepare(sql).run(tenant, ...rowOf(item));
    });
  return {
    put: each('INSERT OR REPLACE INTO vault VALUES (?, ?, ?, ?)', ({ id, at_ms, data }) => [id, at_ms, data]),
    erase: each('DELETE FROM vault WHERE tenant = ? AND id = ?', (id) => [id]),
  };
}

test('no copy of an erased entry stays in the file, though release 0.1 left some as it moved rows between pages', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'permit-test-'));
  const path = join(folder, 'vault.db');
  const [released, vault] = [releasedVault(path), new SqliteVault(path)];
  onTestFinished(() => vault.close().then(() => rmSync(folder, { recursive: true })));
  const erased = new Set();
  let live = [];
  const churn = async (writer, name) => {
    for (let round = 0; round < 12; round++) {
      const entries = Array.from({ length: 1000 }, (_, n) => {
        const noise = hash('sha256', `${name}${round} ${n}`, 'buffer');
        const id = noise.toString('hex', 0, 6);
        return { id, at_ms: 0, noise, data: Buffer.from(`<${id}>`.repeat(4 + ((noise[7] * noise[8]) >> 10))) };
      });
      await writer.put('t', entries);
      const all = [...live, ...entries];
      const gone = all.filter(({ noise }) => noise[10 + round] < 100).map(({ id }) => id);
      await writer.erase('t', gone);
      for (const id of gone) erased.add(id);
      live = all.filter(({ id }) => !erased.has(id));
    }
    return [...readFileSync(path, 'latin1').matchAll(/<(\w{12})>/g)].filter(([, id]) => erased.has(id)).length;
  };
  expect(await churn(released, '')).toBeGreaterThan(0);
  expect(await churn(vault, 'new')).toBe(0);

  const late = { id: 'late', at_ms: 0, data: Buffer.from('from release 0.1') };
  released.put('t', [late]);
  const all = [...live, late];
  const found = await vault.get(
    't',
    all.map(({ id }) => id),
  );
  expect(found.map(({ data }) => String(data)).sort()).toEqual(all.map(({ data }) => String(data)).sort());
});
