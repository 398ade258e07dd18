import { CODEX_TOOLS } from '../catalog.ts';
import { type Host, toolDecision } from '../host.ts';

export const codex: Host = {
  name: 'codex',
  title: 'Codex',
  tools: CODEX_TOOLS,
  events: {
    PreToolUse: 'before',
    PostToolUse: 'after',
    UserPromptSubmit: 'prompt',
    Stop: 'stop',
    SubagentStop: 'stop',
    Interrupt: 'stop',
  },
  // It runs the tool after an `ask`.
  asks: () => false,
  // It takes a changed input only with `allow`, and `allow` only with an input.
  answer: (reply) =>
    toolDecision(reply.decision === 'deny' ? reply : { ...reply, decision: reply.input && 'allow', reason: undefined }),
  withhold: (_, reason) => ({ decision: 'block', reason }),
  settingsFiles: ['.codex/hooks.json'],
  blocking: {},
  activation:
    'Now start Codex, trust this project, and trust each new hook under /hooks. Until then nothing is guarded.',
};
