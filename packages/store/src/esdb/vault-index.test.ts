import fc from 'fast-check';
import { expect, test } from 'vitest';
import { VaultIndex } from './vault-index.ts';

const SEED = 20270305;

test(`a page is that of a sorted list, whatever was put and erased between pages (seed ${SEED})`, () => {
  const [index, model] = [new VaultIndex(), new Set()];
  const id = fc.nat(4000).map(String);
  const step = fc.tuple(
    fc.boolean(),
    fc.array(id, { maxLength: 200, size: 'max' }),
    id,
    fc.integer({ min: 1, max: 50 }),
  );
  for (const [revision, [puts, ids, after, limit]] of fc.sample(step, { seed: SEED, numRuns: 200 }).entries()) {
    const change = puts ? { put: ids.map((id) => ({ id, at_ms: 1 })) } : { erased: ids, seen: revision };
    index.apply({ revision, data: Buffer.from(JSON.stringify(change)) });
    for (const id of ids) model[puts ? 'add' : 'delete'](id);
    const expected = [...model].filter((id) => id > after).sort();
    expect(index.page(after, limit).map(({ id }) => id)).toEqual(expected.slice(0, limit));
  }
});
