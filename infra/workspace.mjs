import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

const prefix = join(realpathSync(process.execPath), '../..');
/** For an install. With Node's own headers at hand, the compiler has nothing to download. */
export const installEnv = {
  ...process.env,
  ...(existsSync(join(prefix, 'include/node/node.h')) && { npm_config_nodedir: prefix }),
};

/** The name by which our code imports each package, and the source file that it stands for, as in tsconfig.base.json. */
export const aliases = Object.fromEntries(
  ['packages', 'services']
    .flatMap((group) =>
      readdirSync(join(root, group)).map((name) => [`@permit/${name}`, join(root, group, name, 'src/index.ts')]),
    )
    .filter(([, file]) => existsSync(file)),
);
