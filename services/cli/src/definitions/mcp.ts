import type { Definition, Flag } from '../command.ts';

const SERVER = 'npx -y @modelcontextprotocol/server-filesystem .';
const SUBJECT: Flag = ['--subject <subject>', 'the agent, as its cards name it'];
const CWD: Flag = ['--cwd <folder>', 'where relative paths start; without it they are refused'];
const NAME: Flag = ['--name <name>', "keep the server's tools apart from others', as NAME/TOOL"];
const HEADER: Flag = ['--header <header=variable...>', 'send this header to a URL, with the value of this variable'];
const ACCOUNT: Flag = ['--account <name>', 'which OAuth sign-in to this URL (default: that of --name, or default)'];
const SIGN_IN: Flag[] = [
  ['--client-id <id>', 'for OAuth with a client that was registered by hand; its secret is PERMIT_OAUTH_SECRET'],
  ['--callback-port <port>', "the port of that client's http://localhost:PORT/callback"],
  ['--scope <scope>', 'the OAuth scope to ask for (default: what the server names)'],
];

export const INIT_MCP: Definition = {
  usage: 'mcp [command...]',
  summary: "Guard every MCP server in a client's configuration, or one that is given as a command or a URL",
  examples: [
    'permit init mcp --write . --save',
    'permit init mcp --config .codex/config.toml --save',
    `permit init mcp --subject coder --read . --write src --save -- ${SERVER}`,
  ],
  options: [
    ['--subject <subject>', 'the agent, as its cards name it (default: as before, or coder)'],
    ['--read <folder...>', "what it may read (default: the server's folders, or this one)"],
    ['--write <folder...>', 'what it may read and change (default: nothing)'],
    ['--ttl <duration>', 'how long the cards last (default: 12h)'],
    ['--config <file>', "the client's configuration (default: .mcp.json)"],
    ['--save', 'write the guarded servers into that configuration'],
    ['--accept-drafts', "take the guesses about a new server's tools as they are, without asking"],
    ['--remove', 'take the guard out of that configuration again, and revoke its cards'],
    ['--cwd <folder>', "where relative paths start (default with no command: the server's own folder)"],
    NAME,
    HEADER,
    ...SIGN_IN,
  ],
  load: async () => (await import('../init/mcp/init.ts')).initMcp,
};

export const MCP: Definition = {
  usage: 'mcp <command...>',
  summary: 'Guard an MCP server, given as a command or a URL',
  examples: [
    `permit mcp --subject coder -- ${SERVER}`,
    'permit mcp --subject coder --name wiki --header X-API-Key=WIKI_KEY -- https://wiki.example.com/mcp',
    `permit mcp --subject coder --port 7469 -- ${SERVER}`,
  ],
  options: [
    SUBJECT,
    NAME,
    ['--task <task>', 'the task that every call belongs to'],
    ['--session <session>', "what a guardrail's after looks back on (default: the task, or the subject)"],
    CWD,
    ['--cards <file>', 'the file to name when a card needs renewing'],
    HEADER,
    ACCOUNT,
    ['--sse', 'the URL speaks the older HTTP with server-sent events'],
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

export const MCP_LOGIN: Definition = {
  usage: 'mcp-login <url>',
  summary: 'Sign in to a remote MCP server with OAuth, for the proxy to use',
  examples: ['permit mcp-login --account wiki https://wiki.example.com/mcp'],
  options: [['--account <name>', "the proxy's --account or --name (default: default)"], ...SIGN_IN],
  load: async () => (await import('../commands/mcp.ts')).login,
};

export const MCP_CATALOGS: Definition[] = [
  {
    usage: 'import <command...>',
    summary: "Draft a catalog from an MCP server's tools, with each guess marked",
    examples: ['permit catalog import -- node server.js > tools.yaml'],
    options: [NAME, HEADER, ...SIGN_IN],
    load: async () => (await import('../commands/mcp-catalog.ts')).draft,
  },
  ...(['filesystem', 'git'] as const).map(
    (server): Definition => ({
      usage: server,
      summary: `Print the bundled catalog of the reference MCP ${server} server`,
      examples: [`permit catalog ${server} | permit apply -`],
      options: [NAME],
      load: async () => (await import('../commands/mcp-catalog.ts')).bundled(server),
    }),
  ),
];
