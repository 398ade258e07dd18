import fc from 'fast-check';
import { expect, test } from 'vitest';
import { assertPlainJson, parseJson } from './json.ts';

test.each([
  ['{"a":1,"a":2}', 'a: is repeated'],
  ['{"a":[0,{"b\\"":1,"c":"}","\\u0062\\"":2}]}', 'a[1].b": is repeated'],
  ['['.repeat(100_000) + ']'.repeat(100_000), 'nests deeper'],
  ['{"token":"secret', /^is not valid JSON$/],
])('text %# is refused', (text, message) => {
  expect(() => parseJson(text)).toThrow(message);
});

test('any JSON without a repeated field parses as usual', () => {
  fc.assert(
    fc.property(fc.json({ maxDepth: 5 }), (text) => {
      expect(parseJson(text)).toEqual(JSON.parse(text));
    }),
    { seed: 20270301, numRuns: 1000 },
  );
});

test.each([['\ud800'], [Number.NaN], [new Date()], [new Map()], [1n], [JSON.parse('{"__proto__":1}')]])(
  'value %# has no single canonical form',
  (value) => {
    expect(() => assertPlainJson({ args: [value] })).toThrow(/^args\[0\]: /);
  },
);

test('an argument that would be rounded to another whole number is refused', () => {
  expect(() => parseJson('[{"args":{"to":[1,-1234567890123456789]}}]')).toThrow('[0].args.to[1]: is too large');
  expect(() => parseJson('{"args":{"n":9007199254740993}}')).toThrow('is too large');
  const exact = '[9007199254740992,1234567890123456800,1230000000000000000000000,0.10000000000000001,1e21]';
  for (const text of [`{"args":{"n":${exact}}}`, '{"input":{"maximum":9223372036854775807}}']) {
    expect(parseJson(text)).toEqual(JSON.parse(text));
  }
});
