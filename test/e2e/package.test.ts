import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, Sandbox, started } from '../support/sandbox.ts';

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

const manifestIn = (folder) => JSON.parse(readFileSync(join(ROOT, folder, 'package.json'), 'utf8'));

/** A real install compiles SQLite, so it is left to infra/check-install.mjs. This has the same files, and no others. */
function install(box, folder) {
  const manifest = manifestIn(folder);
  const installed = (name) => join(box.work, 'node_modules', name);
  for (const name of ['package.json', ...manifest.files])
    cpSync(join(ROOT, folder, name), join(installed(manifest.name), name), { recursive: true });
  for (const name of [...Object.keys(manifest.dependencies), '@types/node']) {
    mkdirSync(dirname(installed(name)), { recursive: true });
    symlinkSync(join(ROOT, 'node_modules', name), installed(name));
  }
  expect(Object.values(manifest.dependencies).filter((version) => !/^\d+\.\d+\.\d+$/.test(version))).toEqual([]);
  return installed(manifest.name);
}

/** Gives the path of the compiled program. */
function compile(box, program) {
  const flags = ['--strict', '--module', 'nodenext', '--target', 'es2022', '--types', 'node'];
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
  execFileSync(process.execPath, [tsc, ...flags, box.file(program, 'program.mts')], {
    cwd: box.work,
    stdio: 'inherit',
  });
  return join(box.work, 'program.mjs');
}

test('the published files run with only the declared dependencies, and have types', async () => {
  const box = new Sandbox();
  const script = join(install(box, '.'), manifestIn('.').bin.permit);
  expect(await box.run(['demo'], { script })).toMatchObject({ code: 0, stderr: '' });
  expect((await box.run([], { script: compile(box, PROGRAM) })).stdout).toBe('no_card function\n');
}, 180_000);

test('the light client runs the same program against a server, with no native code', async () => {
  const { box, server, key } = await started();
  const folder = install(box, 'packages/client');
  const { version, dependencies } = manifestIn('packages/client');
  const main = manifestIn('.');
  expect([version, dependencies]).toEqual([main.version, { jose: main.dependencies.jose, zod: main.dependencies.zod }]);
  const script = compile(box, PROGRAM.replace('permit-ledger', 'permit-ledger-client'));
  expect((await box.run([], { script })).stderr).toContain('This client needs a server');
  Object.assign(box.env, { PERMIT_URL: server.url, PERMIT_KEY: key });
  expect((await box.run([], { script })).stdout).toBe('no_card function\n');

  const [light, whole] = await Promise.all([folder, ROOT].map((root) => import(join(root, 'dist/index.js'))));
  expect(Object.keys(whole).filter((name) => !(name in light))).toEqual(['connectKafka']);
}, 180_000);

test('every package names the versions that the published one has', () => {
  const read = (folder) => JSON.parse(readFileSync(join(ROOT, folder, 'package.json'), 'utf8'));
  const { dependencies, devDependencies } = read('.');
  const named = ['packages', 'services']
    .flatMap((group) => readdirSync(join(ROOT, group)).map((name) => join(group, name)))
    .filter((folder) => existsSync(join(ROOT, folder, 'package.json')))
    .flatMap((folder) => Object.entries(read(folder).dependencies ?? {}));
  const pinned = { ...dependencies, ...devDependencies };
  expect(named.filter(([name, version]) => version !== pinned[name] && !version.startsWith('workspace:'))).toEqual([]);
});
