import type { Definition, Flag } from '../command.ts';

const KEEP_KEYS: Flag = ['--keep-keys', 'keep keys even if the lost events may have revoked any of them'];

export const MAINTENANCE: Definition[] = [
  {
    usage: 'rebuild',
    summary: 'Fold the log into a new projection, while nodes serve, and report what differed',
    examples: ['permit rebuild'],
    load: async () => (await import('../commands/maintain.ts')).rebuild,
  },
  {
    usage: 'recover',
    summary: 'Resume a tenant whose log was forged or restored: record the gap, and revoke every card that allows',
    examples: ['permit recover', 'permit recover --checkpoint checkpoint.json    # after a restore of everything'],
    options: [
      ['--checkpoint <file>', 'a checkpoint that was kept outside the backup'],
      KEEP_KEYS,
      ['--without-archive', 'go on although the archived events and their summaries are both lost'],
    ],
    load: async () => (await import('../commands/maintain.ts')).recover,
  },
  {
    usage: 'archive <folder>',
    summary: 'Move old events into compressed, signed files, while nodes serve; budgets and used ids stay',
    examples: [
      'permit archive /archives/permit --before 90d',
      'permit archive /archives/permit --before 2026-01-01 --drop-before 2555d',
      'permit archive /archives/permit    # finish a run that was killed, or repair the store from the archive',
    ],
    options: [
      ['--before <time>', 'move the events from before this time, or from more than this long ago'],
      ['--drop-before <time>', 'delete for good the archived events from before this time'],
    ],
    load: async () => (await import('../commands/maintain.ts')).archive,
  },
  {
    usage: 'backup <folder>',
    summary: 'Copy every log, the vault and the keyring into a new folder, while nodes serve',
    examples: ['permit backup /backups/permit-monday'],
    load: async () => (await import('../commands/maintain.ts')).backup,
  },
  {
    usage: 'restore <folder>',
    summary: 'Put a backup back, and recover each tenant that may have lost events',
    examples: ['permit restore /backups/permit-monday', 'permit restore /backups/permit-monday --replace'],
    options: [['--replace', 'set aside the ledger that is in the data folder'], KEEP_KEYS],
    load: async () => (await import('../commands/maintain.ts')).restore,
  },
  {
    usage: 'move <url>',
    summary: 'Move the ledger from SQLite to another store, with every hash intact',
    examples: ['permit move postgres://permit@db.example/permit'],
    load: async () => (await import('../commands/maintain.ts')).move,
  },
];

export const KEYRING: Definition[] = [
  {
    usage: 'create <file>',
    summary: 'Make a keyring for a new deployment; "-" prints it instead',
    examples: ['permit keyring create keyring.json', 'export PERMIT_KEYRING="$(permit keyring create -)"'],
    load: async () => (await import('../commands/keyring.ts')).create,
  },
  {
    usage: 'rotate',
    summary: 'Add a new signing key; the older ones still verify',
    examples: ['permit keyring rotate', 'permit keyring rotate --after 15m    # time to copy the file to other nodes'],
    options: [['--after <duration>', 'start signing with it only after this long']],
    load: async () => (await import('../commands/keyring.ts')).rotate,
  },
];
