import { expect, test } from 'vitest';
import { Draft } from './draft.ts';

test('rolling back restores what was changed, added and removed since the mark, and no more', () => {
  const base = new Draft();
  for (const key of ['changed', 'removed', 'removed before']) base.set('names', key, ['base']);
  const draft = new Draft(base);
  draft.set('names', 'changed', ['kept']);
  draft.set('names', 'removed before', undefined);

  draft.mark();
  for (const key of ['changed', 'changed', 'added', 'removed before']) draft.set('names', key, [String(key.length)]);
  draft.set('names', 'removed', undefined);
  expect(draft.get('names', 'removed')).toBeUndefined();
  draft.rollBack();

  expect(['changed', 'added', 'removed', 'removed before'].map((key) => draft.get('names', key))).toEqual([
    ['kept'],
    undefined,
    ['base'],
    undefined,
  ]);
  expect([...draft.changes.get('names').keys()]).toEqual(['changed', 'removed before']);
});
