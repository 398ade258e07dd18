// Follows a guide as its reader would: saves each file that it gives, and types each command into one shell.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished } from 'vitest';
import { CLI, listen, ROOT } from '../support/sandbox.ts';

const END = '@@ended with status';
/** What a guide calls the id of a call. Its first place in an output says what it stands for from then on. */
const ID = /\bID\b/g;

/** A `…` stands for any text, and a run of spaces or line ends for any other. */
function patternOf(shown) {
  const literal = shown.trim().replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const loose = literal.replace(/\s*…\s*/g, '.*?').replace(/\s+/g, '\\s+');
  return new RegExp(`^\\s*${loose.replace(ID, '(?<![\\w:.-])([\\w:.-]+)')}\\s*$`, 's');
}

/** `standIns` is shell code that defines what a test must not really run. `edit` changes the guide's text first. */
export async function follow(box, page, { standIns = '', edit = (text) => text } = {}) {
  const free = await listen(() => {});
  free.close();
  const { port } = new URL(free.url);
  const env = { ...box.env, PERMIT_PORT: port, PATH: `${join(box.home, 'bin')}:${box.env.PATH}` };
  const shell = spawn('bash', { cwd: box.work, env });
  const lines = createInterface(shell.stdout)[Symbol.asyncIterator]();
  const leave = async () => {
    if (shell.stdin.writableEnded) return;
    shell.stdin.end('kill $(jobs -p); wait\n');
    await once(shell, 'exit');
  };
  onTestFinished(leave);

  async function type(commands) {
    // What runs in the background would write into the output of a later command.
    const quiet = commands.replace(/ &$/gm, ' >/dev/null 2>&1 &');
    shell.stdin.write(`{\n${quiet}\n} </dev/null 2>&1; printf '\\n${END} %s\\n' $?\n`);
    const output = [];
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      if (line.value.startsWith(END)) return { status: Number(line.value.slice(END.length)), text: output.join('\n') };
      output.push(line.value);
    }
    throw new Error(`The shell ended at: ${commands}`);
  }

  box.file(`#!/bin/sh\nexec '${process.execPath}' '${CLI}' "$@"\n`, '../bin/permit');
  await type(`chmod +x ~/bin/permit\n${standIns}`);
  const guide = edit(readFileSync(join(ROOT, 'docs/guides', page), 'utf8')).replaceAll('7468', port);
  let id: string | undefined;
  const withId = (command) => command.replace(ID, id);
  for (const [, before, language, block] of guide.matchAll(/(.*?)^```(\w+)\n(.*?)^```/gms)) {
    const [, file] = /Save \w+ as `(.+?)`/.exec(before) ?? [];
    if (file) box.file(block, file);
    for (const command of language === 'sh' ? block.trim().split(/(?<!\\)\n/) : []) {
      const { status, text } = await type(withId(command));
      expect(status, `${command}\n${text}`).toBe(0);
      // A reader is slower than a server's start.
      if (command.endsWith('&'))
        await type(`curl -s --retry 60 --retry-delay 1 --retry-connrefused ${free.url}/readyz`);
    }
    for (const exchange of language === 'console' ? block.split(/^\$ /m).slice(1) : []) {
      const [, command, shown] = /^(.*?(?<!\\))\n(.*)$/s.exec(exchange);
      const { text } = await type(withId(command));
      expect(text, command).toMatch(patternOf(shown));
      id ??= patternOf(shown).exec(text)[1];
    }
  }
  await leave();
}
