import { expect, test } from 'vitest';
import { noPython, pythonTools } from '../support/python.ts';

test.skipIf(noPython)('the Python client passes its tests', { timeout: 600_000 }, async () => {
  const { code, output } = await pythonTools('test', '--quiet', '--tb=short');
  expect(code, output).toBe(0);
});
