// Claude Code's built-in tools. An argument that is not declared here is put to the user, so those that widen what a
// tool may do, such as Bash's `dangerouslyDisableSandbox`, are left out on purpose.

import type { Tool } from '@permit/contracts';

/** Stands for a tool or an argument that the catalog lacks, so that a card can say what becomes of those. */
export const UNLISTED = 'claude-code.unlisted';

/** How a command is labelled and waited for. They change between retries, and are no part of the action. */
export const INCIDENTAL = ['description', 'timeout', 'timeout_ms', 'run_in_background'];

const GREP_OPTIONS = 'output_mode -A -B -C -i -n -o context head_limit offset multiline';
const SESSION_EFFECT = 'session.draft';

/** Tools that act only on the agent's own session. What a subagent does comes through the hook call by call. */
const SESSION_ARGUMENTS: Record<string, string> = {
  Agent: 'description prompt subagent_type model effort resume max_turns run_in_background name team_name',
  Task: 'description prompt subagent_type model resume max_turns run_in_background name team_name',
  AskUserQuestion: 'questions answers annotations metadata',
  BashOutput: 'bash_id filter',
  EnterPlanMode: '',
  ExitPlanMode: 'plan planFilePath allowedPrompts',
  KillShell: 'shell_id',
  Skill: 'skill args',
  TaskCreate: 'subject description activeForm metadata',
  TaskGet: 'taskId',
  TaskList: '',
  TaskOutput: 'task_id block timeout',
  TaskStop: 'task_id shell_id',
  TaskUpdate: 'taskId subject description activeForm status addBlocks addBlockedBy owner metadata',
  TodoWrite: 'todos',
  ToolSearch: 'query max_results',
};

/** A name that ends in `!` is required. */
function tool(name: string, effect: string, names: string, facts: Tool['facts'] = {}): Tool {
  const args = names.split(' ').filter(Boolean);
  const bare = (arg: string): string => arg.replace('!', '');
  const properties = Object.fromEntries(args.map((arg) => [bare(arg), {}]));
  const input = { type: 'object', required: args.filter((arg) => arg.endsWith('!')).map(bare), properties };
  // The host tells nothing of a declined prompt, so a call with no outcome must not hold back its retry. The
  // timeout includes the time that a person takes at that prompt.
  return { name, effect, input, facts, timeout: '2h', repeatable: true };
}

export const CLAUDE_CODE_TOOLS: Tool[] = [
  tool('Read', 'file.read', 'file_path! offset limit pages allow_large', { file_path: 'path' }),
  tool('Glob', 'file.read', 'pattern! path', { path: 'tree' }),
  tool('Grep', 'file.read', `pattern! path glob type ${GREP_OPTIONS}`, { path: 'tree' }),
  tool('LS', 'file.read', 'path! ignore', { path: 'path' }),
  tool('Write', 'file.write', 'file_path! content!', { file_path: 'path', content: 'quantity:bytes' }),
  tool('Edit', 'file.write', 'file_path! old_string new_string replace_all', {
    file_path: 'path',
    new_string: 'quantity:bytes',
  }),
  {
    ...tool('MultiEdit', 'file.write', '', { file_path: 'path', 'edits.new_string': 'quantity:bytes' }),
    input: {
      type: 'object',
      required: ['file_path', 'edits'],
      properties: { file_path: {}, edits: { items: { properties: { new_string: {} }, additionalProperties: true } } },
    },
  },
  tool('NotebookEdit', 'file.write', 'notebook_path! new_source cell_id cell_type edit_mode', {
    notebook_path: 'path',
    new_source: 'quantity:bytes',
  }),
  {
    ...tool('Bash', 'shell.execute', '', { command: 'command' }),
    input: { type: 'object', required: ['command'], properties: { command: { type: 'string', minLength: 1 } } },
  },
  tool('Monitor', 'shell.execute', 'command', { command: 'command' }),
  tool('WebFetch', 'web.network', 'url! prompt offset', { url: 'url' }),
  tool('WebSearch', 'search.network', 'query! allowed_domains blocked_domains'),
  ...Object.entries(SESSION_ARGUMENTS).map(([name, args]) => tool(name, SESSION_EFFECT, args)),
  tool(UNLISTED, 'unlisted.execute', 'names! input', { names: 'id:tool' }),
];

export const SESSION_TOOLS = Object.keys(SESSION_ARGUMENTS);

export const isBuiltIn = (name: string): boolean => CLAUDE_CODE_TOOLS.some((known) => known.name === name);
