import * as z from 'zod';
import type { Tool } from './documents.ts';
import { REVIEW_CAUSES } from './events.ts';
import type { Fact } from './facts.ts';
import type { Approvers, Scope } from './policy.ts';
import { REASONS, type Reason } from './reasons.ts';
import { CALL_STATES, CARD_STATES, KEY_KINDS, OUTCOMES } from './requests.ts';

// Nothing parses with these schemas. They give the types, and the OpenAPI document.

/** Numbers, except where a double would lose digits: then a string. */
export const Quantities = z.record(z.string(), z.union([z.number(), z.string()]));
const text = z.string().optional();
export const shaped = <T>(): z.ZodType<T> => z.record(z.string(), z.unknown()) as z.ZodType as z.ZodType<T>;

const WHO_ANSWERS = {
  /** The executor may approve this review itself, once a person has said yes at its prompt. */
  prompt: z.literal(true).optional(),
  /** A rule that asks names its approvers, so no prompt may answer. */
  names_approvers: z.literal(true).optional(),
};

export const Answer = z.object({
  decision: z.enum(['allow', 'review', 'deny']),
  reason: z.enum(REASONS as [Reason, ...Reason[]]),
  message: z.string(),
  call: z.string(),
  state: z.enum(CALL_STATES),
  seq: z.number(),
  card: text,
  guardrail: text,
  /** What in the call lies outside the card's scope, for a person to read. */
  outside: text,
  ...WHO_ANSWERS,
  run_by: text,
  digest: text,
  observed: z.literal(true).optional(),
  remaining: Quantities.optional(),
  resets_at: text,
  blocked_by: text,
});

export const RunAnswer = Answer.extend({
  result: z.unknown().optional(),
  deliver: z.boolean().optional(),
  receipt: text,
});

const Flag = z.enum(['unmatched', 'never_allowed', 'contradictory', 'unauthorized']);

export const OutcomeAnswer = z.object({
  call: z.string(),
  state: z.enum(CALL_STATES).optional(),
  deliver: z.boolean(),
  flag: Flag.optional(),
  seq: z.number(),
});

export const GrantAnswer = z.object({
  id: z.string(),
  subject: z.string(),
  task: text,
  tools: z.array(z.string()),
  state: z.enum(CARD_STATES),
  expires_at: z.string(),
  /** False if the same document was granted before. */
  changed: z.boolean(),
  message: z.string(),
  warnings: z.array(z.string()),
});

export const ChangeAnswer = z.object({ changed: z.boolean(), message: z.string() });

export const ApplyAnswer = z.object({
  changed: z.boolean(),
  items: z.array(
    z.object({
      kind: z.enum(['tool', 'object', 'role', 'guardrail']),
      name: z.string(),
      result: z.enum(['added', 'changed', 'reworded', 'unchanged', 'removed']),
    }),
  ),
});

export const KeyView = z.object({
  name: z.string(),
  kind: z.enum(KEY_KINDS),
  subject: text,
  tools: z.array(z.string()).optional(),
  groups: z.array(z.string()).optional(),
  state: z.enum(['live', 'revoked', 'expired']),
  created_at: z.string(),
  expires_at: text,
});

export const NewKey = KeyView.extend({ tenant: z.string(), key: z.string() });

export const Identity = z.object({
  tenant: z.string(),
  actor: z.string(),
  kinds: z.array(z.enum(KEY_KINDS)),
  subject: text,
  groups: z.array(z.string()).optional(),
  /** When the key ends, if it was made with a `ttl`. */
  expires_at: text,
  frozen: z.boolean(),
});

export const CardView = z.object({
  id: z.string(),
  subject: z.string(),
  /** A card has also ended when its task, its role or an ancestor has. */
  state: z.enum(CARD_STATES),
  ended_by: text,
  decision: z.enum(['allow', 'deny']),
  otherwise: z.enum(['deny', 'review', 'observe']),
  tools: z.array(z.string()),
  operations: z.array(z.string()),
  scope: shaped<Scope>(),
  limit: Quantities,
  /** In the present window, for a limit that renews. */
  used: Quantities,
  remaining: Quantities,
  windows: z.record(z.string(), z.object({ per: z.string(), zone: z.string(), resets_at: z.string() })),
  expires_at: z.string(),
  /** The earliest end of the card, its ancestors and its task. */
  ends_at: z.string(),
  granted_at: z.string(),
  granted_by: z.string(),
  seq: z.number(),
  task: text,
  purpose: text,
  role: text,
  parent: text,
  owner: text,
  requires_human_for: z.array(z.string()).optional(),
  requires_human_above: Quantities.optional(),
  approvers: shaped<Approvers>().optional(),
  remember: text,
  project: text,
  prompt: z.array(z.string()).optional(),
});

