// The hook as one script with its libraries in it, which V8 can load from a code cache. See services/cli/src/hook/start.ts.
import { hash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { bundling, LIBRARIES } from './libraries.mjs';
import { aliases, root } from './workspace.mjs';

/** Libraries that the source loads on first use, with `createRequire`, and that most runs of the hook need. */
const ON_DEMAND = ['unbash', 'better-sqlite3'];
const BUNDLED = [...LIBRARIES, ...ON_DEMAND];

const STAND_INS = {
  'node:module': `
    const bundled = { ${ON_DEMAND.map((name) => `'${name}': () => require('${name}')`).join(', ')} };
    export const createRequire = () =>
      Object.assign((name) => (Object.hasOwn(bundled, name) ? bundled[name]() : requireInstalled(name)), requireInstalled);`,
  // It would search for the compiled addon by stack trace and by trial. The addon stays where it was installed.
  bindings: `
    module.exports = (file) => requireInstalled('better-sqlite3/build/Release/' + file);`,
};

const standIns = {
  name: 'stand-ins',
  setup(builder) {
    builder.onResolve({ filter: /^(node:module|bindings)$/ }, ({ path }) => ({ path, namespace: 'stand-in' }));
    builder.onLoad({ filter: /./, namespace: 'stand-in' }, ({ path }) => ({
      contents: STAND_INS[path],
      resolveDir: root,
    }));
  },
};

/** Gives the libraries that went into it. */
export async function buildHook(dist) {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: ['services/cli/src/hook/main.ts'],
    bundle: true,
    write: false,
    format: 'cjs',
    platform: 'node',
    target: 'node20.19',
    // A cached script cannot use import().
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': 'moduleUrl' },
    minifyWhitespace: true,
    legalComments: 'none',
    lineLimit: 200,
    alias: aliases,
    plugins: [standIns, bundling(BUNDLED)],
    logLevel: 'warning',
  });
  const code = `(function (require, moduleUrl, keepCode) {\n'use strict';\nconst requireInstalled = require;\n${outputFiles[0].text}})\n`;
  writeFileSync(join(dist, 'hook.cjs'), `${code}// ${hash('sha256', code, 'hex').slice(0, 16)}\n`);
  return BUNDLED;
}
