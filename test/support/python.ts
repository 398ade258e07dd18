import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { ROOT } from './sandbox.ts';

const USABLE = 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))';

/** Without Python 3.11 and its venv module, the Python client's tests are skipped. In CI they fail. */
export const noPython = process.env.CI !== 'true' && spawnSync('python3', ['-c', USABLE]).status !== 0;

export async function pythonTools(...args) {
  const child = spawn(join(ROOT, 'infra/python.sh'), args);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { code, output: stdout + stderr };
}