const SaidBy = { by: z.string(), at: z.string(), note: text };

export const CallView = z.object({
  id: z.string(),
  call: z.string(),
  state: z.enum(CALL_STATES),
  decision: Answer.shape.decision,
  reason: Answer.shape.reason,
  seq: z.number(),
  at: z.string(),
  by: z.string(),
  subject: text,
  task: text,
  purpose: text,
  session: text,
  tool: z.string(),
  effect: text,
  card: text,
  guardrail: text,
  trace: text,
  digest: z.string(),
  /** Each target as the log has it. An address is whole for as long as the vault holds it. */
  targets: z.array(z.string()),
  facts: z.array(shaped<Fact>()),
  owner: z.enum(['allowed', 'forbidden', 'unverified']).optional(),
  quantities: Quantities,
  charged: Quantities,
  observed: z.literal(true).optional(),
  run_by: text,
  /** When a review or an approval lapses, or a started call becomes unknown. */
  due_at: text,
  review: z
    .object({
      cause: z.enum(REVIEW_CAUSES),
      ...WHO_ANSWERS,
      /** Each rule that asks, with the approvals that it still lacks. */
      needs: z.array(z.object({ groups: z.array(z.string()).optional(), count: z.number(), missing: z.number() })),
      approvals: z.array(z.object({ ...SaidBy, remember: z.literal(true).optional() })),
      /** Verdicts that came after the call was decided, and changed nothing. */
      late: z.array(z.object({ ...SaidBy, verdict: z.enum(['approved', 'rejected']) })).optional(),
      /** Why the waiting call would not run if it were sent now, even with its approvals. Not shown to its sender. */
      obstacle: Answer.shape.reason.optional(),
      /** When the card that it waits under ends. */
      card_ends_at: text,
      /** Whether the credential that reads this may approve it. */
      may_approve: z.boolean().optional(),
      /** What an approval with `remember` would add to each card, and for how long. */
      remembers: z.array(z.object({ card: z.string(), targets: z.array(z.string()), period: z.string() })).optional(),
      verdict: z.enum(['approved', 'rejected']).optional(),
      by: text,
      at: text,
      note: text,
    })
    .optional(),
  /** The action as it was sent. Only for approvers, and only while the vault holds it. */
  payload: z.record(z.string(), z.unknown()).optional(),
  evidence: z.array(
    z.object({
      seq: z.number(),
      at: z.string(),
      by: z.string(),
      source: z.enum(['executor', 'run', 'receipt', 'probe', 'person', 'deadline']),
      status: z.enum(OUTCOMES),
      receipt: text,
      note: text,
      flag: Flag.optional(),
    }),
  ),
  flagged: z.boolean(),
  withheld: z.literal(true).optional(),
  probes: z
    .object({ count: z.number(), last: z.enum(['pending', 'absent', 'no_answer']).optional(), next_at: text })
    .optional(),
});

export const CatalogView = z.object({
  tools: z.array(shaped<Tool & { definition: string }>()),
  objects: z.record(z.string(), z.object({ url: z.string() })),
});

export type Quantities = z.infer<typeof Quantities>;
export type Answer = z.infer<typeof Answer>;
export type RunAnswer = z.infer<typeof RunAnswer>;
export type OutcomeAnswer = z.infer<typeof OutcomeAnswer>;
export type GrantAnswer = z.infer<typeof GrantAnswer>;
export type ChangeAnswer = z.infer<typeof ChangeAnswer>;
export type ApplyAnswer = z.infer<typeof ApplyAnswer>;
export type KeyView = z.infer<typeof KeyView>;
export type NewKey = z.infer<typeof NewKey>;
export type Identity = z.infer<typeof Identity>;
export type CardView = z.infer<typeof CardView>;
export type CallView = z.infer<typeof CallView>;
export type CatalogView = z.infer<typeof CatalogView>;

export interface Page<Item> {
  items: Item[];
  /** Pass it as `after` for the next page; `null` at the end. A page may be short, or empty, before the end. */
  next: number | null;
}
