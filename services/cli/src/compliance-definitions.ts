import type { Definition } from './command.ts';

export const COMPLIANCE: Definition[] = [
  {
    usage: 'explain <call>',
    summary: "Tell one call's story: who asked, each gate, the card, the approval and the outcome",
    examples: ['permit calls --resource ticket:784', 'permit explain c-2'],
    load: async () => (await import('./commands/explain.ts')).explain,
  },
  {
    usage: 'learn',
    summary: 'Draft a card that covers what a subject was allowed or observed to do',
    examples: ['permit learn --subject coder > card.yaml', 'permit learn --subject coder --since 2h --json'],
    options: [
      ['--subject <subject>', 'whose calls to learn from (required)'],
      ['--task <task>', 'only its calls in this task'],
      ['--since <time>', 'from this time on, or this long ago, such as 2h'],
      ['--until <time>', 'before this time'],
    ],
    load: async () => (await import('./commands/learn.ts')).learn,
  },
  {
    usage: 'replay [file]',
    summary: 'Decide every call of the ledger or an export again, or ask what other cards would have done',
    examples: [
      'permit replay',
      'permit replay log.jsonl --public-key public-key.json',
      'permit replay --with card.yaml',
    ],
    options: [
      ['--public-key <file>', 'the keys to trust, as public-key printed them'],
      ['--with <cards>', 'put these in place of the cards of the same ids, from their grant on'],
    ],
    load: async () => (await import('./commands/replay.ts')).replay,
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
    load: async () => (await import('./commands/vault.ts')).erase,
  },
  {
    usage: 'retention [period]',
    summary: 'Show or set how long the vault holds clear text (30d unless set)',
    examples: ['permit retention', 'permit retention 7d'],
    load: async () => (await import('./commands/vault.ts')).retention,
  },
];
