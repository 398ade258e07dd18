import type { Definition, Flag } from '../command.ts';

const SERVER = 'npx -y @modelcontextprotocol/server-filesystem .';
const SUBJECT: Flag = ['--subject <subject>', 'the agent, as its cards name it'];
const CWD: Flag = ['--cwd <folder>', 'where relative paths start; without it they are refused'];
const TTL: Flag = ['--ttl <duration>', 'how long the cards last (default: 12h)'];

export const INIT: Definition[] = [
  {
    usage: 'claude-code',
    summary: "Guard Claude Code's own tools in this project: grant cards, and print the hook's settings",
    examples: ['permit init claude-code --subject coder --save'],
    options: [SUBJECT, TTL, ['--save', "add the hook to this project's .claude/settings.local.json"]],
    load: async () => (await import('../init/claude-code.ts')).initClaudeCode,
  },
  {
    usage: 'mcp <command...>',
    summary: 'Guard an MCP server: grant cards, and print the configuration for its client',
    examples: [`permit init mcp --subject coder --read . --write src --save -- ${SERVER}`],
    options: [
      SUBJECT,
      ['--read <folder...>', "what it may read (default: the server's folders, or this one)"],
      ['--write <folder...>', 'what it may read and change (default: nothing)'],
      TTL,
      CWD,
      ['--save', "add the configuration to this project's .mcp.json"],
    ],
    load: async () => (await import('../init/mcp.ts')).initMcp,
  },
];

export const MCP: Definition = {
  usage: 'mcp <command...>',
  summary: 'Guard an MCP server, given as a command or a URL',
  examples: [
    `permit mcp --subject coder -- ${SERVER}`,
    'permit mcp --subject coder -- https://mcp.example.com/mcp    # its token: PERMIT_UPSTREAM_TOKEN',
    `permit mcp --subject coder --port 7469 -- ${SERVER}`,
  ],
  options: [
    SUBJECT,
    ['--task <task>', 'the task that every call belongs to'],
    CWD,
    ['--cards <file>', 'the file to name when a card needs renewing'],
    [
      '--port <port>',
      'serve Streamable HTTP in place of stdio, to clients with a token (PERMIT_MCP_TOKEN, or a new one)',
    ],
    ['--host <host>', 'the address to listen on (default: 127.0.0.1)'],
    ['--allow-host <name...>', 'other names under which clients reach it'],
  ],
  lastWins: true,
  load: async () => (await import('../commands/mcp.ts')).mcp,
};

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
  {
    usage: 'import <command...>',
    summary: "Draft a catalog from an MCP server's tools, with each guess marked",
    examples: ['permit catalog import -- node server.js > tools.yaml'],
    load: async () => (await import('../commands/catalog.ts')).draft,
  },
  {
    usage: 'filesystem',
    summary: 'Print the bundled catalog of the official MCP filesystem server',
    examples: ['permit catalog filesystem | permit apply -'],
    load: async () => (await import('../commands/catalog.ts')).filesystem,
  },
  {
    usage: 'claude-code',
    summary: "Print the bundled catalog of Claude Code's own tools",
    examples: ['permit catalog claude-code | permit apply -'],
    load: async () => (await import('../commands/catalog.ts')).claudeCode,
  },
];
