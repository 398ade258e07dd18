// What is asked about standing policy: guardrails, remembered targets, and plans.

import * as z from 'zod';
import { ApplyAnswer, Quantities, shaped } from './answers.ts';
import { pageSchema } from './bodies.ts';
import type { EventBody } from './events.ts';
import { LIMITS } from './limits.ts';
import type { Approvers, Match, Scope } from './policy.ts';

export const GuardrailView = z.object({
  name: z.string(),
  description: z.string().optional(),
  when: shaped<Match & { after?: Match[] }>(),
  unless: shaped<Scope>().optional(),
  limit: Quantities.optional(),
  windows: z.record(z.string(), z.object({ per: z.string(), zone: z.string(), resets_at: z.string() })),
  each: z.string().optional(),
  then: z.enum(['deny', 'review']),
  approvers: shaped<Approvers>().optional(),
  /** In the present window: of the tenant's one count, or of the one that the query's `each` names. */
  used: Quantities.optional(),
  /** Under this name, in all windows and counts together. */
  counted: Quantities,
  denied: z.number(),
  reviewed: z.number(),
  applied_at: z.string(),
  applied_by: z.string(),
});

export const GuardrailQuery = z.strictObject({
  /** A subject, a task or a target, such as `customer:7`. */
  each: z.string().min(1).max(LIMITS.path_length).optional(),
});
export const GuardrailPage = pageSchema(GuardrailView);

export const RememberedTarget = z.object({
  /** What `forget` takes. */
  key: z.string(),
  effect: z.string(),
  target: z.string(),
  /** The approved call that it comes from. */
  call: z.string(),
  until: z.string(),
});
export const RememberedPage = pageSchema(RememberedTarget);

export const ForgetRequest = z.strictObject({
  /** A target as it is listed, or its `key`. Without one, the card forgets them all. */
  target: z.string().min(1).max(LIMITS.facts_bytes).optional(),
});

export const PlanRequest = z.strictObject({
  /** Catalogs, roles, guardrails, cards and manifests. Cards with an id are planned as `grant --replace` takes them. */
  documents: z.array(z.unknown()).max(LIMITS.policy_documents),
  prune: z.boolean().optional(),
});

export const Plan = z.object({
  changed: z.boolean(),
  items: z.array(
    ApplyAnswer.shape.items.element.extend({
      kind: z.enum(['tool', 'object', 'role', 'guardrail', 'card', 'task']),
      /** The fields that would differ. */
      fields: z.array(z.string()).optional(),
      warnings: z.array(z.string()).optional(),
    }),
  ),
  /** What would be recorded. */
  events: z.array(shaped<EventBody>()),
});

export const ApplyQuery = z.strictObject({ prune: z.union([z.boolean(), z.stringbool()]).optional() });
export const GrantQuery = z.strictObject({ replace: z.union([z.boolean(), z.stringbool()]).optional() });

export type GuardrailView = z.infer<typeof GuardrailView>;
export type RememberedTarget = z.infer<typeof RememberedTarget>;
export type Plan = z.infer<typeof Plan>;
