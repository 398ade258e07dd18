import { expect, test } from 'vitest';
import { readDocuments } from './document-text.ts';
import { Time } from './values.ts';

const values = async (text) => (await readDocuments(text)).map(({ value }) => value);

test.each([
  '[{"a":1},\n\t{"a":2},]',
  '{"a":1}\r\n\r\n{"a":2}\r\n',
  '# Two\n---\na: 1\n---\na: 2\n---\n',
  '- a: 1\r- a: 2',
])('%j is two documents', async (text) => {
  expect(await values(text)).toEqual([{ a: 1 }, { a: 2 }]);
});

test('a number that would change if read as one stays as it was typed', async () => {
  expect(await values('v: [007, 0x1F, +4915, 9007199254740993, 0.30000000000000000001, 10.50, 1e3, no]')).toEqual([
    { v: ['007', '0x1F', '+4915', '9007199254740993', '0.30000000000000000001', 10.5, 1000, 'no'] },
  ]);
});

test('an alias stands for the last anchor of its name before it, and may be merged', async () => {
  expect(await values('a: &x { n: 1 }\nb: &y [*x]\nc: &x { n: 2 }\nd: { <<: *x, m: *y }')).toEqual([
    { a: { n: 1 }, b: [{ n: 1 }], c: { n: 2 }, d: { n: 2, m: [{ n: 1 }] } },
  ]);
});

test('one anchor may serve as many aliases as the limit says', async () => {
  expect(await values(`a: &x { n: 1 }\nb: [${'*x,'.repeat(1000)}]`)).toEqual([
    { a: { n: 1 }, b: Array(1000).fill({ n: 1 }) },
  ]);
});

/** Each line holds the one before it three times. */
const tripled = (lines, first) =>
  Array.from({ length: lines }, (_, n) => `a${n}: &a${n} ${n ? `[${`*a${n - 1},`.repeat(3)}]` : first}`).join('\n');

test.each([
  ['a: 1\nlimit:\n  calls: 1\n  calls: 9', 4, 'calls: is repeated'],
  ['{"a":1}\n{"a":1,"a":2}', 2, 'a: is repeated'],
  ['a: 1\ndomains: [*.example.org]', 2, 'must be in quotes'],
  ['a: 1\nb: caf\uFFFD', 2, 'not UTF-8'],
  ['```yaml\na: 1\n```', 1, 'Markdown fence'],
  ['// Ours\n{\n"a": 1\n}', 1, 'comment'],
  ['a: 1\nb:\u00A02\nc: 3', 2, 'no-break space'],
  ['a: 1\npaths: &all [*all]', 2, 'within what it refers to'],
  ['a: 1\n!!binary b: 2', 2, 'not valid JSON or YAML'],
  ['a: 1\nb: !custom x', 2, 'not valid JSON or YAML'],
  ['{"a":1}\n{"a":', 2, 'not valid JSON or YAML'],
  [`a: ${'['.repeat(50_000)}`, 1, 'nests deeper'],
  ['[\n'.repeat(50_000), 64, 'nests deeper'],
  ['{"a":'.repeat(50_000), 1, 'nests deeper'],
  ['? '.repeat(50_000), 1, 'nests deeper'],
  [`a: &x 1\nb: [${'*x,'.repeat(50_000)}]`, 2, '1000 aliases at most'],
  [`a: &x ${'x'.repeat(2000)}\nb: [${'*x,'.repeat(600)}]`, 2, 'aliases may stand for 1 MiB'],
  [tripled(13, '[]'), 13, 'aliases may stand for 1 MiB'],
  [Array(3).fill(tripled(12, '[]')).join('\n---\n'), 38, 'aliases may stand for 1 MiB'],
])('fault %# is placed on its line', async (text, line, message) => {
  await expect(readDocuments(text)).rejects.toMatchObject({ line, message: expect.stringContaining(message) });
});

test('a field is found on its line, and a missing one on the line of what encloses it', async () => {
  const [, { lineOf }] = await readDocuments('a: 1\n---\nid: x\nscope:\n  paths:\n    - /a\n    - b');
  expect([lineOf(['scope', 'paths', 1]), lineOf(['scope', 'missing']), lineOf(['limit'])]).toEqual([7, 4, 3]);
});

test.each([
  '2027-11-06T18:00:00Z',
  '2027-11-06t18:00:00.000z',
  '2027-11-06 18:00 UTC',
  '2027-11-06T19:00:00+01:00',
  '2027-11-06 13:00:00 -0500',
  '2027-11-06 19:00:00+01',
])('%s is one instant', (text) => {
  expect(Time.parse(text)).toBe('2027-11-06T18:00:00.000Z');
});

test.each(['2027-11-06', '2027-11-06T18:00:00', '06/11/2027 18:00 UTC', '2027-11-06 18:00 CST'])(
  '%s is ambiguous',
  (text) => {
    expect(Time.safeParse(text).error.issues[0].message).toContain('with its zone');
  },
);
