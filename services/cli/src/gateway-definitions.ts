import type { Definition } from './command.ts';

const mcp = (): Promise<typeof import('./commands/mcp.ts')> => import('./commands/mcp.ts');

const SERVER = 'npx -y @modelcontextprotocol/server-filesystem .';
const SUBJECT: [string, string] = ['--subject <subject>', 'the agent, as its cards name it'];
const CWD: [string, string] = ['--cwd <folder>', 'where relative paths start; without it they are refused'];

export const INIT: Definition[] = [
  {
    usage: 'mcp <command...>',
    summary: 'Guard an MCP server: grant cards, and print the configuration for its client',
    examples: [`permit init mcp --subject coder --read . --write src --save -- ${SERVER}`],
    options: [
      SUBJECT,
      ['--read <folder...>', "what it may read (default: the server's folders, or this one)"],
      ['--write <folder...>', 'what it may read and change (default: nothing)'],
      ['--ttl <duration>', 'how long the cards last (default: 12h)'],
      CWD,
      ['--save', "add the configuration to this project's .mcp.json"],
    ],
    load: async () => (await import('./init/mcp.ts')).initMcp,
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
  load: async () => (await mcp()).mcp,
};

export const CATALOG: Definition[] = [
  {
    usage: 'import <command...>',
    summary: "Draft a catalog from an MCP server's tools, with each guess marked",
    examples: ['permit catalog import -- node server.js > tools.yaml'],
    load: async () => (await mcp()).importCatalog,
  },
  {
    usage: 'filesystem',
    summary: 'Print the bundled catalog of the official MCP filesystem server',
    examples: ['permit catalog filesystem | permit apply -'],
    load: async () => (await mcp()).filesystemCatalog,
  },
  {
    usage: 'claude-code',
    summary: "Print the bundled catalog of Claude Code's own tools",
    examples: ['permit catalog claude-code | permit apply -'],
    load: async () => (await import('./hook/catalog.ts')).printCatalog,
  },
];
