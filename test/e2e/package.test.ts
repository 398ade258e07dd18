import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, Sandbox } from '../support/sandbox.ts';

const PROGRAM = `
import { connect, Refused } from 'permit-ledger';

const permit = await connect({ subject: 'reader' });
const read = permit.guard({ name: 'fs.read', operation: 'read', resource: 'path' }, async (args: { path: string }) => args.path.length);
// @ts-expect-error The tool's arguments keep their type.
const misuse = () => read({ file: '/a' });
const length: number | string = await read({ path: '/a' }).catch((error) => (error instanceof Refused ? error.reason : 'other'));
console.log(length, typeof misuse);
await permit.close();
`;

// A real install compiles SQLite, so it is left to infra/check-install.mjs. This has the same files, and no others.
test('the published files run with only the declared dependencies, and have types', async () => {
  const box = new Sandbox();
  const manifest = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const installed = (name) => join(box.work, 'node_modules', name);
  for (const name of ['package.json', ...manifest.files])
    cpSync(join(ROOT, name), join(installed('permit-ledger'), name), { recursive: true });
  for (const name of [...Object.keys(manifest.dependencies), '@types/node']) {
    mkdirSync(dirname(installed(name)), { recursive: true });
    symlinkSync(join(ROOT, 'node_modules', name), installed(name));
  }
  expect(Object.values(manifest.dependencies).filter((version) => !/^\d+\.\d+\.\d+$/.test(version))).toEqual([]);

  expect(await box.run(['demo'], { script: join(installed('permit-ledger'), manifest.bin.permit) })).toMatchObject({
    code: 0,
    stderr: '',
  });
  const flags = [
    '--strict',
    '--module',
    'nodenext',
    '--target',
    'es2022',
    '--types',
    'node',
    box.file(PROGRAM, 'program.mts'),
  ];
  execFileSync(process.execPath, [join(ROOT, 'node_modules/typescript/bin/tsc'), ...flags], {
    cwd: box.work,
    stdio: 'inherit',
  });
  expect((await box.run([], { script: join(box.work, 'program.mjs') })).stdout).toBe('no_card function\n');
}, 180_000);
