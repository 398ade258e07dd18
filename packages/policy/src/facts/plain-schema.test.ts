import fc from 'fast-check';
import { expect, test } from 'vitest';
import { plainlyFits } from './plain-schema.ts';
import { compileInput } from './schema.ts';

const SEED = 20270301;
const name = fc.constantFrom('a', 'b', 'constructor');
const type = fc.constantFrom('string', 'number', 'integer', 'boolean', 'object', 'array', 'null');
const property = fc.record({ type, minLength: fc.nat(2), maximum: fc.constant(1) }, { requiredKeys: [] });
const schema = fc.record({
  type: fc.constant('object'),
  properties: fc.dictionary(name, fc.oneof(fc.constant({}), property)),
  required: fc.uniqueArray(name, { maxLength: 1 }),
});
const value = fc.constantFrom('', 'x', 1, 2.5, true, null, {}, { a: 1 }, [], Array(1001).fill(0));

test(`what plainly fits a schema also passes its validator (seed ${SEED})`, () => {
  const lists = fc.array(fc.dictionary(name, value), { minLength: 30, maxLength: 30 });
  let fitted = 0;
  for (const [input, list] of fc.sample(fc.tuple(schema, lists), { seed: SEED, numRuns: 200 })) {
    const validate = compileInput(input, true);
    const plain = list.filter((args) => plainlyFits(input, args));
    expect(plain.filter((args) => !validate(args))).toEqual([]);
    fitted += plain.filter((args) => Object.keys(args).length > 0).length;
  }
  expect(fitted).toBeGreaterThan(200);
});
