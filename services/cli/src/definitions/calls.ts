import type { Definition, Flag } from '../command.ts';

const NOTE: Flag = ['--note <text>', 'why; kept in the vault'];
const YES: Flag = ['-y, --yes', 'do not ask on a terminal'];

export const CALLS: Definition[] = [
  {
    usage: 'check <card> <request>',
    summary: 'Decide a call against a card, offline, and record nothing',
    examples: [
      'permit check card.yaml call.json',
      'permit check card.yaml call.json --catalog tools.yaml --at 2027-11-06T18:00:00Z',
    ],
    options: [
      ['--catalog <file>', 'tools, object types, roles and guardrails'],
      ['--at <time>', 'decide as of this time'],
      ['--owner <verdict>', "what an object's owner would say: allowed, forbidden or unverified", 'unverified'],
    ],
    load: async () => (await import('../commands/check.ts')).check,
  },
  {
    usage: 'test <file...>',
    summary: 'Run scenarios against your cards, offline, and report the tools that lack a case',
    examples: ['permit test scenarios.yaml', 'permit test --strict policy/tests/*.yaml'],
    options: [['--strict', 'also fail if a tool lacks a case for no permission, wrong scope or an exceeded limit']],
    load: async () => (await import('../commands/test.ts')).test,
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
    load: async () => (await import('../commands/call.ts')).call,
  },
  {
    usage: 'outcome <call> <status>',
    summary: 'Report what became of a call: succeeded, errored, failed or unknown',
    examples: ['permit outcome c-1 succeeded --usage bytes=512'],
    options: [
      ['--usage <amounts>', 'what it used, as unit=amount between commas'],
      ['--receipt <reference>', "the destination's reference"],
    ],
    load: async () => (await import('../commands/call.ts')).outcome,
  },
  {
    usage: 'approve <call>',
    summary: 'Show a call under review, and approve exactly that, once',
    examples: ['permit calls --state review', 'permit approve c-2 --note "Checked the address"'],
    options: [
      NOTE,
      ['--digest <digest>', 'approve only if the call has this digest'],
      ['--remember', 'also let the card cover these targets from now on'],
      ['--withdraw', 'take back your approval, if the call has not run'],
      YES,
    ],
    load: async () => (await import('../commands/review.ts')).approve,
  },
  {
    usage: 'reject <call>',
    summary: 'Show a call under review, and reject it',
    examples: ['permit reject c-2 --note "Wrong customer"'],
    options: [NOTE, YES],
    load: async () => (await import('../commands/review.ts')).reject,
  },
  {
    usage: 'resolve <call> <status>',
    summary: 'Settle an unknown outcome as succeeded, errored or failed',
    examples: ['permit calls --state unknown', 'permit resolve c-2 failed --note "Not in the outbox"'],
    options: [NOTE],
    load: async () => (await import('../commands/review.ts')).resolve,
  },
];
