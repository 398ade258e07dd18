import { MemoryStore } from '@permit/store';
import { expect, onTestFinished, test } from 'vitest';
import { logCard, logRead } from '../../../../test/support/fixtures.ts';
import { memoryLedger } from '../../../../test/support/memory-ledger.ts';
import { Keyring, newKeyringFile } from '../keys/keyring.ts';
import { ProjectionFile } from './file.ts';
import { hashId, projectionWriter } from './writer.ts';

const GENERATION = 2 ** 18;

/** A file with ids in four generations, written in flushes that end within one, at its edge, and past two. */
function longFile() {
  const file = new ProjectionFile(':memory:');
  onTestFinished(() => void file.database.close());
  const write = projectionWriter.prepare(file.database);
  const ids = [];
  let base = 0;
  for (const seq of [500, GENERATION - 1, GENERATION + 300, 3 * GENERATION + 200]) {
    const seqs = Array.from({ length: 400 }, (_, n) => seq - n);
    ids.push(...seqs.filter((one) => one > base).map((one) => `id-${one}`));
    const calls = seqs
      .filter((one) => one > base)
      .map((one) => [one, `id-${one}`, 0, 'denied', 0, null, JSON.stringify({ id: `id-${one}` })]);
    write({ base, position: { seq, hash: '' }, rows: [], calls });
    base = seq;
  }
  return { file, ids, find: (id) => file.call(id, hashId(id), file.generationsWith(hashId(id), base))?.id };
}

test('an id is found in whichever generation has it, and a new one in none', () => {
  const { file, ids, find } = longFile();
  expect(file.database.prepare('SELECT generation FROM id_filters').pluck().all()).toEqual([0, 1, 2]);
  expect(ids.map(find)).toEqual(ids);
  expect(ids.filter((id) => find(`${id}-new`))).toEqual([]);
});

test('a damaged filter is noticed, since it would make an old id look new', () => {
  const { file, ids, find } = longFile();
  file.database.exec('UPDATE id_filters SET bits = zeroblob(length(bits))');
  expect(() => ids.map(find)).toThrow('filter');
});

test('a busy node still knows every id: its own, those it has not filed yet, and those of another node', async () => {
  const shared = { store: new MemoryStore(), keyring: new Keyring(newKeyringFile()) };
  const [busy, other] = [memoryLedger(shared), memoryLedger(shared)];
  await busy.grant(logCard({ limit: { calls: 1e6 } }));
  const reasons = async (node, from, length) =>
    new Set(await Promise.all(Array.from({ length }, (_, n) => node.reason(logRead({ id: `c-${from + n}` })))));
  await reasons(busy, 0, 5000);
  await reasons(other, 5000, 100);
  await reasons(busy, 5100, 100);
  await busy.ledger.tenant('default').tend();
  expect(await reasons(busy, 0, 5200)).toEqual(new Set(['duplicate_call']));
});
