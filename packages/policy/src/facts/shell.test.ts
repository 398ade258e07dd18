import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { readScript } from './shell.ts';

const SEED = Number(process.env.SEED ?? 20270301);
const bash = spawnSync('bash', ['-c', 'declare -A a && echo "$BASH"'], { encoding: 'utf8' }).stdout?.trim();

const PIECES = [
  ...[' ', ' ', ' ', ' ', '\t', 'a', 'b', 'x', 'p', 'é', '-', '=', ':', ',', '..', '2', '1', '%', '^', '!', '#', '~'],
  ...[
    '\\',
    '\\\n',
    '\n',
    "'",
    '"',
    "''",
    '""',
    "'a b'",
    '"a b"',
    '"\\a\\"\\$"',
    '\\ ',
    '$',
    '$V',
    '`',
    '$(q)',
    '\u00a0',
  ],
  ...['*', '?', '[', ']', '{', '}', '(', ')', '<', '>', '&', '|', ';', '; q', ' && q ', ' | q ', '\nq ', ' & q '],
  ...[' 2>&1', '>/dev/null', ' &>/dev/null', ' </dev/null'],
];

// With no PATH, every program is this stand-in, which writes down its words and succeeds.
const DRIVER = `
command_not_found_handle() { printf -v words '%s\\1' "$@"; printf '%s\\2' "\${words//$'\\n'/$'\\3'}" >> "$OUT/$n"; }
PATH=/nonexistent V=value n=0
while IFS= read -r -d '' script; do (eval "$script"; wait) </dev/null; n=$((n + 1)); done`;

test.skipIf(!bash)(`bash runs exactly the words of a script that is read as plain (seed ${SEED})`, () => {
  const [folder, out] = [1, 2].map(() => mkdtempSync(join(tmpdir(), 'permit-shell-')));
  onTestFinished(() => {
    for (const path of [folder, out]) rmSync(path, { recursive: true });
  });
  for (const name of ['a', 'ab']) writeFileSync(join(folder, name), '');
  const pieces = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 8 });
  const scripts = [...new Set(fc.sample(pieces, { seed: SEED, numRuns: 3000 }).map((some) => `p ${some.join('')}`))]
    // The stand-in never fails, so nothing would run after `||`. Builtins and paths would not reach it.
    .filter((script) => !script.includes('||'))
    .filter((script) => readScript(script).every(({ plain, words }) => plain && /^[^:%[/.]*$/.test(words[0])));
  expect(scripts.length).toBeGreaterThan(300);

  const input = scripts.map((script) => `${script}\0`).join('');
  const { stderr } = spawnSync(bash, ['--norc', '-c', DRIVER], { cwd: folder, input, env: { OUT: out, HOME: out } });
  expect(String(stderr)).toBe('');
  for (const [index, script] of scripts.entries()) {
    const ran = readFileSync(join(out, String(index)), 'utf8').replaceAll('\x03', '\n');
    const read = readScript(script).map(({ words }) => `${words.join('\x01')}\x01`);
    expect(ran.split('\x02').slice(0, -1).sort(), JSON.stringify(script)).toEqual(read.sort());
  }
  expect(readdirSync(folder)).toEqual(['a', 'ab']);
});
