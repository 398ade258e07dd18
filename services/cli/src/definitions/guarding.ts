import type { Definition, Flag } from '../command.ts';
import { INIT_MCP, MCP_CATALOGS } from './mcp.ts';

const SUBJECT: Flag = ['--subject <subject>', 'the agent, as its cards name it'];
const TTL: Flag = ['--ttl <duration>', 'how long the cards last (default: 12h)'];

const hostInit = (name: string, title: string, file: string, more: Flag[] = []): Definition => ({
  usage: name,
  summary: `Guard ${title}'s own tools in this project: grant cards, and print the hook's settings`,
  examples: [`permit init ${name} --subject coder --save`, `permit init ${name} --remove`],
  options: [
    SUBJECT,
    TTL,
    ['--save', `add the hook to this project's ${file}`],
    ...more,
    ['--remove', 'take the hook out again, and revoke its cards'],
  ],
  load: async () => (await import('../init/hook/init.ts')).initHost(name),
});

const hostCatalog = (name: string, title: string): Definition => ({
  usage: name,
  summary: `Print the bundled catalog of ${title}'s own tools`,
  examples: [`permit catalog ${name} | permit apply -`],
  load: async () => (await import('../commands/catalog.ts')).catalogOf(name),
});

export const INIT: Definition[] = [
  hostInit('claude-code', 'Claude Code', '.claude/settings.local.json', [
    ['--import-allowed', "add the host's list of what is allowed to the policy file"],
    ['--allow', 'answer allow for what the cards cover, so that the host does not prompt for it'],
  ]),
  hostInit('codex', 'Codex', '.codex/hooks.json'),
  INIT_MCP,
];

/** It gives the help. A call never gets here: main.ts starts the hook's own bundle. */
export const HOOK: Definition = {
  usage: 'hook <host>',
  summary: "Decide a coding agent's tool call, given as JSON on standard input. Exit status 2 blocks it",
  examples: ['permit hook claude-code --subject coder < event.json'],
  options: [
    SUBJECT,
    ['--project <folder>', 'whose cards to use (default: the project that it runs in)'],
    ['--allow', 'answer allow for what the cards cover'],
  ],
  load: async () => async () => {
    throw new Error('Usage: permit hook HOST --subject NAME');
  },
};

export const SUGGEST: Definition = {
  usage: 'suggest',
  summary: "Turn the hook's questions that were answered with yes into lines of this project's policy file",
  examples: ['permit suggest', 'permit suggest --save'],
  options: [
    ['--subject <subject>', 'the agent (default: the one that init last set up here)'],
    ['--save', 'add the lines to .permit/policy.yaml'],
  ],
  load: async () => (await import('../commands/suggest.ts')).suggest,
};

export const CATALOG: Definition[] = [
  ...MCP_CATALOGS,
  hostCatalog('claude-code', 'Claude Code'),
  hostCatalog('codex', 'Codex'),
];
