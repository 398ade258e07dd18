import type { Definition } from './command.ts';

export const COMPLIANCE: Definition[] = [
  {
    usage: 'explain <call>',
    summary: "Tell one call's story: who asked, each gate, the card, the approval and the outcome",
    examples: ['permit calls --resource ticket:784', 'permit explain c-2'],
    load: async () => (await import('./commands/explain.ts')).explain,
  },
];
