import { expect, test } from 'vitest';
import { memoryLedger } from '../../../../test/support/memory-ledger.ts';
import { draftCatalog } from './draft.ts';

const text = { type: 'string' };
const offered = (name, inputSchema) => ({ name, inputSchema, annotations: { readOnlyHint: true } });
const taking = (properties, more) => ({ type: 'object', properties, ...more });
const draft = (tools, source) => draftCatalog(tools, { onThisMachine: true, ...source });

/** Applies and grants a draft, and gives what a call to one of its tools is told. */
async function granted({ tools }) {
  const { define, grant, reason } = memoryLedger();
  await define(...tools.map(({ guess: _, ...tool }) => tool));
  const names = tools.map(({ name }) => name);
  await grant({ subject: 'a', tools: names, operations: ['read'], scope: {}, limit: { calls: 99 }, ttl: '1h' });
  return (tool, args = {}) => reason({ subject: 'a', tool, args });
}

test('a tool that cannot be read costs that tool alone', async () => {
  const deep = Array.from({ length: 5000 }).reduce((inner) => ({ not: inner }), {});
  const unreadable = [
    offered('elsewhere', taking({ a: { $ref: 'https://schemas.test/a' } })),
    offered('pattern', taking({ a: { pattern: '(' } })),
    offered('dialect', { $schema: 'https://schemas.test/own' }),
    offered('deep', deep),
    offered('large', taking({ a: { enum: Array.from({ length: 30_000 }, (_, index) => `value ${index}`) } })),
    offered('x'.repeat(201), taking({})),
    offered(7, taking({})),
    offered('fine', taking({})),
  ];
  const odd = offered('odd', taking({ n: { type: 'integer', minimum: 0, exclusiveMinimum: true } }));
  const made = draft([offered('fine', taking({})), ...unreadable, odd]);
  expect(made.skipped).toHaveLength(unreadable.length);
  const ask = await granted(made);
  expect([await ask('fine'), await ask('odd', { n: 1 }), await ask('odd', { n: 0 })]).toEqual([
    'allowed',
    'allowed',
    'invalid_arguments',
  ]);
});

test('every name gets one that a card can hold, and no two share one', async () => {
  const names = ['List All Shares', 'find (beta)', 'a@1', 'a%401', '$get *', 'a,b', 'end ', 'a\u202eb'];
  const made = draft(
    names.map((name) => offered(name, taking({}))),
    { name: 'wiki' },
  );
  const spelled = [
    'List All Shares',
    'find (beta)',
    'a%401',
    'a%25401',
    '%24get%20%2A',
    'a%2Cb',
    'end%20',
    'a%E2%80%AEb',
  ];
  const ask = await granted(made);
  for (const name of spelled) expect(await ask(`wiki/${name}`), name).toBe('allowed');
});

test.each([
  ['declares none', { type: 'object' }, 'allowed'],
  ['allows others', taking({ a: text }, { additionalProperties: true }), 'allowed'],
  ['allows others, as zod writes it', taking({}, { additionalProperties: {} }), 'allowed'],
  ['allows others of a type', taking({}, { additionalProperties: { type: 'number' } }), 'invalid_arguments'],
  ['has an empty list of them', taking({}), 'invalid_arguments'],
  ['forbids others', { type: 'object', additionalProperties: false }, 'invalid_arguments'],
])('free arguments, where the schema %s', async (_, schema, reason) => {
  const ask = await granted(draft([offered('get', schema)]));
  expect(await ask('get', { free: 'x' })).toBe(reason);
});

test('facts are found behind references and branches, and a path elsewhere is no file here', () => {
  const factsOf = (schema, source) => draft([offered('get', schema)], source).tools[0].facts;
  const $defs = { Job: taking({ url: text, next: { $ref: '#/$defs/Job' } }) };
  const files = { anyOf: [{ type: 'array', items: text }, { type: 'null' }] };
  expect(factsOf(taking({ job: { $ref: '#/$defs/Job' }, files }, { $defs }))).toEqual({
    'job.url': 'url',
    files: 'path',
  });
  expect(factsOf(taking({ owner: text, repo: text, path: text }))).toEqual({ path: 'value' });
  expect(factsOf(taking({ path: text }), { onThisMachine: false })).toEqual({ path: 'value' });
});

test.for([
  ["Python's anchors and groups", { a: { pattern: '\\A(?P<x>a)\\Z' } }, 'a', 'Aa'],
  ["Python's flags", { a: { pattern: '(?i)^a$' } }, 'A', 'b'],
  ["Python's types", { a: { type: 'int' } }, 1, 'x'],
  ["PHP's empty object", { a: { type: 'object', properties: [] } }, {}, 1],
  ["OpenAPI's nullable reference", { a: { allOf: [{ $ref: '#/properties/b' }], nullable: true }, b: text }, null, 1],
  ["OpenAPI's nullable enum", { a: { ...text, enum: ['x'], nullable: true } }, null, 'y'],
  ['a required argument that is not declared', { b: text }, 1, undefined],
])('a schema with %s is read for its meaning', async ([, properties, good, bad]) => {
  const call = await granted(draft([offered('get', taking(properties, { required: ['a'] }))]));
  expect([await call('get', { a: good }), await call('get', bad === undefined ? {} : { a: bad })]).toEqual([
    'allowed',
    'invalid_arguments',
  ]);
});
