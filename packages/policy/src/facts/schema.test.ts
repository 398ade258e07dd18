import { expect, test } from 'vitest';
import { assertFits, compileInput } from './schema.ts';

const point = { type: 'object', properties: { x: { type: 'number' } } };
const DRAFT_07 = 'http://json-schema.org/draft-07/schema#';

test.each([
  ['plain', { properties: { at: point } }],
  ['open at the top', { properties: { at: point }, additionalProperties: true }],
  [
    'open behind a reference',
    { $ref: '#/$defs/all', $defs: { all: { properties: { at: point }, additionalProperties: true } } },
  ],
  ['open to the unevaluated', { properties: { at: point }, unevaluatedProperties: true }],
  ['by reference', { properties: { at: { $ref: '#/$defs/point' } }, $defs: { point } }],
  ['draft-07', { $schema: DRAFT_07, properties: { at: { $ref: '#/definitions/point' } }, definitions: { point } }],
  ['composed', { allOf: [{ properties: { at: point } }, { properties: { other: {} } }] }],
  ['nullable', { properties: { at: { anyOf: [point, { type: 'null' }] } } }],
])('a %s schema refuses what it does not declare, at any depth', (_, schema) => {
  expect(() => assertFits(schema, { at: { x: 1 } })).not.toThrow();
  expect(() => assertFits(schema, { at: { x: 1 }, extra: 1 })).toThrow('extra: is not an argument');
  expect(() => assertFits(schema, { at: { x: 1, y: 2 } })).toThrow('at.y: is not an argument');
  expect(() => assertFits(schema, { constructor: 1 })).toThrow('constructor: is not an argument');
});

test('an object that declares no fields is content', () => {
  expect(() => assertFits({ properties: { data: { type: 'object' } } }, { data: { any: 1 } })).not.toThrow();
});

test("a schema's own maxItems replaces the default", () => {
  expect(() => assertFits({ properties: { all: { maxItems: 2000 } } }, { all: Array(1500).fill(0) })).not.toThrow();
});

test('a value that would keep a pattern busy for years is refused', () => {
  const schema = { properties: { name: { type: 'string', pattern: '^(a+)+$' } } };
  expect(() => assertFits(schema, { name: `${'a'.repeat(80)}!` })).toThrow("to check against the tool's schema");
  expect(() => assertFits(schema, { name: 'aaa' })).not.toThrow();
});

test.each([
  ['cents', { type: 'number', multipleOf: 0.01 }, [19.99, 0.07, -1.1, 1e21], [0.075, 1e-9]],
  ['a pattern that Unicode mode refuses', { type: 'string', pattern: '^[\\w-.]+\\@$' }, ['a-b.c@'], ['a b@']],
  ['a pattern that needs Unicode mode', { type: 'string', pattern: '^\\p{L}+$' }, ['Grüße'], ['p{L}']],
  ['a draft-07 tuple, with no $schema', { items: [{ type: 'string' }, { type: 'number' }] }, [['a', 1]], [[1, 'a']]],
])('%s: values are judged as the schema means', (_, value, fitting, others) => {
  const schema = { type: 'object', properties: { value } };
  compileInput(schema, false);
  for (const value of fitting) expect(() => assertFits(schema, { value })).not.toThrow();
  for (const value of others) expect(() => assertFits(schema, { value })).toThrow(/^value.*: must/);
});

test.each([{}, { $schema: DRAFT_07 }, { $id: 'https://tools.test/tree' }])(
  'a schema with %j may refer to its own root',
  (head) => {
    const schema = { ...head, properties: { name: { type: 'string' }, children: { items: { $ref: '#' } } } };
    compileInput(schema, false);
    expect(() => assertFits(schema, { children: [{ name: 'a', children: [] }] })).not.toThrow();
    expect(() => assertFits(schema, { children: [{ extra: 1 }] })).toThrow('children[0].extra: is not an argument');
  },
);

test('a schema that refers to itself without end refuses the call', () => {
  expect(() => assertFits({ allOf: [{ $ref: '#' }] }, {})).toThrow(/without end|took over/);
});

test("an int64's bounds, as a file's reader gives them, are numbers", () => {
  const schema = {
    properties: { n: { type: 'integer', minimum: '-9223372036854775808', maximum: '9223372036854775807' } },
  };
  compileInput(schema, false);
  expect(() => assertFits(schema, { n: 7 })).not.toThrow();
  expect(() => assertFits(schema, { n: 1e20 })).toThrow('n: must be <=');
});

test.each([
  ['draft-04', { id: 'n', type: 'integer', minimum: 0, exclusiveMinimum: true, exclusiveMaximum: false }, [1], [0]],
  ['draft-03', { properties: { a: { type: 'any', required: true } } }, [{ a: [] }], [{}]],
  ['draft-06', { $id: '#/properties/value', type: 'string', examples: 'a' }, ['a'], [1]],
  ['OpenAPI', { anyOf: [{ type: 'STRING', nullable: true }], nullable: true }, ['a', null], [1]],
  ['draft/2019-09', { type: 'object', properties: null, required: null, description: null }, [{ a: 1 }], [1]],
])('a schema in the manner of %s is read for its meaning', (draft, value, fitting, others) => {
  const $schema = draft === 'OpenAPI' ? undefined : `http://json-schema.org/${draft}/schema#`;
  const schema = { $schema, type: 'object', properties: { value, id: { type: 'string' } } };
  compileInput(schema, false);
  for (const value of fitting) expect(() => assertFits(schema, { value, id: 'a' })).not.toThrow();
  for (const value of others) expect(() => assertFits(schema, { value })).toThrow(/^value.*: (must|is required)/);
});
