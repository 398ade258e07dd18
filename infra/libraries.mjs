// Most libraries stay in node_modules. A few that every command needs are bundled, since loading their files one by
// one would take longer than the command.
import { readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { aliases, root } from './workspace.mjs';

export const LIBRARIES = ['zod', 'luxon', 'big.js', 'env-paths', 'lru-cache', 'fastest-levenshtein'];

/** The options of esbuild that every bundle for Node shares. */
export const forNode = {
  absWorkingDir: root,
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  logLevel: 'warning',
};

/** An esbuild plugin that leaves out every library but these. */
export const bundling = (libraries) => ({
  name: 'libraries',
  setup(builder) {
    builder.onResolve({ filter: /^[^./]/ }, ({ path, kind }) => {
      const isOurs = kind === 'entry-point' || Object.hasOwn(aliases, path);
      const isBundled = libraries.some((name) => path === name || path.startsWith(`${name}/`));
      return isOurs || isBundled ? undefined : { path, external: true };
    });
  },
});

/** Each library is given by its name, or by its folder. */
export function writeNotices(dist, libraries) {
  const folders = new Set(libraries.map((library) => realpathSync(resolve(root, 'node_modules', library))));
  const notices = [...folders].sort().map((folder) => {
    const { name } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    if (!file) throw new Error(`${name} is bundled, and has no licence file.`);
    return `## ${name}\n\n${readFileSync(join(folder, file), 'utf8').trim()}\n`;
  });
  writeFileSync(join(dist, 'THIRD-PARTY-NOTICES.md'), ['# Libraries bundled in this folder\n', ...notices].join('\n'));
}
