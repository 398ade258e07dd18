// Installs and builds whatever is out of date. It needs nothing but Node.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, lstatSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { installEnv, root } from './workspace.mjs';

const PNPM = 'pnpm@10.34.10';
/** What goes into the build. The demo has the support desk in it. */
const SOURCES = ['packages', 'services', 'examples', 'infra', 'pnpm-lock.yaml'];

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Permit Ledger needs Node 20.19 or later, and this is ${process.versions.node}.`);
  process.exit(2);
}

const run = (program, args) => execFileSync(program, args, { cwd: root, stdio: ['ignore', 2, 2], env: installEnv });

function install() {
  const stamp = join(root, 'node_modules/.permit-installed');
  const lockfile = readFileSync(join(root, 'pnpm-lock.yaml'));
  const wanted = `${createHash('sha256').update(lockfile).digest('hex')} abi ${process.versions.modules}`;
  const found = existsSync(stamp) ? readFileSync(stamp, 'utf8') : '';
  if (found === wanted) return;

  console.error('Installing dependencies. On Node 20 this compiles SQLite, which takes about 90 seconds.');
  const otherNode = found && !found.endsWith(` abi ${process.versions.modules}`);
  const flags = ['--frozen-lockfile', '--config.confirm-modules-purge=false', ...(otherNode ? ['--force'] : [])];
  run('npx', ['-y', PNPM, 'install', ...flags]);
  writeFileSync(stamp, wanted);
}

function newestChange(path) {
  const stats = lstatSync(path);
  if (!stats.isDirectory()) return stats.mtimeMs;
  const names = readdirSync(path).filter((name) => name !== 'node_modules' && name !== 'dist');
  return Math.max(0, ...names.map((name) => newestChange(join(path, name))));
}

function build() {
  const builtAt = statSync(join(root, 'packages/client/dist/types'), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const changedAt = Math.max(...SOURCES.map((name) => newestChange(join(root, name))));
  if (builtAt < changedAt) run(process.execPath, ['infra/build.mjs']);
}

try {
  install();
  build();
} catch (error) {
  console.error(`Setup failed: ${error.message}`);
  process.exit(2);
}
