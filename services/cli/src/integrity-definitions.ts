import type { Definition } from './command.ts';

const proof = (): Promise<typeof import('./commands/proof.ts')> => import('./commands/proof.ts');

export const PROOF: Definition[] = [
  {
    usage: 'export <file>',
    summary: 'Write the log as JSON Lines, with a signed checkpoint at its end',
    examples: ['permit export log.jsonl', 'permit export - | gzip > log.jsonl.gz'],
    load: async () => (await proof()).exportLog,
  },
  {
    usage: 'checkpoint',
    summary: 'Print the newest signed checkpoint, to keep somewhere else',
    examples: ['permit checkpoint > checkpoint.json'],
    load: async () => (await proof()).checkpoint,
  },
  {
    usage: 'public-key',
    summary: 'Print the keys that verify checkpoints',
    examples: ['permit public-key > public-key.json'],
    load: async () => (await proof()).publicKey,
  },
  {
    usage: 'verify [file]',
    summary: 'Check that nothing in the ledger, or in an export, was changed or removed',
    examples: ['permit verify', 'permit verify log.jsonl --public-key public-key.json --checkpoint checkpoint.json'],
    options: [
      ['--public-key <file>', 'the keys to trust, as public-key printed them; an export needs them'],
      ['--checkpoint <file>', 'an earlier checkpoint, which the log must still hold'],
    ],
    load: async () => (await proof()).verify,
  },
];
