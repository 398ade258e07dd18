// What keeps the hook's start short. Each of these only puts work off until it is needed, or leaves out what never is.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { root } from './workspace.mjs';

/** Libraries that the source loads on first use, with `createRequire`, and that most runs of the hook need. */
export const ON_DEMAND = ['unbash', 'better-sqlite3'];

/** Imported at the top of some module, and used by few runs. */
const SELDOM = /^(luxon|node:(zlib|worker_threads|fs\/promises|os|process))$/;

/** In scope throughout the bundle. `lazily` stands for an object that is made when it is first touched. */
export const PRELUDE = `
const requireInstalled = require;
const lazily = (make) => {
  let value;
  const made = () => (value ??= make());
  return new Proxy({}, {
    get: (_, key) => made()[key],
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

/** A call that builds a schema, or an object of them that is spread into others. */
function buildsSchema({ name, initializer }) {
  if (!initializer) return false;
  if (ts.isObjectLiteralExpression(initializer)) return /: z\.|\.optional\(\)/.test(initializer.getText());
  return (
    ts.isCallExpression(initializer) && (/^[A-Z][a-z]/.test(name.getText()) || /^z\s*\./.test(initializer.getText()))
  );
}

/** Building all of the schemas takes longer than a decision, and a run uses two or three. */
export const lazySchemas = {
  name: 'lazy-schemas',
  setup(builder) {
    builder.onLoad({ filter: /packages\/(contracts|engine|ledger)\/src\/.*\.ts$/ }, ({ path }) => {
      let contents = readFileSync(path, 'utf8');
      if (!contents.includes("import * as z from 'zod'")) return undefined;
      const schemas = ts
        .createSourceFile(path, contents, ts.ScriptTarget.Latest, true)
        .statements.filter(ts.isVariableStatement)
        .flatMap(({ declarationList }) => declarationList.declarations.filter(buildsSchema));
      for (const { pos, end } of schemas.map(({ initializer }) => initializer).reverse()) {
        contents = `${contents.slice(0, pos)} /* @__PURE__ */ lazily(() => (${contents.slice(pos, end)}))${contents.slice(end)}`;
      }
      return { contents, loader: 'ts' };
    });
  },
};

const STAND_INS = {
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
    for (const filter of [/^(node:module|bindings)$/, SELDOM]) {
      builder.onResolve({ filter }, ({ path }) => ({ path, namespace: 'stand-in' }));
    }
    builder.onLoad({ filter: /./, namespace: 'stand-in' }, ({ path }) => ({
      contents: STAND_INS[path] ?? seldomUsed(path),
      resolveDir: root,
    }));
  },
};
