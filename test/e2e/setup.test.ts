import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, Sandbox } from '../support/sandbox.ts';

const SOURCES = ['packages/a/a.ts', 'services/b/b.ts', 'examples/c/catalog.yaml', 'pnpm-lock.yaml'];

test.each(SOURCES)('setup builds again when %s has changed, and not otherwise', (changed) => {
  const { work } = new Sandbox();
  const write = (path, text = '') => {
    mkdirSync(dirname(join(work, path)), { recursive: true });
    writeFileSync(join(work, path), text, { mode: 0o755 });
  };
  for (const path of [...SOURCES, 'node_modules/a']) write(path);
  // Stand-ins for the installer and the build.
  write('bin/npx', '#!/bin/sh\n');
  write('infra/build.mjs', "(await import('node:fs')).writeFileSync('built', '')");
  for (const name of ['setup.mjs', 'workspace.mjs']) cpSync(join(ROOT, 'infra', name), join(work, 'infra', name));
  const touch = (path, hours) => utimesSync(join(work, path), 0, Date.now() / 1000 + hours * 3600);
  const builds = () => {
    execFileSync(process.execPath, ['infra/setup.mjs'], { cwd: work, env: { PATH: join(work, 'bin') }, stdio: 'pipe' });
    return existsSync(join(work, 'built'));
  };
  write('packages/client/dist/types/a');
  touch('packages/client/dist/types', 1);
  expect(builds()).toBe(false);
  touch(changed, 2);
  expect(builds()).toBe(true);
});
