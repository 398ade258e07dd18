// The hook as one script with its libraries in it, which V8 can load from a code cache. See services/cli/src/hook/start.ts.
import { hash } from 'node:crypto';
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { ON_DEMAND, PRELUDE, standIns, unusedModules, unusedOperations } from './hook-plugins.mjs';
import { lazySchemas } from './hook-schemas.mjs';
import { bundling, forNode, LIBRARIES } from './libraries.mjs';
import { aliases, root } from './workspace.mjs';

/** The parts of zod that the chunks use, as a module that few runs load. */
async function buildZod(chunks, outfile) {
  const texts = readdirSync(chunks).map((name) => readFileSync(join(chunks, name), 'utf8'));
  const names = new Set(texts.flatMap((text) => text.match(/(?<=\bz\d*\.)\w+/g) ?? []));
  const contents = `export { ${[...names]} } from 'zod';
    import { config } from 'zod';
    // Compiling a schema pays only when it is used many times.
    config({ jitless: true });`;
  await build({ ...forNode, stdin: { contents, resolveDir: root }, outfile, format: 'cjs', minify: true });
}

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
    plugins: [
      unusedModules,
      unusedOperations,
      lazySchemas,
      bundling(LIBRARIES.filter((name) => name !== 'luxon' && name !== 'zod')),
    ],
  });
  await buildZod(chunks, join(dist, 'hook/zod.js'));
  const { outputFiles } = await build({
    ...forNode,
    entryPoints: [join(chunks, 'main.js')],
    write: false,
    format: 'cjs',
    // A cached script cannot use import().
    supported: { 'dynamic-import': false },
    // The URL goes only to `createRequire`, whose stand-in has no use for it.
    define: { 'import.meta.url': '""', 'import.meta.dirname': 'dist' },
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
  const code = `(function (require, dist, keepCode) {\n'use strict';${PRELUDE}\n${text}})\n`;
  writeFileSync(join(dist, 'hook.cjs'), `${code}// ${hash('sha256', code, 'hex').slice(0, 16)}\n`);
  await build({
    ...forNode,
    entryPoints: ['services/cli/src/hook/quick.ts'],
    outfile: join(dist, 'hook/cli.js'),
    format: 'cjs',
    external: ['../run.js'],
  });
  chmodSync(join(dist, 'hook/cli.js'), 0o755);
  writeFileSync(join(dist, 'hook/package.json'), '{ "type": "commonjs" }\n');
  return [...LIBRARIES, ...ON_DEMAND];
}
