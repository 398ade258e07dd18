import { createHash } from 'node:crypto';
import canonicalize from 'canonicalize';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { canonical, hashEvent, serializeEvent } from './canonical.ts';

test('fields are sorted by UTF-16 code unit, whatever order an engine keeps them in', () => {
  expect(canonical({ b: 1, 10: 1, 9: 1, '\uFF21': 1, '😀': 1, A: { z: [], y: {} } })).toBe(
    '{"10":1,"9":1,"A":{"y":{},"z":[]},"b":1,"😀":1,"\uFF21":1}',
  );
});

test('numbers and text have one spelling', () => {
  expect(canonical([1.0, -0, 1e21, 1e-7, 0.1 + 0.2, '\u001f\n"\\/é\u2028'])).toBe(
    '[1,0,1e+21,1e-7,0.30000000000000004,"\\u001f\\n\\"\\\\/é\u2028"]',
  );
});

test('a field that is not there leaves no trace', () => {
  expect(canonical({ a: undefined, b: [undefined, null] })).toBe('{"b":[null,null]}');
});

test.each([['\ud800'], [Number.NaN], [{ '\udc00': 1 }]])('value %# has no canonical form', (value) => {
  expect(() => canonical([value])).toThrow();
});

test("an event's hash is an RFC 9162 leaf hash", () => {
  expect(hashEvent('{"é":1}')).toBe(createHash('sha256').update(Buffer.of(0)).update('{"é":1}').digest('hex'));
});

test.each([0, 16_370, 16_380, 100_000])('an event with %i characters of each kind is hashed as stored', (length) => {
  const event = { plain: 'a'.repeat(length), wide: '\n€'.repeat(length), z: 1 };
  const text = canonicalize(event);
  expect(serializeEvent(event)).toEqual({ text, hash: hashEvent(text), bytes: Buffer.byteLength(text) });
});

test('any JSON has the bytes that another implementation gives it', () => {
  const value = fc.jsonValue({ stringUnit: 'grapheme' });
  const wide = fc.dictionary(fc.string({ unit: 'binary' }), fc.string({ unit: 'binary-ascii' }), {
    maxKeys: 40,
    size: 'max',
  });
  fc.assert(
    fc.property(fc.oneof(value, wide), (json) => void expect(canonical(json)).toBe(canonicalize(json))),
    { seed: 20270301, numRuns: 2000 },
  );
});
