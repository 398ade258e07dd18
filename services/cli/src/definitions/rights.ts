import type { Definition } from '../command.ts';

export const RIGHTS: Definition[] = [
  {
    usage: 'apply <file...>',
    summary: 'Add or change catalog tools, object types and roles',
    examples: ['permit apply tools.yaml roles.yaml'],
    load: async () => (await import('../commands/rights.ts')).apply,
  },
  {
    usage: 'grant <file...>',
    summary: 'Grant cards and task manifests',
    examples: ['permit grant card.yaml', 'permit grant --new card.yaml    # again, with a fresh budget'],
    options: [['--new', 'take a fresh id, even if this document was granted before']],
    load: async () => (await import('../commands/rights.ts')).grant,
  },
  {
    usage: 'revoke <id>',
    summary: 'End a card, a role or a task, with every card beneath it',
    examples: ['permit revoke analysis-read-01', 'permit revoke --role support'],
    options: [
      ['--role', 'the id is a role, even if a card has it too'],
      ['--task', 'the id is a task: close it'],
    ],
    load: async () => (await import('../commands/rights.ts')).revoke,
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
      'permit keys create desk --as reporter --tools send_reply',
    ],
    options: [
      ['--as <kind>', 'admin, issuer, executor, agent, approver, reporter or auditor'],
      ['--subject <subject>', "an agent's subject, or the subject whose calls an approver may not approve"],
      ['--tools <names>', "a reporter's tools, between commas"],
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
