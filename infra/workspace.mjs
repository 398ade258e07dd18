import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

/** Each private package's name, and the source file that it stands for. */
export const aliases = Object.fromEntries(
  ['packages', 'services']
    .flatMap((group) => readdirSync(join(root, group)).map((name) => join(root, group, name)))
    .filter((folder) => existsSync(join(folder, 'package.json')))
    .map((folder) => [folder, JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))])
    .filter(([, manifest]) => manifest.exports)
    .map(([folder, manifest]) => [manifest.name, join(folder, manifest.exports)]),
);
