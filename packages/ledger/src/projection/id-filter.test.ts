import { expect, onTestFinished, test } from 'vitest';
import { ProjectionFile } from './file.ts';
import { projectionWriter } from './writer.ts';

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
  return { file, ids, find: (id) => file.call(id, base)?.id };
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
