import type { Definition } from './command.ts';
import { ROTATE } from './integrity-definitions.ts';

export const KEYRING: Definition[] = [
  {
    usage: 'create <file>',
    summary: 'Make a keyring for a new deployment; "-" prints it instead',
    examples: ['permit keyring create keyring.json', 'export PERMIT_KEYRING="$(permit keyring create -)"'],
    load: async () => (await import('./commands/keyring-create.ts')).create,
  },
  ROTATE,
];
