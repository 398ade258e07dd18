import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

const prefix = join(realpathSync(process.execPath), '../..');
/** For an install. With Node's own headers at hand, the compiler has nothing to download. */
export const installEnv = {
  ...process.env,
  ...(existsSync(join(prefix, 'include/node/node.h')) && { npm_config_nodedir: prefix }),
};

/** Each private package's name, and the source file that it stands for. */
export const aliases = Object.fromEntries(
  ['packages', 'services']
    .flatMap((group) => readdirSync(join(root, group)).map((name) => join(root, group, name)))
    .filter((folder) => existsSync(join(folder, 'package.json')))
    .map((folder) => [folder, JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))])
    .filter(([, manifest]) => manifest.exports)
    .map(([folder, manifest]) => [manifest.name, join(folder, manifest.exports)]),
);
