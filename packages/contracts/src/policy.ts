// Cards and roles as the log stores them: normalized, with addresses, command words and free text as keyed digests.

import type { WINDOWS } from './documents.ts';

/** An exact decimal in plain notation, without trailing zeros. */
export type Amount = string;
export type Amounts = Record<string, Amount>;

export type ArgumentRule =
  /** Patterns or values in the form of the argument's facts. `null` lets the argument be absent. */
  (string | null)[] | { min?: Amount; max?: Amount };

export interface Scope {
  paths?: string[];
  except?: string[];
  domains?: string[];
  /** `*@DOMAIN` or `DIGEST@DOMAIN`. */
  emails?: string[];
  resources?: string[];
  /** The program, a digest for each further word, and `*` if more words may follow. */
  commands?: string[];
  args?: Record<string, Record<string, ArgumentRule>>;
}

export interface Limit {
  max: Amount;
  per?: (typeof WINDOWS)[number];
  zone?: string;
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
}
