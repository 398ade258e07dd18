import { expect, test } from 'vitest';
import { csvLine } from './csv.ts';

test.each([
  ['=1+1', "'=1+1"],
  ['+1', "'+1"],
  ['-1', "'-1"],
  ['@SUM(A1)', "'@SUM(A1)"],
  ['＝1', "'＝1"],
  ['  =1', "'  =1"],
  ['a;=1', `"a;'=1"`],
  ['a",=1', '"a"",=1"'],
  ['ann@example.com', 'ann@example.com'],
])('%s stays text, as %s', (text, cell) => expect(csvLine([text, undefined, 7])).toBe(`${cell},,7`));
