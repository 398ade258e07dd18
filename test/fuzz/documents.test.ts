import { readDocuments, TextProblem } from '@permit/contracts';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { runs, textOf } from './seed.ts';

const values = async (text) => (await readDocuments(text)).map(({ value }) => value);

const text = fc.oneof(
  fc.string({ unit: 'binary' }).map((one) => one.replaceAll('\uFFFD', '')),
  fc.constantFrom('<<', '---', '*a', '&a', '# a', 'null', '007', 'a: b', '\u2028', '\u0085', '\uFEFF', '\x7F'),
);
const { document } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    text,
    fc.maxSafeInteger(),
    fc.double({ min: -1e15, max: 1e15, noNaN: true }).map((number) => number + 0),
    fc.constantFrom(true, false, null),
    fc.array(tie('value'), { maxLength: 3 }),
    tie('document'),
  ),
  document: fc.dictionary(text, tie('value'), { maxKeys: 4, noNullPrototype: true }),
}));

test('JSON means the same as a list, as lines, indented, and as YAML', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(document, { minLength: 1, maxLength: 3 }), async (documents) => {
      for (const written of [
        JSON.stringify(documents),
        JSON.stringify(documents, null, '\t').replaceAll('\n', '\r\n'),
        documents.map((one) => JSON.stringify(one)).join('\n'),
        documents
          .map((one) => stringify(one, { defaultStringType: 'QUOTE_DOUBLE', doubleQuotedAsJSON: true }))
          .join('---\n'),
      ]) {
        expect(await values(written)).toEqual(documents);
      }
    }),
    runs(150),
  );
});

const SYNTAX = [
  ...['{', '}', '[', ']', ',', ': ', '- ', '? ', '"', "'", '\\', '#', '|', '>', '\n', '\n  ', '\r', '\t', '\n---\n'],
  ...['a', '1', '.inf', '~', '&a ', '*a ', '<<: ', '!!set ', '!!binary ', '!!omap ', '!!timestamp ', '%YAML 1.1\n'],
];

test('any text gives documents that end, or a fault on one of its lines', async () => {
  await fc.assert(
    fc.asyncProperty(textOf(SYNTAX), async (written) => {
      const result = await values(written).catch((error) => error);
      if (Array.isArray(result)) return void JSON.stringify(result);
      expect(result).toBeInstanceOf(TextProblem);
      expect(result.line).toBeGreaterThanOrEqual(1);
      expect(result.line).toBeLessThanOrEqual(written.split(/\r\n?|\n/).length);
    }),
    runs(2000),
  );
});

test.each(['[\n', '{a:\n', '[{"a":', '? '])('%j, thousands deep, is a fault and not a crash', async (opening) => {
  await expect(readDocuments(opening.repeat(8000))).rejects.toBeInstanceOf(TextProblem);
});
