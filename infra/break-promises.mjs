// Breaks each promise in a copy of the source, one at a time, and checks that the test named after it fails.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { root } from './workspace.mjs';

const BREAKS = [
  [
    1,
    'packages/ledger/src/operations/call.ts',
    "catch(() => 'unverified' as const)",
    "catch(() => 'allowed' as const)",
  ],
  [2, 'packages/ledger/src/log/append.ts', 'GIVE_UP_MS) throw error;', 'GIVE_UP_MS) return true;'],
  [3, 'packages/core/src/gates/limit.ts', 'headroom(view, chain, now_ms)', 'headroom(view, chain.slice(0, 1), now_ms)'],
  [4, 'packages/ledger/src/log/append.ts', 'if (failures === 0) return false;', 'if (failures === 0) return true;'],
  [
    5,
    'packages/core/src/gates/repeat.ts',
    'facts.attempt === undefined || facts.attempt !== attempt.facts.attempt',
    'false',
  ],
  [6, 'packages/ledger/src/facts/gather.ts', 'content = [gathered.args ?? {}, ...described];', 'content = described;'],
  [7, 'packages/core/src/evolve-calls.ts', 'hold(state, call, 0);', 'hold(state, call);'],
  [8, 'packages/audit/src/canonical.ts', '{text}', '{text.slice(0, 20)}'],
  [9, 'packages/ledger/src/facts/targets.ts', 'value: originOf(url),', 'value: url.href,'],
];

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
    const { stdout } = node(
      'node_modules/vitest/vitest.mjs',
      'run',
      'test/promises.test.ts',
      '--reporter=json',
      '-t',
      name,
    );
    return JSON.parse(stdout).numFailedTests;
  };
  if (failures('.') > 0) throw new Error('The tests fail with nothing broken.');

  for (const [promise, file, whole, broken] of BREAKS) {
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
