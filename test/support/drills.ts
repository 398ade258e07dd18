import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { CLI, ROOT } from './sandbox.ts';

/** The first block in this language under a heading. */
export function blockOf(heading, language, page = 'runbook') {
  const sections = readFileSync(join(ROOT, `docs/operations/${page}.md`), 'utf8').split(/^#+ /m);
  const section = sections.find((text) => text.startsWith(`${heading}\n`));
  return section.split(`\`\`\`${language}\n`)[1].split('```')[0];
}

/** Runs the `sh` block under a heading, and gives what it printed. It throws if a command fails. */
export async function follow(box, heading, { page, env = {}, edit = (text) => text } = {}) {
  const script = `permit() { "$NODE" "$CLI" "$@"; }\n${edit(blockOf(heading, 'sh', page))}`;
  const options = { cwd: box.work, env: { ...box.env, ...env, NODE: process.execPath, CLI } };
  return (await promisify(execFile)('sh', ['-ec', script], options)).stdout;
}
