import type { Definition } from './command.ts';

type Options = NonNullable<Definition['options']>;

const FILTERS: Options = [
  ['--subject <subject>', 'only this subject'],
  ['--resource <resource>', 'only this path, host, address or type:id; a pattern works too'],
  ['--tool <tool>', 'only this tool'],
  ['--task <task>', 'only this task'],
  ['--state <state>', 'only this state'],
  ['--since <time>', 'from this time on, or this long ago, such as 2h'],
  ['--until <time>', 'before this time'],
  ['--limit <count>', 'at most this many'],
];
const NOTE: Options = [['--note <text>', 'why; kept in the vault']];

const rights = (): Promise<typeof import('./commands/rights.ts')> => import('./commands/rights.ts');
const calls = (): Promise<typeof import('./commands/call.ts')> => import('./commands/call.ts');
const review = (): Promise<typeof import('./commands/review.ts')> => import('./commands/review.ts');
const lists = (): Promise<typeof import('./commands/lists.ts')> => import('./commands/lists.ts');
const keys = (): Promise<typeof import('./commands/keys.ts')> => import('./commands/keys.ts');

export const RIGHTS: Definition[] = [
  {
    usage: 'apply <file...>',
    summary: 'Add or change catalog tools, object types and roles',
    examples: ['permit apply tools.yaml roles.yaml'],
    load: async () => (await rights()).apply,
  },
  {
    usage: 'grant <file...>',
    summary: 'Grant cards and task manifests',
    examples: ['permit grant card.yaml', 'permit grant --new card.yaml    # again, with a fresh budget'],
    options: [['--new', 'take a fresh id, even if this document was granted before']],
    load: async () => (await rights()).grant,
  },
  {
    usage: 'revoke <id>',
    summary: 'End a card, a role or a task, with every card beneath it',
    examples: ['permit revoke analysis-read-01', 'permit revoke --role support'],
    options: [
      ['--role', 'the id is a role, even if a card has it too'],
      ['--task', 'the id is a task: close it'],
    ],
    load: async () => (await rights()).revoke,
  },
  {
    usage: 'freeze',
    summary: 'Refuse every call of this tenant',
    examples: ['permit freeze'],
    load: async () => (await rights()).freeze,
  },
  {
    usage: 'unfreeze',
    summary: 'Let cards apply again',
    examples: ['permit unfreeze'],
    load: async () => (await rights()).unfreeze,
  },
];

export const KEYS: Definition[] = [
  {
    usage: 'create <name>',
    summary: 'Create a key, and print it once',
    examples: [
      'permit keys create worker --as executor',
      'permit keys create helper --as agent --subject support-agent',
      'permit keys create desk --as reporter --tools send_reply',
    ],
    options: [
      ['--as <kind>', 'admin, issuer, executor, agent, approver, reporter or auditor'],
      ['--subject <subject>', "an agent's subject, or the subject whose calls an approver may not approve"],
      ['--tools <names>', "a reporter's tools, between commas"],
      ['--public-key <file>', 'an Ed25519 public key in PEM form, for signed messages'],
    ],
    load: async () => (await keys()).create,
  },
  {
    usage: 'revoke <name>',
    summary: 'End a key',
    examples: ['permit keys revoke worker'],
    load: async () => (await keys()).revoke,
  },
  { usage: 'list', summary: 'List keys', examples: ['permit keys list'], load: async () => (await keys()).list },
];

export const CALLS: Definition[] = [
  {
    usage: 'check <card> <request>',
    summary: 'Decide a call against a card, offline, and record nothing',
    examples: [
      'permit check card.yaml call.json',
      'permit check card.yaml call.json --catalog tools.yaml --at 2027-11-06T18:00:00Z',
    ],
    options: [
      ['--catalog <file>', 'tools, object types and roles'],
      ['--at <time>', 'decide as of this time'],
      ['--owner <verdict>', "what an object's owner would say: allowed, forbidden or unverified", 'unverified'],
    ],
    load: async () => (await import('./commands/check.ts')).check,
  },
  {
    usage: 'test <file...>',
    summary: 'Run scenarios against your cards, offline, and report the tools that lack a case',
    examples: ['permit test scenarios.yaml', 'permit test --strict policy/tests/*.yaml'],
    options: [['--strict', 'also fail if a tool lacks a case for no permission, wrong scope or an exceeded limit']],
    load: async () => (await import('./commands/test.ts')).test,
  },
  {
    usage: 'call <file>',
    summary: 'Decide and record one call, or each of a JSON Lines file',
    examples: [
      'permit call call.json',
      `echo '{"subject":"log-analyzer","tool":"fs.read","operation":"read","resource":"/workspace/logs/app.json"}' | permit call -`,
    ],
    options: [
      ['--run', 'have the ledger run the tool at its destination'],
      ['--wait <duration>', "wait this long for a person's verdict"],
    ],
    load: async () => (await calls()).call,
  },
  {
    usage: 'outcome <call> <status>',
    summary: 'Report what became of a call: succeeded, errored, failed or unknown',
    examples: ['permit outcome c-1 succeeded --usage bytes=512'],
    options: [
      ['--usage <amounts>', 'what it used, as unit=amount between commas'],
      ['--receipt <reference>', "the destination's reference"],
    ],
    load: async () => (await calls()).outcome,
  },
  {
    usage: 'approve <call>',
    summary: 'Show a call under review, and approve exactly that, once',
    examples: ['permit calls --state review', 'permit approve c-2 --note "Checked the address"'],
    options: [
      ...NOTE,
      ['--digest <digest>', 'approve only if the call has this digest'],
      ['-y, --yes', 'do not ask on a terminal'],
    ],
    load: async () => (await review()).approve,
  },
  {
    usage: 'reject <call>',
    summary: 'Show a call under review, and reject it',
    examples: ['permit reject c-2 --note "Wrong customer"'],
    options: [...NOTE, ['-y, --yes', 'do not ask on a terminal']],
    load: async () => (await review()).reject,
  },
  {
    usage: 'resolve <call> <status>',
    summary: 'Settle an unknown outcome as succeeded, errored or failed',
    examples: ['permit calls --state unknown', 'permit resolve c-2 failed --note "Not in the outbox"'],
    options: NOTE,
    load: async () => (await review()).resolve,
  },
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
    load: async () => (await lists()).cards,
  },
  {
    usage: 'calls',
    summary: 'List calls',
    examples: ['permit calls --since 1h --state denied', 'permit calls --resource ticket:784 --csv > calls.csv'],
    options: [
      ...FILTERS,
      ['--reason <reason>', 'only this reason'],
      ['--card <card>', 'only this card'],
      ['--flagged', 'only calls with flagged evidence'],
      ['--newest', 'newest first'],
      ['--csv', 'print CSV that is safe to open in a spreadsheet'],
    ],
    load: async () => (await lists()).calls,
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
    load: async () => (await lists()).log,
  },
];
