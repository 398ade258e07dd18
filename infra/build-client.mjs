// The light client, in packages/client/dist: the code of the main package's SDK, from an entry that reaches only servers.
import { cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { unusedModules } from './hook-plugins.mjs';
import { bundling, forNode, writeNotices } from './libraries.mjs';
import { aliases, root } from './workspace.mjs';

/** It takes its declarations from `types`, if they were built. */
export async function buildClient(types) {
  const dist = join(root, 'packages/client/dist');
  rmSync(dist, { recursive: true, force: true });
  await build({
    ...forNode,
    entryPoints: { index: 'packages/client/src/light.ts' },
    outdir: dist,
    format: 'esm',
    splitting: true,
    alias: aliases,
    plugins: [unusedModules, bundling(['zod'])],
  });
  writeNotices(dist, ['zod']);
  if (!existsSync(types)) return;
  for (const name of ['packages/client', 'packages/contracts'])
    cpSync(join(types, name), join(dist, 'types', name), { recursive: true });
}
