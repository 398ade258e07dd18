// What keeps the hook's start short. Each of these only puts work off until it is needed, or leaves out what never is.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { root } from './workspace.mjs';

/** Libraries that the source loads on first use, with `createRequire`, and that most runs of the hook need. */
export const ON_DEMAND = ['unbash', 'better-sqlite3'];

/** Imported at the top of some module, and used by few runs. */
const SELDOM = /^(luxon|node:(zlib|worker_threads|fs\/promises|os|process|v8|url))$/;

/** In scope throughout the bundle. `lazily` stands for an object that is made when it is first touched, and a schema's `parser` answers before that. */
export const PRELUDE = `
const requireInstalled = require;
const lazily = (make, parser) => {
  let value;
  const made = () => (value ??= make());
  const safeParse = (input, options) => parser(input) ?? made().safeParse(input, options);
  return new Proxy({}, {
    get: (_, key) => (parser && key === 'safeParse' ? safeParse : made()[key]),
    has: (_, key) => key in made(),
    ownKeys: () => Object.keys(made()),
    getOwnPropertyDescriptor: (_, key) =>
      Object.hasOwn(made(), key) ? { value: made()[key], enumerable: true, configurable: true } : undefined,
  });
};
// The real one loads eight modules, and only its clock is used.
const performance = { now: () => process.uptime() * 1000 };`;

/** Our modules do nothing by being imported, so one whose exports the hook does not use is left out. */
export const unusedModules = {
  name: 'unused-modules',
  setup(builder) {
    builder.onResolve({ filter: /^\..*\.ts$/ }, ({ path, resolveDir }) =>
      path === './mcp/index.ts'
        ? { path: 'not-in-the-hook', external: true }
        : { path: join(resolveDir, path), sideEffects: false },
    );
  },
};

/** All that the hook asks of a local ledger. */
const OPERATIONS = ['call', 'report', 'withdraw', 'approve', 'exceptions', 'getCall', 'calls', 'cards'];

/** The table of handlers would bring in the code of every other operation too. */
export const unusedOperations = {
  name: 'unused-operations',
  setup(builder) {
    builder.onLoad({ filter: /packages\/ledger\/src\/handlers\.ts$/ }, ({ path }) => {
      const text = readFileSync(path, 'utf8');
      const { statements } = ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true);
      const table = statements.findLast(ts.isVariableStatement).declarationList.declarations[0].initializer;
      const used = table.properties.filter(({ name }) => OPERATIONS.includes(name.getText()));
      if (used.length !== OPERATIONS.length) throw new Error(`${path} should end with a table that has ${OPERATIONS}`);
      return { contents: `${text.slice(0, table.pos)} { ${used.map((one) => one.getText())} };`, loader: 'ts' };
    });
  },
};

const STAND_INS = {
  // lru-cache reports there, and nobody in this process listens.
  'node:diagnostics_channel': 'export const channel = () => ({}), tracingChannel = channel;',
  zod: `module.exports = Object.create(lazily(() => requireInstalled(dist + '/hook/zod.js')));`,
  'node:module': `
    const bundled = { ${ON_DEMAND.map((name) => `'${name}': () => require('${name}')`).join(', ')} };
    const load = (name) => (Object.hasOwn(bundled, name) ? bundled[name]() : requireInstalled(name));
    export const createRequire = () => Object.assign(load, requireInstalled);`,
  // It would search for the compiled addon by stack trace and by trial. The addon stays where it was installed.
  bindings: `module.exports = (file) => requireInstalled('better-sqlite3/build/Release/' + file);`,
};

/** esbuild copies a module's own names, and keeps its prototype. So the names are served from there. */
const seldomUsed = (name) => `module.exports = Object.create(lazily(() => requireInstalled('${name}')));`;

export const standIns = {
  name: 'stand-ins',
  setup(builder) {
    for (const filter of [/^(zod|node:module|node:diagnostics_channel|bindings)$/, SELDOM]) {
      builder.onResolve({ filter }, ({ path }) => ({ path, namespace: 'stand-in' }));
    }
    builder.onLoad({ filter: /./, namespace: 'stand-in' }, ({ path }) => ({
      contents: STAND_INS[path] ?? seldomUsed(path),
      resolveDir: root,
    }));
  },
};
