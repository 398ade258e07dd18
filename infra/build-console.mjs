// The web console as four static files. Of the other packages it takes only `contracts`.
import { join } from 'node:path';
import { build } from 'esbuild';
import { aliases, root } from './workspace.mjs';

const CONSOLE = join(root, 'services/console');
const LIBRARY = /^.*node_modules\/(@[^/]+\/)?[^/]+/;

/** Gives the folders of the libraries that went into it. */
export async function buildConsole(dist) {
  const { metafile } = await build({
    absWorkingDir: CONSOLE,
    alias: aliases,
    // `contracts` loads it only to read YAML, which the console leaves to the server.
    external: ['yaml'],
    entryPoints: [
      { in: 'src/main.tsx', out: 'console' },
      { in: 'src/styles/index.css', out: 'console' },
      { in: 'src/index.html', out: 'index' },
      { in: 'src/icon.svg', out: 'icon' },
    ],
    loader: { '.html': 'copy', '.svg': 'copy' },
    outdir: join(dist, 'console'),
    bundle: true,
    minify: true,
    format: 'esm',
    target: ['chrome123', 'firefox124', 'safari17.5'],
    banner: { js: '/*! Includes libraries under the MIT licence. See THIRD-PARTY-NOTICES.md in the package. */' },
    metafile: true,
    logLevel: 'warning',
  });
  const inputs = Object.entries(metafile.outputs).flatMap(([, { inputs }]) => Object.entries(inputs));
  const folders = inputs.flatMap(([path, { bytesInOutput }]) => (bytesInOutput > 0 && LIBRARY.exec(path)?.[0]) || []);
  return folders.map((folder) => join(CONSOLE, folder));
}
