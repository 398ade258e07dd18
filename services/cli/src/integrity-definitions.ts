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

const maintain = (): Promise<typeof import('./commands/maintain.ts')> => import('./commands/maintain.ts');
const KEEP_KEYS: [string, string] = ['--keep-keys', 'keep keys even if the lost events may have revoked any of them'];

export const MAINTENANCE: Definition[] = [
  {
    usage: 'rebuild',
    summary: 'Fold the log into a new projection, while nodes serve, and report what differed',
    examples: ['permit rebuild'],
    load: async () => (await maintain()).rebuild,
  },
  {
    usage: 'recover',
    summary: 'Resume a tenant whose log was forged or restored: record the gap, and revoke every live card',
    examples: ['permit recover', 'permit recover --checkpoint checkpoint.json    # after a restore of everything'],
    options: [['--checkpoint <file>', 'a checkpoint that was kept outside the backup'], KEEP_KEYS],
    load: async () => (await maintain()).recover,
  },
  {
    usage: 'backup <folder>',
    summary: 'Copy every log, the vault and the keyring into a new folder, while nodes serve',
    examples: ['permit backup /backups/permit-monday'],
    load: async () => (await maintain()).backup,
  },
  {
    usage: 'restore <folder>',
    summary: 'Put a backup back, and recover each tenant that may have lost events',
    examples: ['permit restore /backups/permit-monday', 'permit restore /backups/permit-monday --replace'],
    options: [['--replace', 'set aside the ledger that is in the data folder'], KEEP_KEYS],
    load: async () => (await maintain()).restore,
  },
  {
    usage: 'move <url>',
    summary: 'Move the ledger from SQLite to another store, with every hash intact',
    examples: ['permit move postgres://permit@db.example/permit'],
    load: async () => (await maintain()).move,
  },
];

export const ROTATE: Definition = {
  usage: 'rotate',
  summary: 'Add a new signing key; the older ones still verify',
  examples: ['permit keyring rotate', 'permit keyring rotate --after 15m    # time to copy the file to other nodes'],
  options: [['--after <duration>', 'start signing with it only after this long']],
  load: async () => (await maintain()).rotate,
};
