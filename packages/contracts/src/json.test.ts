import fc from 'fast-check';
import { expect, test } from 'vitest';
import { assertPlainJson, parseJson } from './json.ts';
import { parse } from './problem.ts';
import { read } from './read.ts';
import { CallRequest, OutcomeRequest, ReceiptRequest } from './requests.ts';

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

test.each([
  ['call', CallRequest, { tool: 'fs.read@1' }],
  ['outcome', OutcomeRequest, { status: 'failed' }],
  ['receipt', ReceiptRequest, { status: 'failed', call: 'c' }],
])('the compiled schema of a %s takes and refuses what the plain one does', (_, schema, least) => {
  const near = ['a', ' a', '', 'a@b c', '12.5', 2, 2.5, -1, true, null, undefined, ['a'], 'é'.repeat(201), 'unknown'];
  const value = fc.oneof(
    fc.constantFrom(...near),
    fc.dictionary(fc.constantFrom('bytes', 'calls', '1'), fc.constantFrom(...near)),
  );
  const changes = fc.dictionary(fc.constantFrom('extra', ...Object.keys(schema.shape)), value, { maxKeys: 2 });
  const verdict = (check, input) => {
    try {
      return check(schema, input);
    } catch ({ message }) {
      return message;
    }
  };
  for (let use = 0; use < 200; use++) read(schema, least);
  fc.assert(
    fc.property(changes, (change) => {
      expect(verdict(read, { ...least, ...change })).toEqual(verdict(parse, { ...least, ...change }));
    }),
    { seed: 20270303, numRuns: 3000 },
  );
});
