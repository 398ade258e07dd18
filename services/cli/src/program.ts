import { createRequire } from 'node:module';
import { Command } from 'commander';
import { addCommand, type Definition, examplesText } from './command.ts';
import { CALLS } from './definitions/calls.ts';
import { CATALOG, HOOK, INIT, SUGGEST } from './definitions/guarding.ts';
import { COMPLIANCE, LISTS, PROOF } from './definitions/history.ts';
import { KEYRING, MAINTENANCE } from './definitions/maintenance.ts';
import { MCP, MCP_LOGIN } from './definitions/mcp.ts';
import { KEYS, RIGHTS } from './definitions/rights.ts';
import { SERVE } from './definitions/serve.ts';

const DEMO: Definition = {
  usage: 'demo',
  summary: 'Show the whole story on a throwaway ledger',
  examples: ['permit demo', 'permit demo --serve'],
  options: [['--serve', 'then keep serving, and print a sign-in link for the console']],
  load: async () => (await import('./demo/demo.ts')).demo,
};

const EXAMPLES = [
  'permit demo',
  'permit check card.yaml call.json',
  'permit grant card.yaml',
  'permit calls --state denied',
];
const EXIT_STATUS =
  '\nExit status: 0 allowed or fine, 1 denied or not verified, 2 bad input or an error, 3 waiting for review.';

export function buildProgram(): Command {
  const { version } = createRequire(import.meta.url)('../package.json') as { version: string };
  const program = new Command('permit')
    .description('Checks each tool call of an AI agent against a short-lived card, and keeps the proof.')
    .version(version)
    .option('--data <folder>', "the local ledger (PERMIT_DATA; default: the user's data folder)")
    .option('--store <url>', 'its log, if not SQLite in that folder (PERMIT_STORE)')
    .option('--url <url>', 'a server to use instead, with PERMIT_KEY (PERMIT_URL)')
    .option('--tenant <tenant>', 'the tenant (PERMIT_TENANT; default: default)')
    .option('--json', 'print one JSON value a line, and nothing else')
    .configureHelp({ showGlobalOptions: true })
    .addHelpText('before', examplesText(EXAMPLES))
    .addHelpText('after', EXIT_STATUS)
    .exitOverride();
  const group = (heading: string, definitions: Definition[]): void => {
    program.commandsGroup(heading);
    for (const definition of definitions) addCommand(program, definition);
  };
  const parent = (name: string, summary: string, definitions: Definition[]): void => {
    const examples = examplesText(definitions.flatMap((definition) => definition.examples));
    const command = program.command(name).description(summary).addHelpText('before', examples);
    for (const definition of definitions) addCommand(command, definition);
  };

  program.commandsGroup('Start:').helpCommand('help [command]', 'Show the help of a command');
  group('Start:', [DEMO, SERVE, MCP, MCP_LOGIN, HOOK, SUGGEST]);
  parent('init', 'Go from nothing to a guarded agent', INIT);
  parent('catalog', 'Draft a catalog, or print a bundled one', CATALOG);
  parent('keyring', 'The keys that all nodes of a deployment share', KEYRING);
  group('Rights:', RIGHTS);
  parent('keys', 'Create, list and revoke keys', KEYS);
  group('Calls:', CALLS);
  group('Look:', LISTS);
  group('Compliance:', COMPLIANCE);
  group('Prove:', PROOF);
  group('Maintain:', MAINTENANCE);
  return program;
}
