// Installs the last commit as a user would, from a tarball and from git, and runs the demo from each.
// It compiles SQLite up to three times on Node 20, so it is a step before a release and no part of the tests.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installEnv, root } from './workspace.mjs';

const scratch = mkdtempSync(join(tmpdir(), 'permit-install-'));
const run = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, env: installEnv, encoding: 'utf8', stdio: ['ignore', 'pipe', 2] });

const pack = (folder) =>
  join(scratch, run(root, 'npm', 'pack', folder, '--silent', '--pack-destination', scratch).trim().split('\n').at(-1));

function projectWith(name, source) {
  const project = join(scratch, name);
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{}');
  run(project, 'npm', 'install', '--no-audit', '--no-fund', source);
  return project;
}

try {
  const light = projectWith('client', pack('./packages/client'));
  run(light, process.execPath, '--input-type=module', '-e', "import { connect } from 'permit-ledger-client'");
  console.log('Installed the light client from its tarball: it imports.');
  for (const [name, source] of Object.entries({ tarball: pack('.'), git: `git+file://${root}` })) {
    const project = projectWith(name, source);
    run(project, join(project, 'node_modules/.bin/permit'), 'demo');
    run(project, process.execPath, '--input-type=module', '-e', "import { connect } from 'permit-ledger'");
    if (!existsSync(join(project, 'node_modules/permit-ledger/dist/types')))
      throw new Error('No types were installed.');
    console.log(`Installed from ${name}: the demo runs, and the SDK imports.`);
  }
  console.log(run(root, 'infra/python.sh', 'check-install').trim());
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
