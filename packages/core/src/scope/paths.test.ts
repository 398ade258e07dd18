import { posix } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compileGlob, globCoversTree, globMatches, globReachesInto, normalizePath } from './paths.ts';

const seeded = { seed: 20270301, numRuns: 3000 };
const word = (...letters) => fc.string({ unit: fc.constantFrom(...letters), minLength: 1, maxLength: 4 });
const pattern = fc.array(
  fc.oneof(
    fc.constant('**'),
    word('a', 'b', '*').map((text) => text.replace(/\*+/g, '*')),
  ),
  { minLength: 1, maxLength: 4 },
);
const path = fc.array(word('a', 'b'), { maxLength: 4 });
const compiled = (segments) => compileGlob(`/${segments.join('/')}`);

test('a glob matches what its regular expression does', () => {
  const expression = (segments) =>
    new RegExp(
      `^${segments.map((one) => (one === '**' ? '(/[^/]+)*' : `/${one.replaceAll('*', '[^/]*')}`)).join('')}$`,
    );
  fc.assert(
    fc.property(pattern, path, (segments, names) => {
      expect(globMatches(compiled(segments), names)).toBe(
        expression(segments).test(names.map((name) => `/${name}`).join('')),
      );
    }),
    seeded,
  );
});

test('a covered tree has nothing uncovered in it, and an unreached one has no match in it', () => {
  fc.assert(
    fc.property(pattern, path, path, (segments, folder, beneath) => {
      const glob = compiled(segments);
      const matches = globMatches(glob, [...folder, ...beneath]);
      if (globCoversTree(glob, folder)) expect(matches).toBe(true);
      if (!globReachesInto(glob, folder)) expect(matches).toBe(false);
    }),
    seeded,
  );
});

test('a path is normalized as POSIX has it', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom('a', '.', '/'), maxLength: 12 }), (text) => {
      expect(normalizePath(`/${text}`)).toBe(posix.resolve(`/${text}`));
    }),
    seeded,
  );
});
