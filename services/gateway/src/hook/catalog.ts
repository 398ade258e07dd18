// The hosts' built-in tools. An argument that is not declared here is put to the user.

import { own, type Tool } from '@permit/contracts';

/** Stands for a tool or an argument that the catalog lacks, in any host, so that a card can say what becomes of those. */
export const UNLISTED = 'claude-code.unlisted';

/** How a command is labelled and waited for. They change between retries, and are no part of the action. */
export const INCIDENTAL = ['description', 'timeout', 'timeout_ms', 'run_in_background'];

/** Arguments that widen what a tool may do, each with the values that do not. With any other, a person is asked. */
const WIDENING: Record<string, unknown[]> = {
  'Bash.dangerouslyDisableSandbox': [false],
  'Agent.isolation': ['worktree'],
  'Task.isolation': ['worktree'],
  'CronCreate.durable': [false],
  'ExitWorktree.discard_changes': [false],
};

/** Nothing for an argument that cannot widen. */
export const widens = (tool: string, arg: string, value: unknown): boolean | undefined =>
  own(WIDENING, `${tool}.${arg}`)?.every((harmless) => harmless !== value);

/** The one argument of a tool whose own arguments are not published, or are not judged. The hook puts them all in it. */
export const WHOLE = 'whole_input';

const GREP_OPTIONS = 'output_mode -A -B -C -i -n -o context head_limit offset multiline';
const SESSION_EFFECT = 'session.draft';

/** Tools that act only on the agent's own session. What a subagent does comes through the hook call by call. */
const SESSION_ARGUMENTS: Record<string, string> = {
  Agent: 'description prompt subagent_type model effort resume max_turns run_in_background name team_name mode',
  Task: 'description prompt subagent_type model resume max_turns run_in_background name team_name mode',
  AskUserQuestion: 'questions answers annotations metadata',
  BashOutput: 'bash_id filter',
  CronCreate: 'cron prompt recurring',
  CronDelete: 'id',
  CronList: '',
  EndConversation: WHOLE,
  EnterPlanMode: '',
  EnterWorktree: 'name path',
  ExitWorktree: 'action',
  ListAgents: WHOLE,
  ListMcpResourcesTool: 'server',
  OfferChromeSetup: WHOLE,
  propose_skills: 'proposals',
  PushNotification: 'message status',
  ReadNotifications: '',
  ReportFindings: 'level findings',
  ScheduleWakeup: 'delaySeconds reason prompt stop noop',
  SendMessage: WHOLE,
  SendUserMessage: 'message status',
  SetGoal: WHOLE,
  ShowOnboardingRolePicker: '',
  SubagentHandback: WHOLE,
  WaitForMcpServers: WHOLE,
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

const CODEX_SESSION_TOOLS =
  'update_plan request_user_input spawn_agent send_input resume_agent wait_agent close_agent'.split(' ');

/** Tools that reach beyond the machine, or run code that the hook cannot read. A person is asked, unless a card names them. */
const OUTWARD_EFFECTS: Record<string, string> = {
  Artifact: 'host.publish',
  ClaudeDesign: 'host.send',
  PowerShell: 'host.execute',
  Projects: 'host.send',
  ReadMcpResourceDirTool: 'host.network',
  ReadMcpResourceTool: 'host.network',
  RemoteTrigger: 'host.execute',
  SendFeedback: 'host.send',
  SendUserFile: 'host.send',
  ShareOnboardingGuide: 'host.publish',
  Workflow: 'host.execute',
};

/** A name that ends in `!` is required. */
function tool(name: string, effect: string, names: string, facts: Tool['facts'] = {}): Tool {
  const args = names.split(' ').filter(Boolean);
  const bare = (arg: string): string => arg.replace('!', '');
  const properties = Object.fromEntries(args.map((arg) => [bare(arg), {}]));
  const required = args.filter((arg) => arg.endsWith('!')).map(bare);
  const input = { type: 'object', required, properties };
  // The host tells nothing of a declined prompt, so a call with no outcome must not hold back its retry. The
  // timeout includes the time that a person takes at that prompt.
  return { name, effect, input, facts, timeout: '2h', repeatable: true };
}

const BASH: Tool = {
  ...tool('Bash', 'shell.execute', '', { command: 'command', allowed_domains: 'url' }),
  input: {
    type: 'object',
    required: ['command'],
    properties: { command: { type: 'string', minLength: 1 }, allowed_domains: {} },
  },
};

const UNLISTED_TOOL = tool(UNLISTED, 'unlisted.execute', 'names! input', { names: 'id:tool' });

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
  tool('LSP', 'file.read', 'filePath! operation line character query', { filePath: 'path' }),
  BASH,
  {
    ...tool('Monitor', 'shell.execute', '', { command: 'command', allowed_domains: 'url', 'ws.url': 'url' }),
    input: {
      type: 'object',
      properties: { command: {}, allowed_domains: {}, ws: { properties: { url: {}, protocols: {} } } },
    },
  },
  tool('WebFetch', 'web.network', 'url! prompt offset', { url: 'url' }),
  tool('WebSearch', 'search.network', 'query! allowed_domains blocked_domains'),
  ...Object.entries(SESSION_ARGUMENTS).map(([name, args]) => tool(name, SESSION_EFFECT, args)),
  ...Object.entries(OUTWARD_EFFECTS).map(([name, effect]) => tool(name, effect, WHOLE)),
  UNLISTED_TOOL,
];

export const CODEX_TOOLS: Tool[] = [
  BASH,
  // The hook reads `paths` from the patch.
  tool('apply_patch', 'file.write', 'command! paths!', { paths: 'path', command: 'quantity:bytes' }),
  tool('view_image', 'file.read', 'path! detail', { path: 'path' }),
  ...CODEX_SESSION_TOOLS.map((name) => tool(name, SESSION_EFFECT, WHOLE)),
  UNLISTED_TOOL,
];

export const BUILT_IN_TOOLS = [...new Set([...CLAUDE_CODE_TOOLS, ...CODEX_TOOLS])];

export const SESSION_TOOLS = [...Object.keys(SESSION_ARGUMENTS), ...CODEX_SESSION_TOOLS];

export const builtIn = (name: string): Tool | undefined => BUILT_IN_TOOLS.find((known) => known.name === name);

/** Where no card names such a tool, a person is asked. The tools for files, commands and the web are refused. */
export const isOptional = (name: string): boolean =>
  SESSION_TOOLS.includes(name) || Object.hasOwn(OUTWARD_EFFECTS, name) || name === 'LSP';
