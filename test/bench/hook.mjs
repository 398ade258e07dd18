// One hook call against `node -e 0`, run in turns so that a busy machine slows both.
// Usage: node test/bench/hook.mjs [ROUNDS] [--large]. With --large, after 1,000 calls and among 100,000 files.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const TARGET = 3;
const { values, positionals } = parseArgs({ allowPositionals: true, options: { large: { type: 'boolean' } } });
const rounds = Number(positionals[0] ?? 40);
const cli = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
/** What `init` puts into a host's settings. */
const quick = join(cli, '../hook/cli.js');
const home = realpathSync(mkdtempSync(join(tmpdir(), 'permit-bench-')));
const cwd = join(home, 'project');
const file_path = join(cwd, 'a.js');
const env = { PATH: process.env.PATH, HOME: home, PERMIT_DATA: join(home, 'data') };

const ARGS = ['--data', env.PERMIT_DATA, 'hook', 'claude-code', '--subject', 'coder', '--project', cwd];

function timed(args, input = '', program = process.execPath) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, env, input, encoding: 'utf8' });
  const ms = performance.now() - start;
  if (status !== 0 || stdout.includes('"permissionDecision"')) throw new Error(`Not allowed: ${stdout}${stderr}`);
  return ms;
}

const hook =
  (hook_event_name, tool_name, tool_input, id = tool_name) =>
  (round) => {
    const event = { hook_event_name, session_id: 's', cwd, tool_name, tool_input, tool_use_id: `${id}-${round}` };
    return timed([quick, ...ARGS], JSON.stringify(event));
  };
const command = { command: 'cd src && npm test 2>&1 | tail -20' };
const cases = {
  'node -e 0': () => timed(['-e', '0']),
  'before Bash': hook('PreToolUse', 'Bash', command),
  'after Bash': hook('PostToolUse', 'Bash', command),
  'before grep -r': hook('PreToolUse', 'Bash', { command: 'grep -rn x .' }, 'grep'),
  'before Read': hook('PreToolUse', 'Read', { file_path }),
  'before Grep': hook('PreToolUse', 'Grep', { pattern: 'x' }),
  'before Edit': hook('PreToolUse', 'Edit', { file_path, old_string: 'x', new_string: 'y' }),
  Stop: hook('Stop'),
  'a message': hook('UserPromptSubmit'),
};
/** The target binds the cases so far. */
const bound = Object.keys(cases).length;
/** For these the hook reads git's index, or has git list files. That grows with the repository, as the command itself does. */
const withGit = {
  'git diff': ['diff', '--name-only'],
  'git show': ['show', '--name-only'],
  'git add -A': ['ls-files', '--modified', '--others', '--exclude-standard'],
};
for (const [command, args] of Object.entries(withGit)) {
  const ask = hook('PreToolUse', 'Bash', { command }, args[0]);
  cases[`before ${command}`] = ask;
  cases[`  git ${args[0]} alone`] = () => timed(args, '', 'git');
}
const median = (values) => values.toSorted((one, other) => one - other)[Math.floor(values.length / 2)];

/** The calls go in through the SDK, since a process for each would take minutes. */
async function makeLarge() {
  for (let index = 0; index < 100_000; index++) {
    const folder = join(cwd, `src/${index % 40}/${index % 2000}`);
    if (index < 2000) mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `${index}.js`), '');
  }
  const { connect } = await import('../../dist/index.js');
  const permit = await connect({ data: env.PERMIT_DATA, subject: 'coder' });
  for (let index = 0; index < 1000; index++) {
    const { call, decision } = await permit.call({ tool: 'Read', project: cwd, session: 's', args: { file_path } });
    if (decision !== 'allow') throw new Error('Not allowed: a read');
    await permit.report(call, { status: 'succeeded' });
  }
  await permit.close();
}

try {
  mkdirSync(cwd);
  writeFileSync(file_path, 'x\n');
  timed([cli, 'init', 'claude-code', '--subject', 'coder']);
  timed(['init', '-q'], '', 'git');
  if (values.large) await makeLarge();
  for (const change of ['x', 'y']) {
    writeFileSync(file_path, `${change}\n`);
    timed(['add', '-A'], '', 'git');
    timed(['-c', 'user.name=a', '-c', 'user.email=a@a.test', '-c', 'gc.auto=0', 'commit', '-qm', 'a'], '', 'git');
  }
  const samples = Array.from({ length: rounds }, (_, round) => Object.values(cases).map((run) => run(round)));
  for (const [index, name] of Object.keys(cases).entries()) {
    const ms = median(samples.map((sample) => sample[index]));
    const ratio = median(samples.map((sample) => sample[index] / sample[0]));
    console.log(`${name.padEnd(22)} ${ms.toFixed(1).padStart(7)} ms  ${ratio.toFixed(2)}x`);
    if (ratio > TARGET && index < bound) process.exitCode = 1;
  }
} finally {
  rmSync(home, { recursive: true });
}
