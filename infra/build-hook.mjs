// The hook as one script with its libraries in it, which V8 can load from a code cache. See services/cli/src/hook/start.ts.
import { hash } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { lazySchemas, ON_DEMAND, PRELUDE, standIns, unusedModules } from './hook-plugins.mjs';
import { bundling, forNode, LIBRARIES } from './libraries.mjs';
import { aliases } from './workspace.mjs';

/** Gives the libraries that went into it. */
export async function buildHook(dist) {
  // Split first: in one pass, all that a lazily loaded module shares with the rest would be kept and run whole.
  const chunks = join(dist, 'hook-chunks');
  await build({
    ...forNode,
    entryPoints: ['services/cli/src/hook/main.ts'],
    outdir: chunks,
    format: 'esm',
    splitting: true,
    alias: aliases,
    plugins: [unusedModules, lazySchemas, bundling(LIBRARIES.filter((name) => name !== 'luxon'))],
  });
  const { outputFiles } = await build({
    ...forNode,
    entryPoints: [join(chunks, 'main.js')],
    write: false,
    format: 'cjs',
    // A cached script cannot use import().
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': 'moduleUrl' },
    minify: true,
    legalComments: 'none',
    lineLimit: 200,
    plugins: [standIns, bundling(ON_DEMAND)],
  });
  rmSync(chunks, { recursive: true });
  // ASCII is read fastest. esbuild has escaped all else, except in regular expressions.
  const text = outputFiles[0].text.replace(
    /[^\0-\x7f]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  const code = `(function (require, moduleUrl, keepCode) {\n'use strict';${PRELUDE}\n${text}})\n`;
  writeFileSync(join(dist, 'hook.cjs'), `${code}// ${hash('sha256', code, 'hex').slice(0, 16)}\n`);
  await build({
    ...forNode,
    entryPoints: ['services/cli/src/hook/quick.ts'],
    outfile: join(dist, 'hook/cli.js'),
    format: 'cjs',
  });
  writeFileSync(join(dist, 'hook/package.json'), '{ "type": "commonjs" }\n');
  return [...LIBRARIES, ...ON_DEMAND];
}
