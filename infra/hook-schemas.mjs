// Keeps zod out of most runs of the hook, where loading it and building its schemas would take longer than the decision.
// Each schema is built when it is first touched. For those that every run needs, zod's own compiler writes a parser
// during the build. Input that this parser does not accept goes on to the schema, which has the last word.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import ts from 'typescript';
import { core, INVALID } from 'zod';
import { forNode } from './libraries.mjs';
import { aliases, root } from './workspace.mjs';

const COMPILED =
  /^(Id|TenantName|Duration|KeyringFile|(Call|Outcome|Receipt|Approve)Request|(Wait|Except)Query|(Call|Card)Filter)$/;

const COMPILED_PRELUDE = `
import { codePointLength, isPlainObject } from '${join(root, 'node_modules/zod/v4/core/util.js')}';
const INVALID = Symbol();
const unicodePattern = (ascii, source) => ({
  test(text) {
    return (/^[ -~]*$/.test(text) ? ascii : (this.whole ??= new RegExp(source, 'u'))).test(text);
  },
});
const parser = (compiled) => (input) => {
  try {
    const data = compiled()(input);
    return data === INVALID ? undefined : { success: true, data };
  } catch {
    // It reached a part that needs zod, such as a transform.
  }
};`;

const PRINTABLE = Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index));

/** Unicode's classes take milliseconds to compile. This pattern has only their printable ASCII members. */
const forAscii = (source) =>
  source.replace(/\[(?:\\.|[^\]\\])*\]|\\[pP]\{[^}]*\}|\\./g, (part) => {
    if (!/\\[pP]\{/.test(part)) return part;
    const members = PRINTABLE.filter((one) => new RegExp(part, 'u').test(one));
    return `[${members.join('').replace(/[\\\]^/-]/g, '\\$&')}]`;
  });

/** The source of the parser that zod compiles for a schema, with the values that zod binds to it. */
function compile(schema) {
  const sources = new Map([
    [INVALID, 'INVALID'],
    [Object.prototype.propertyIsEnumerable, 'Object.prototype.propertyIsEnumerable'],
    [core.util.isPlainObject, 'isPlainObject'],
    [core.util.codePointLength, 'codePointLength'],
  ]);
  const sourceOf = (value) => {
    if (sources.has(value)) return sources.get(value);
    if (value instanceof Set) return `new Set(${JSON.stringify([...value])})`;
    if (value instanceof RegExp && value.flags === 'u')
      return `unicodePattern(/${forAscii(value.source)}/, ${JSON.stringify(value.source)})`;
    if (String(value).endsWith('.defaultValue')) return `() => (${JSON.stringify(value())})`;
    // A function that needs its closure throws when it is called, and so does a schema that is left out.
    return value instanceof RegExp || typeof value === 'function' ? String(value) : 'undefined';
  };
  const Native = Function;
  globalThis.Function = new Proxy(Native, {
    construct:
      (_, words) =>
      (...values) => {
        const made = new Native(...words)(...values);
        sources.set(made, `((${words.slice(0, -1)}) => {${words.at(-1)}})(${values.map(sourceOf)})`);
        return made;
      },
  });
  try {
    return sourceOf(core.compileFn(schema));
  } finally {
    globalThis.Function = Native;
  }
}

/** A module that exports a parser for each of these schemas of a source file. */
async function compileParsers(path, names) {
  // Zod compiles no coercion. A number needs none, and anything else goes on to the schema.
  const source = readFileSync(path, 'utf8').replaceAll('z.coerce.number<number>()', 'z.number()');
  const contents = `${source}\nexport const schemas = { ${names} };`;
  const stdin = { contents, resolveDir: dirname(path), loader: 'ts' };
  const { outputFiles } = await build({
    ...forNode,
    stdin,
    alias: aliases,
    packages: 'external',
    write: false,
    format: 'cjs',
  });
  const module = {};
  new Function('module', 'require', outputFiles[0].text)(module, createRequire(path));
  const parsers = Object.entries(module.exports.schemas).map(
    ([name, schema]) => `let ${name}_; export const ${name} = parser(() => (${name}_ ??= ${compile(schema)}));`,
  );
  return [COMPILED_PRELUDE, ...parsers].join('\n');
}

/** A call that builds a schema, or an object of them that is spread into others. */
function buildsSchema({ name, initializer }) {
  if (!initializer) return false;
  if (/^z\s*\./.test(initializer.getText())) return true;
  if (ts.isObjectLiteralExpression(initializer)) return /: z\.|\.optional\(\)/.test(initializer.getText());
  return ts.isCallExpression(initializer) && /^[A-Z][a-z]/.test(name.getText());
}

/** An esbuild plugin. `lazily` is in the hook's prelude. */
export const lazySchemas = {
  name: 'lazy-schemas',
  setup(builder) {
    builder.onLoad({ filter: /packages\/(contracts|engine|ledger)\/src\/.*\.ts$/, namespace: 'file' }, ({ path }) => {
      let contents = readFileSync(path, 'utf8');
      if (!contents.includes("import * as z from 'zod'")) return undefined;
      const schemas = ts
        .createSourceFile(path, contents, ts.ScriptTarget.Latest, true)
        .statements.filter(ts.isVariableStatement)
        .flatMap(({ declarationList }) => declarationList.declarations.filter(buildsSchema));
      const names = schemas.map(({ name }) => name.getText()).filter((name) => COMPILED.test(name));
      for (const { name, initializer } of schemas.reverse()) {
        const { pos, end } = initializer;
        const parser = names.includes(name.getText()) ? `, parsers.${name.getText()}` : '';
        contents = `${contents.slice(0, pos)} /* @__PURE__ */ lazily(() => (${contents.slice(pos, end)})${parser})${contents.slice(end)}`;
      }
      if (names.length > 0) contents += `\nimport * as parsers from 'parsers:${names}';`;
      return { contents, loader: 'ts' };
    });
    builder.onResolve({ filter: /^parsers:/ }, ({ path, importer }) => ({
      path: importer,
      namespace: 'parsers',
      pluginData: path.slice('parsers:'.length),
    }));
    builder.onLoad({ filter: /./, namespace: 'parsers' }, async ({ path, pluginData }) => ({
      contents: await compileParsers(path, pluginData),
      resolveDir: dirname(path),
    }));
  },
};
