import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { CLI, ROOT } from './sandbox.ts';

/** Runs the `sh` block under a heading, and gives what it printed. It throws if a command fails. */
export async function follow(box, heading, { page = 'runbook', env = {}, edit = (text) => text } = {}) {
  const sections = readFileSync(join(ROOT, `docs/operations/${page}.md`), 'utf8').split(/^#+ /m);
  const [, commands] = /```sh\n(.*?)```/s.exec(sections.find((text) => text.startsWith(`${heading}\n`)));
  const script = `permit() { "$NODE" "$CLI" "$@"; }\n${edit(commands)}`;
  const options = { cwd: box.work, env: { ...box.env, ...env, NODE: process.execPath, CLI } };
  return (await promisify(execFile)('sh', ['-ec', script], options)).stdout;
}
