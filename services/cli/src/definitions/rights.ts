import type { Definition, Flag } from '../command.ts';

const PRUNE: Flag = ['--prune', 'also remove what an earlier --prune applied, and these files no longer have'];

export const RIGHTS: Definition[] = [
  {
    usage: 'plan <file...>',
    summary: 'Show what apply and grant --replace would change, and which recorded calls they would decide otherwise',
    examples: ['permit plan guardrails.yaml', 'permit plan --prune policy'],
    options: [PRUNE],
    load: async () => (await import('../commands/plan.ts')).plan,
  },
  {
    usage: 'apply <file...>',
    summary: 'Add or change guardrails, catalog tools, object types and roles, from files or folders',
    examples: ['permit apply tools.yaml guardrails.yaml', 'permit apply --prune policy/rules'],
    options: [PRUNE],
    load: async () => (await import('../commands/rights.ts')).apply,
  },
  {
    usage: 'grant <file...>',
    summary: 'Grant cards and task manifests',
    examples: [
      'permit grant card.yaml',
      'permit grant --new card.yaml    # again, with a fresh budget',
      'permit grant --replace card.yaml',
    ],
    options: [
      ['--new', 'take a fresh id, even if this document was granted before'],
      ['--replace', 'change the card that has this id, and keep what it has spent'],
    ],
    load: async () => (await import('../commands/rights.ts')).grant,
  },
  {
    usage: 'revoke <id>',
    summary: 'End a card, a role or a task, with every card beneath it, or lift a guardrail',
    examples: [
      'permit revoke analysis-read-01',
      'permit revoke --role support',
      'permit revoke --guardrail large-refunds',
    ],
    options: [
      ['--role', 'the id is a role, even if a card has it too'],
      ['--task', 'the id is a task: close it'],
      ['--guardrail', 'the id is a guardrail: lift it'],
    ],
    load: async () => (await import('../commands/rights.ts')).revoke,
  },
  {
    usage: 'guardrails',
    summary: 'List the guardrails, with what each has counted and stopped',
    examples: ['permit guardrails', 'permit guardrails --each customer:7'],
    options: [['--each <name>', 'show what this subject, task or target has used']],
    load: async () => (await import('../commands/guardrails.ts')).guardrails,
  },
  {
    usage: 'remembered <card>',
    summary: 'List the targets that approvers have added to a card',
    examples: ['permit remembered assistant-ann'],
    load: async () => (await import('../commands/guardrails.ts')).remembered,
  },
  {
    usage: 'forget <card> [target]',
    summary: 'Have a card forget one remembered target, or all of them',
    examples: ['permit forget assistant-ann bob@example.com'],
    load: async () => (await import('../commands/guardrails.ts')).forget,
  },
  {
    usage: 'freeze',
    summary: 'Refuse every call of this tenant',
    examples: ['permit freeze'],
    load: async () => (await import('../commands/rights.ts')).freeze,
  },
  {
    usage: 'unfreeze',
    summary: 'Let cards apply again',
    examples: ['permit unfreeze'],
    load: async () => (await import('../commands/rights.ts')).unfreeze,
  },
];

export const KEYS: Definition[] = [
  {
    usage: 'create <name>',
    summary: 'Create a key, and print it once',
    examples: [
      'permit keys create worker --as executor',
      'permit keys create helper --as agent --subject support-agent',
      'permit keys create kim --as approver --groups finance --ttl 30d',
      'permit keys create desk --as reporter --tools send_reply',
    ],
    options: [
      ['--as <kind>', 'admin, issuer, executor, agent, approver, reporter or auditor'],
      ['--subject <subject>', "an agent's subject, or the subject whose calls an approver may not approve"],
      ['--tools <names>', "a reporter's tools, between commas"],
      ['--groups <names>', "an approver's or an admin's groups, between commas"],
      ['--ttl <duration>', 'how long it lasts, such as 8h or 90d (default: until it is revoked)'],
      ['--public-key <file>', 'an Ed25519 public key in PEM form, for signed messages'],
    ],
    load: async () => (await import('../commands/keys.ts')).create,
  },
  {
    usage: 'revoke <name>',
    summary: 'End a key',
    examples: ['permit keys revoke worker'],
    load: async () => (await import('../commands/keys.ts')).revoke,
  },
  {
    usage: 'list',
    summary: 'List keys',
    examples: ['permit keys list'],
    load: async () => (await import('../commands/keys.ts')).list,
  },
];
