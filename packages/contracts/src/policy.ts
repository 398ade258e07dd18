// Cards, guardrails and roles as the log stores them: normalized, with addresses, command words and free text as keyed digests.

import type { PROMPT_RIGHTS, WINDOWS } from './documents.ts';
import type { Doing } from './effects.ts';

/** An exact decimal in plain notation, without trailing zeros. */
export type Amount = string;
export type Amounts = Record<string, Amount>;

export type ArgumentRule =
  /** Patterns or values in the form of the argument's facts. `null` lets the argument be absent. */
  (string | null)[] | { min?: Amount; max?: Amount };

export interface Scope {
  paths?: string[];
  /** In these three, a pattern that starts with `!` spares a file. */
  except?: string[];
  read_only?: string[];
  review_writes?: string[];
  domains?: string[];
  /** `*@DOMAIN` or `DIGEST@DOMAIN`. */
  emails?: string[];
  resources?: string[];
  /** The program, a digest for each further word, and `*` if more words may follow. */
  commands?: string[];
  /** What a command may do, by the executor's table of programs. */
  programs?: Doing[];
  args?: Record<string, Record<string, ArgumentRule>>;
  /** `emails`, `domains`, `paths` or a type of id: covered where the task's request names the target. */
  requested?: string[];
}

export interface Limit {
  max: Amount;
  per?: (typeof WINDOWS)[number];
  zone?: string;
}

/** Who must approve. By default any one approver, within an hour. */
export interface Approvers {
  groups?: string[];
  count?: number;
  /** The life of the review, and then of its verdict. */
  within?: string;
}

/** The calls that a restriction is about. Every key must hold, and a list means any of. */
export interface Match {
  subjects?: string[];
  tools?: string[];
  effects?: string[];
  targets?: Scope;
  above?: Amounts;
}

export interface Guardrail {
  name: string;
  description?: string;
  when: Match;
  /** Each must have matched an earlier call of the session. */
  after?: Match[];
  unless?: Scope;
  limit?: Record<string, Limit>;
  each?: string;
  then: 'deny' | 'review';
  approvers?: Approvers;
}

export interface Card {
  id: string;
  subject: string;
  tools: string[];
  operations: string[];
  scope: Scope;
  limit: Record<string, Limit>;
  expires_at: string;
  decision: 'allow' | 'deny';
  otherwise: 'deny' | 'review' | 'observe';
  task?: string;
  role?: string;
  parent?: string;
  owner?: string;
  requires_human_for?: string[];
  requires_human_above?: Amounts;
  approvers?: Approvers;
  /** For how long an approver may add targets to what the card covers. */
  remember?: string;
  /** It holds only for calls that name this project. */
  project?: string;
  prompt?: (typeof PROMPT_RIGHTS)[number][];
  /** The definition of each catalog tool at the grant. A tool with no entry was not in the catalog. */
  pins: Record<string, string>;
  role_pin?: { hash: string; generation: number };
  /** A manifest's `resource`: every call must have a target inside it. */
  binds?: Scope;
  /** A digest of the document, by which the same grant is known again. */
  document: string;
}

export interface Role {
  role: string;
  owner?: string;
  allowed: { tool: string; operation: string; scope?: Scope }[];
  denied: string[];
}

export interface Task {
  id: string;
  subject: string;
  purpose: string;
  expires_at: string;
  /** A digest, under which the vault holds the user's words. */
  request?: string;
  /** A digest of the manifest, where it granted no card that has one. */
  document?: string;
}
