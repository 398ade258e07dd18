// Breaks each promise in a copy of the source, one at a time, and checks that the test named after it fails.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { root } from './workspace.mjs';

/** In the order of the promises: a file, a piece of it, and what takes that piece's place. */
const BREAKS = [
  ['packages/ledger/src/operations/call.ts', "catch(() => 'unverified' as const)", "catch(() => 'allowed' as const)"],
  ['packages/engine/src/log/append.ts', 'GIVE_UP_MS) throw error;', 'GIVE_UP_MS) return true;'],
  ['packages/core/src/gates/limit.ts', 'headroom(view, chain, attempt)', 'headroom(view, chain.slice(0, 1), attempt)'],
  ['packages/engine/src/log/append.ts', 'return await firstTry;', 'return (await firstTry) || true;'],
  [
    'packages/core/src/gates/repeat.ts',
    'facts.attempt === undefined || facts.attempt !== attempt.facts.attempt',
    'false',
  ],
  ['packages/policy/src/facts/gather.ts', 'content = [gathered.args ?? {}, ...described];', 'content = described;'],
  ['packages/core/src/evolve-calls.ts', 'hold(state, call, event, 0);', 'hold(state, call, event);'],
  ['packages/audit/src/canonical.ts', "hash('sha256', bytes.subarray(0, end), 'hex')", 'hashEvent(text.slice(0, 20))'],
  ['packages/policy/src/facts/targets.ts', 'value: originOf(url),', 'value: url.href,'],
  ['packages/core/src/gates/approval.ts', 'rules === 1 ? [] : subjects', 'subjects.slice(0, 1)'],
];
const VITEST = ['node_modules/vitest/vitest.mjs', 'run', 'test/promises.test.ts', '--reporter=json'];

const copy = mkdtempSync(join(tmpdir(), 'permit-broken-'));
const node = (...args) => spawnSync(process.execPath, args, { cwd: copy, encoding: 'utf8' });
try {
  cpSync(root, copy, {
    recursive: true,
    filter: (path) => !['node_modules', '.git', '.cache'].includes(basename(path)),
  });
  symlinkSync(join(root, 'node_modules'), join(copy, 'node_modules'));
  const failures = (name) => {
    if (node('infra/build.mjs', '--no-types').status !== 0) throw new Error('The copy does not build.');
    return JSON.parse(node(...VITEST, '-t', name).stdout).numFailedTests;
  };
  if (failures('.') > 0) throw new Error('The tests fail with nothing broken.');

  for (const [index, [file, whole, broken]] of BREAKS.entries()) {
    const promise = index + 1;
    const source = readFileSync(join(copy, file), 'utf8');
    if (!source.includes(whole)) throw new Error(`${file} no longer has: ${whole}`);
    writeFileSync(join(copy, file), source.replace(whole, broken));
    const caught = failures(`^${promise}\\. `) > 0;
    console.log(`Promise ${promise}, broken in ${file}: ${caught ? 'caught' : 'NOT CAUGHT'}`);
    if (!caught) process.exitCode = 1;
    writeFileSync(join(copy, file), source);
  }
} finally {
  rmSync(copy, { recursive: true, force: true });
}
