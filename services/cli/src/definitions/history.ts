import type { Definition, Flag } from '../command.ts';

const PERIOD: Flag[] = [
  ['--since <time>', 'from this time on, or this long ago, such as 2h'],
  ['--until <time>', 'before this time'],
];
const FILTERS: Flag[] = [
  ['--subject <subject>', 'only this subject'],
  ['--resource <resource>', 'only this path, host, address or type:id; a pattern works too'],
  ['--tool <tool>', 'only this tool'],
  ['--task <task>', 'only this task'],
  ['--state <state>', 'only this state'],
  ...PERIOD,
  ['--limit <count>', 'at most this many'],
];

export const LISTS: Definition[] = [
  {
    usage: 'cards',
    summary: 'List cards, with what each has used',
    examples: [
      'permit cards --state live',
      'permit cards --subject log-analyzer --json',
      'permit cards --at 2027-03-02T14:00:00Z',
    ],
    options: [...FILTERS, ['--at <time>', 'the cards that were live then, as they stood; with --state, the others']],
    load: async () => (await import('../commands/lists.ts')).cards,
  },
  {
    usage: 'calls',
    summary: 'List calls',
    examples: ['permit calls --since 1h --state denied', 'permit calls --resource ticket:784 --csv > calls.csv'],
    options: [
      ...FILTERS,
      ['--reason <reason>', 'only this reason'],
      ['--card <card>', 'only this card'],
      ['--trace <id>', 'only the calls of this trace'],
      ['--flagged', 'only calls with flagged evidence'],
      ['--newest', 'newest first'],
      ['--csv', 'print CSV that is safe to open in a spreadsheet'],
    ],
    load: async () => (await import('../commands/lists.ts')).calls,
  },
  {
    usage: 'log',
    summary: "Print the tenant's events",
    examples: ['permit log --follow', 'permit log --call c-1 --json'],
    options: [
      ...FILTERS,
      ['--call <call>', 'only this call'],
      ['--type <type>', 'only this type of event'],
      ['--flagged', 'only flagged evidence'],
      ['--after <seq>', 'start after this event'],
      ['-f, --follow', 'keep printing new events'],
    ],
    load: async () => (await import('../commands/lists.ts')).log,
  },
];

export const COMPLIANCE: Definition[] = [
  {
    usage: 'explain <call>',
    summary: "Tell one call's story: who asked, each gate, the card, the approval and the outcome",
    examples: ['permit calls --resource ticket:784', 'permit explain c-2'],
    options: [['--archive <folder>', 'also show its events that were archived there']],
    load: async () => (await import('../commands/explain.ts')).explain,
  },
  {
    usage: 'learn',
    summary: 'Draft a card that covers what a subject was allowed or observed to do',
    examples: ['permit learn --subject coder > card.yaml', 'permit learn --subject coder --since 2h --json'],
    options: [
      ['--subject <subject>', 'whose calls to learn from (required)'],
      ['--task <task>', 'only its calls in this task'],
      ...PERIOD,
    ],
    load: async () => (await import('../commands/learn.ts')).learn,
  },
  {
    usage: 'replay [file]',
    summary: 'Decide every call of the ledger, an export or an archive again, or ask what other cards would have done',
    examples: [
      'permit replay',
      'permit replay log.jsonl --public-key public-key.json',
      'permit replay --with card.yaml',
    ],
    options: [
      ['--public-key <file>', 'the keys to trust, as public-key printed them'],
      ['--with <cards>', 'put these in place of the cards of the same ids, from their grant on'],
    ],
    load: async () => (await import('../commands/replay.ts')).replay,
  },
  {
    usage: 'erase',
    summary: 'Erase clear text from the vault, for good. The log stays as it is',
    examples: [
      'permit erase --address ann@example.com',
      'permit erase --resource ticket:784',
      'permit erase --call c-2',
    ],
    options: [
      ['--address <address>', 'this address, and each payload, note or receipt that holds it'],
      ['--resource <resource>', 'the text of every call on this path, host or type:id; a pattern works too'],
      ['--call <call>', 'the payload, addresses, notes and receipts of this call'],
    ],
    load: async () => (await import('../commands/vault.ts')).erase,
  },
  {
    usage: 'retention [period]',
    summary: 'Show or set how long the vault holds clear text (30d unless set)',
    examples: ['permit retention', 'permit retention 7d'],
    load: async () => (await import('../commands/vault.ts')).retention,
  },
];

export const PROOF: Definition[] = [
  {
    usage: 'export <file>',
    summary: 'Write the log as JSON Lines, with a signed checkpoint at its end',
    examples: ['permit export log.jsonl', 'permit export - | gzip > log.jsonl.gz'],
    load: async () => (await import('../commands/proof.ts')).exportLog,
  },
  {
    usage: 'checkpoint',
    summary: 'Print the newest signed checkpoint, to keep somewhere else',
    examples: ['permit checkpoint > checkpoint.json'],
    load: async () => (await import('../commands/proof.ts')).checkpoint,
  },
  {
    usage: 'public-key',
    summary: 'Print the keys that verify checkpoints',
    examples: ['permit public-key > public-key.json'],
    load: async () => (await import('../commands/proof.ts')).publicKey,
  },
  {
    usage: 'verify [file]',
    summary: 'Check that nothing in the ledger, an export or an archive was changed or removed',
    examples: ['permit verify', 'permit verify log.jsonl --public-key public-key.json --checkpoint checkpoint.json'],
    options: [
      ['--public-key <file>', 'the keys to trust, as public-key printed them; an export needs them'],
      ['--checkpoint <file>', 'an earlier checkpoint, which the log must still hold'],
      ['--snapshot', 'also fold the log, and compare the snapshot that new nodes start from'],
    ],
    load: async () => (await import('../commands/proof.ts')).verify,
  },
];
