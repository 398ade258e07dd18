// One hook call against `node -e 0`, run in turns so that a busy machine slows both. Usage: node test/bench/hook.mjs [ROUNDS]
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const TARGET = 3;
const rounds = Number(process.argv[2] ?? 40);
const cli = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
const home = realpathSync(mkdtempSync(join(tmpdir(), 'permit-bench-')));
const cwd = join(home, 'project');
const file_path = join(cwd, 'a.js');
const env = { PATH: process.env.PATH, HOME: home, PERMIT_DATA: join(home, 'data') };

function timed(args, input = '') {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, env, input, encoding: 'utf8' });
  const ms = performance.now() - start;
  if (status !== 0 || stdout.includes('"permissionDecision"')) throw new Error(`Not allowed: ${stdout}${stderr}`);
  return ms;
}

const hook = (hook_event_name, tool_name, tool_input) => (round) => {
  const event = { hook_event_name, session_id: 's', cwd, tool_name, tool_input, tool_use_id: `${tool_name}-${round}` };
  return timed([cli, 'hook', 'claude-code', '--subject', 'coder'], JSON.stringify(event));
};
const command = { command: 'cd src && npm test 2>&1 | tail -20' };
const cases = {
  'node -e 0': () => timed(['-e', '0']),
  'before Bash': hook('PreToolUse', 'Bash', command),
  'after Bash': hook('PostToolUse', 'Bash', command),
  'before Read': hook('PreToolUse', 'Read', { file_path }),
  'before Grep': hook('PreToolUse', 'Grep', { pattern: 'x' }),
  Stop: hook('Stop'),
};
const median = (values) => values.toSorted((one, other) => one - other)[Math.floor(values.length / 2)];

try {
  mkdirSync(cwd);
  writeFileSync(file_path, 'x\n');
  timed([cli, 'init', 'claude-code', '--subject', 'coder']);
  const samples = Array.from({ length: rounds }, (_, round) => Object.values(cases).map((run) => run(round)));
  for (const [index, name] of Object.keys(cases).entries()) {
    const ms = median(samples.map((sample) => sample[index]));
    const ratio = median(samples.map((sample) => sample[index] / sample[0]));
    console.log(`${name.padEnd(12)} ${ms.toFixed(1).padStart(7)} ms  ${ratio.toFixed(2)}x`);
    if (ratio > TARGET) process.exitCode = 1;
  }
} finally {
  rmSync(home, { recursive: true });
}
