// A stand-in for Claude Code: it sends the hook the host's JSON, and runs no tool.

import { join } from 'node:path';
import { Sandbox } from './sandbox.ts';

export const HOOK = ['hook', 'claude-code', '--subject', 'coder'];

/** `deliver` takes an event to the hook, and gives its output. */
export function hostOver(cwd, deliver) {
  let uses = 0;
  const send = (hook_event_name, fields) =>
    deliver({ session_id: 'one', cwd, permission_mode: 'default', hook_event_name, ...fields });
  const before = async (tool_name, tool_input, more = {}) => {
    const fields = { tool_name, tool_input, tool_use_id: `toolu_${++uses}`, ...more };
    const output = (await send('PreToolUse', fields))?.hookSpecificOutput ?? {};
    const ran = { ...fields, tool_input: output.updatedInput ?? tool_input };
    return {
      decision: output.permissionDecision ?? 'pass',
      reason: output.permissionDecisionReason,
      input: ran.tool_input,
      succeed: (tool_response = {}, changes = {}) => send('PostToolUse', { ...ran, tool_response, ...changes }),
      fail: (changes = {}) => send('PostToolUseFailure', { ...ran, error: 'Exit code 1', ...changes }),
    };
  };
  return { send, before, decide: async (...use) => (await before(...use)).decision, at: (name) => join(cwd, name) };
}

/** A project on which `permit init claude-code` has run, and a host that starts the built program. */
export async function guardedProject(box = new Sandbox(), env = {}) {
  const init = await box.ok('init', 'claude-code', '--subject', 'coder');
  const host = hostOver(box.work, async (event) => {
    const { code, stdout, stderr } = await box.run(HOOK, { input: JSON.stringify(event), env });
    if (code !== 0 || stderr) throw new Error(`The hook exited with ${code}: ${stderr}`);
    return stdout ? JSON.parse(stdout) : undefined;
  });
  return { box, init, ...host, calls: async (...flags) => (await box.json('calls', ...flags)).lines };
}
