// The web console as four static files. It takes only types from the other packages.
import { join } from 'node:path';
import { build } from 'esbuild';
import { root } from './workspace.mjs';

/** Gives the libraries that went into it. */
export async function buildConsole(dist) {
  const { metafile } = await build({
    absWorkingDir: join(root, 'services/console'),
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
    banner: { js: '/*! Includes Preact, under the MIT licence. See THIRD-PARTY-NOTICES.md in the package. */' },
    metafile: true,
    logLevel: 'warning',
  });
  const stray = Object.keys(metafile.inputs).find((path) => !/^src\/|\/node_modules\/preact\//.test(path));
  if (stray) throw new Error(`The console may bundle only Preact, and imports ${stray}.`);
  return ['preact'];
}
