// Bundles the private packages into dist/, the only folder that users install. `--no-types` skips declarations.
import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative } from 'node:path';
import { build } from 'esbuild';
import { buildClient } from './build-client.mjs';
import { buildConsole } from './build-console.mjs';
import { buildHook } from './build-hook.mjs';
import { bundling, forNode, LIBRARIES, writeNotices } from './libraries.mjs';
import { aliases, root } from './workspace.mjs';

const dist = join(root, 'dist');

function declareTypes() {
  const types = join(dist, 'types');
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  execFileSync(process.execPath, [tsc, '-p', join(root, 'infra/tsconfig.types.json')], { stdio: 'inherit' });
  // The private packages are not installed, so their names become relative paths.
  for (const name of readdirSync(types, { recursive: true }).filter((name) => name.endsWith('.d.ts'))) {
    const file = join(types, name);
    const pathTo = (alias) => `./${relative(dirname(file), join(types, relative(root, aliases[alias])))}`;
    const text = readFileSync(file, 'utf8')
      .replace(/(['"])(@permit\/[\w-]+)\1/g, (_, quote, alias) => quote + pathTo(alias) + quote)
      .replace(/(['"]\.[^'"\n]*)\.ts(['"])/g, '$1.js$2');
    writeFileSync(file, text);
  }
}

rmSync(dist, { recursive: true, force: true });
const modules = { ...forNode, outdir: dist, format: 'esm' };
await build({
  ...modules,
  entryPoints: {
    index: 'packages/client/src/public.ts',
    run: 'services/cli/src/run.ts',
    thread: 'packages/engine/src/thread-main.ts',
  },
  splitting: true,
  plugins: [bundling(LIBRARIES)],
  alias: aliases,
});
// By itself, so that it imports no shared chunk before it starts the hook.
await build({ ...modules, entryPoints: { cli: 'services/cli/src/main.ts' }, external: ['./run.js'] });
writeNotices(dist, [...(await buildHook(dist)), ...(await buildConsole(dist))]);
chmodSync(join(dist, 'cli.js'), 0o755);
if (!process.argv.includes('--no-types')) declareTypes();
await buildClient(join(dist, 'types'));
