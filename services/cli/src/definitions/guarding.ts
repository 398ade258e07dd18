import type { Definition, Flag } from '../command.ts';
import { INIT_MCP, MCP_CATALOGS } from './mcp.ts';

const SUBJECT: Flag = ['--subject <subject>', 'the agent, as its cards name it'];
const TTL: Flag = ['--ttl <duration>', 'how long the cards last (default: 12h)'];

export const INIT: Definition[] = [
  {
    usage: 'claude-code',
    summary: "Guard Claude Code's own tools in this project: grant cards, and print the hook's settings",
    examples: ['permit init claude-code --subject coder --save'],
    options: [SUBJECT, TTL, ['--save', "add the hook to this project's .claude/settings.local.json"]],
    load: async () => (await import('../init/claude-code.ts')).initClaudeCode,
  },
  INIT_MCP,
];

/** It gives the help. A call that names a known host never gets here: main.ts starts the hook's own bundle. */
export const HOOK: Definition = {
  usage: 'hook <host>',
  summary: "Decide a coding agent's tool call, given as JSON on standard input. Exit status 2 blocks it",
  examples: ['permit hook claude-code --subject coder < event.json'],
  options: [SUBJECT],
  load: async () => async () => {
    throw new Error('The one host with a hook is claude-code.');
  },
};

export const CATALOG: Definition[] = [
  ...MCP_CATALOGS,
  {
    usage: 'claude-code',
    summary: "Print the bundled catalog of Claude Code's own tools",
    examples: ['permit catalog claude-code | permit apply -'],
    load: async () => (await import('../commands/catalog.ts')).claudeCode,
  },
];
