import type { Definition } from '../command.ts';

const SUBJECT: [string, string] = ['--subject <subject>', 'the agent, as its cards name it'];

export const INIT_CLAUDE_CODE: Definition = {
  usage: 'claude-code',
  summary: "Guard Claude Code's own tools in this project: grant cards, and print the hook's settings",
  examples: ['permit init claude-code --subject coder --save'],
  options: [
    SUBJECT,
    ['--ttl <duration>', 'how long the cards last (default: 12h)'],
    ['--save', "add the hook to this project's .claude/settings.local.json"],
  ],
  load: async () => (await import('../init/claude-code.ts')).initClaudeCode,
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
