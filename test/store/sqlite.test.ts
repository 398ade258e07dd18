import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { opened, SQLITE } from '../support/engines.ts';

test('erased and replaced bytes leave the files at once', async () => {
  const { folder } = await SQLITE.create();
  const { vault } = await opened({ folder });
  const entry = (id, text) => ({ id, at_ms: 1, data: Buffer.from(`<${text}>`.repeat(2000)) });
  const onDisk = (text) => readdirSync(folder).some((name) => readFileSync(join(folder, name)).includes(`<${text}>`));
  await vault.put('t', [entry('a', 'replaced'), entry('b', 'kept')]);
  await vault.put('t', [entry('a', 'erased')]);
  await vault.erase('t', ['a']);
  expect(['replaced', 'erased', 'kept'].filter(onDisk)).toEqual(['kept']);
});
