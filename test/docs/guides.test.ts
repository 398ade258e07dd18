import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { noPython, pythonTools } from '../support/python.ts';
import { ROOT, Sandbox } from '../support/sandbox.ts';
import { follow } from './reader.ts';

const without = (text, heading) => text.replace(new RegExp(`^### ${heading}\n.*?(?=^##)`, 'ms'), '');

// Real installs take minutes, and are left to infra/check-install.mjs.
describe('guard your own agent', () => {
  test.skipIf(noPython)('in Python', async () => {
    expect(await pythonTools('install')).toMatchObject({ code: 0 });
    const standIns = `
      python3() { mkdir -p .venv/bin && echo 'PATH="${join(ROOT, '.cache/python/bin')}:$PATH"' > .venv/bin/activate; }
      pip() { export PYTHONPATH="$2/src" PYTHONPYCACHEPREFIX='${join(ROOT, '.cache/pycache')}' PYTHONDONTWRITEBYTECODE=; }`;
    const edit = (text) => without(text, 'TypeScript').replaceAll('/path/to/clone', ROOT);
    await follow(new Sandbox(), 'own-agent.md', { standIns, edit });
  });

  test('in TypeScript', async () => {
    const standIns = `npm() { mkdir -p node_modules && ln -sfn '${ROOT}' node_modules/permit-ledger; }`;
    const edit = (text) => without(text, 'Python').replaceAll('$ python agent.py', '$ node agent.mjs');
    await follow(new Sandbox(), 'own-agent.md', { standIns, edit });
  });
});

test('guard a coding agent', async () => {
  const box = new Sandbox();
  // A stand-in for Claude Code, whose user says yes to every prompt. It calls the saved hook, and runs no command.
  box.file(
    `import { execSync } from 'node:child_process';
    import { readFileSync } from 'node:fs';
    const { hooks } = JSON.parse(readFileSync('.claude/settings.local.json'));
    const use = { tool_name: 'Bash', tool_input: { command: process.argv[2] }, tool_use_id: 'use' + process.pid };
    const event = { session_id: 'one', cwd: process.cwd(), permission_mode: 'default', tool_response: {}, ...use };
    const send = (name) =>
      execSync(hooks[name][0].hooks[0].command, { input: JSON.stringify({ ...event, hook_event_name: name }) });
    if (!send('PreToolUse').includes('"deny"')) send('PostToolUse');`,
    '../agent.mjs',
  );
  const edit = (text) => text.replace(/^```text\nRun: (.+)$/gm, "```sh\nnode ~/agent.mjs '$1'");
  await follow(box, 'coding-agent.md', { edit });
});

test('run a server for a team', async () => {
  await follow(new Sandbox(), 'team-server.md');
});
