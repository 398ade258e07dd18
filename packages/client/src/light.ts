// What the package permit-ledger-client exports. It loads no store and no native code.

export type {
  Answer,
  Api,
  ApplyAnswer,
  Call,
  CallFilter,
  CallState,
  CallView,
  CardFilter,
  CardInput,
  CardView,
  CatalogInput,
  Checkpoint,
  Delegation,
  EventFilter,
  GrantAnswer,
  GuardrailInput,
  LedgerEvent,
  ManifestInput,
  Outcome,
  OutcomeAnswer,
  Page,
  Reason,
  Receipt,
  RoleInput,
  RunAnswer,
} from '@permit/contracts';
export { everyItem, Problem, REASONS } from '@permit/contracts';
export { connect, type ServerOptions as ConnectOptions } from './connect.ts';
export { NoEffect, Refused, Withheld } from './errors.ts';
export type { Asked, AskOptions } from './executor.ts';
export { type AgentTool, guardAgentTools } from './frameworks/openai-agents.ts';
export type { GuardToolsOptions } from './frameworks/tool-call.ts';
export { type AiTool, guardAiTools } from './frameworks/vercel-ai.ts';
export type { Guarded, GuardOptions, ToolContext, ToolFunction, ToolSpec } from './guard.ts';
export type { Permit } from './permit.ts';
export type { Task, TaskOptions } from './task.ts';
export { createVerifier, type DelegatedRequest, type Verifier, type VerifierOptions } from './verifier.ts';
