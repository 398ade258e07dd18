import * as z from 'zod';
import { GRANTABLE_DOINGS } from './effects.ts';
import { LIMITS } from './limits.ts';
import {
  Decimal,
  Duration,
  Effect,
  Id,
  Project,
  TenantName,
  Time,
  ToolName,
  ToolRef,
  Unit,
  Version,
  Word,
} from './values.ts';

const listOf = <Item extends z.ZodType>(item: Item): z.ZodArray<Item> =>
  z.array(item, { error: 'must be a list' }).max(LIMITS.patterns, `may have ${LIMITS.patterns} entries at most`);
const someOf = <Item extends z.ZodType>(item: Item): z.ZodArray<Item> => listOf(item).min(1, 'must not be empty');

const Pattern = z.string().min(1, 'must not be empty').max(LIMITS.path_length);
const Bound = z.union([z.number(), z.string().regex(/^-?\d{1,30}(\.\d{1,30})?$/, 'must be a number')]);

const ArgumentRule = z.union(
  [
    someOf(z.union([Pattern, z.number(), z.boolean(), z.null()])),
    z.strictObject({ min: Bound.optional(), max: Bound.optional() }),
  ],
  { error: 'must be a list of values, or {min, max}' },
);

export const ScopeDocument = z.strictObject({
  paths: listOf(Pattern).optional(),
  except: listOf(Pattern).optional(),
  domains: listOf(Pattern).optional(),
  emails: listOf(Pattern).optional(),
  resources: listOf(Pattern).optional(),
  commands: listOf(Pattern).optional(),
  args: z.record(ToolName, z.record(Id, ArgumentRule)).optional(),
});

const CardScope = ScopeDocument.extend({
  /** The kinds of target that are in scope where the task's request names them. */
  requested: listOf(Word).optional(),
  programs: listOf(z.enum(GRANTABLE_DOINGS)).optional(),
  read_only: listOf(Pattern).optional(),
  review_writes: listOf(Pattern).optional(),
});

export const WINDOWS = ['minute', 'hour', 'day', 'week', 'month'] as const;

const Limit = z.record(
  Unit,
  z.union([Decimal, z.strictObject({ max: Decimal, per: z.enum(WINDOWS).optional(), zone: Id.optional() })], {
    error: 'must be a number, or {max, per, zone}',
  }),
);

const Thresholds = z.record(Unit, Decimal);

const ApproversDocument = z.strictObject({
  groups: someOf(Id).max(LIMITS.groups, `may have ${LIMITS.groups} entries at most`).optional(),
  count: z.int().min(1).max(LIMITS.approvers).optional(),
  within: Duration.optional(),
});

/** What a coding agent's prompt may do for a card. */
export const PROMPT_RIGHTS = ['approve', 'renew'] as const;

export const CardDocument = z.strictObject({
  id: Id.optional(),
  subject: Id,
  tools: someOf(ToolRef),
  /** These three are required, except on a deny card. */
  operations: someOf(Effect).optional(),
  scope: CardScope.optional(),
  limit: Limit.optional(),
  expires_at: Time.optional(),
  ttl: Duration.optional(),
  decision: z.enum(['allow', 'deny']).default('allow'),
  task: Id.optional(),
  role: Id.optional(),
  parent: Id.optional(),
  owner: Id.optional(),
  requires_human_for: listOf(ToolRef).optional(),
  requires_human_above: Thresholds.optional(),
  approvers: ApproversDocument.optional(),
  otherwise: z.enum(['deny', 'review', 'observe']).default('deny'),
  remember: Duration.optional(),
  project: Project.optional(),
  prompt: listOf(z.enum(PROMPT_RIGHTS)).optional(),
});

export const ManifestDocument = z.strictObject({
  id: Id.optional(),
  actor: Id,
  tenant: TenantName.optional(),
  purpose: Id,
  /** The user's own words. They go to the vault, never to the log. */
  request: z
    .string()
    .min(1, 'must not be empty')
    .max(LIMITS.request_length, `may be ${LIMITS.request_length} characters long at most`)
    .optional(),
  /** Without these two, a manifest with a `request` opens a task and grants nothing. */
  resource: z.union([Pattern, someOf(Pattern)]).optional(),
  allow: listOf(Effect).optional(),
  requires_human_for: listOf(Effect).optional(),
  requires_human_above: Thresholds.optional(),
  approvers: ApproversDocument.optional(),
  expires_at: Time.optional(),
  ttl: Duration.optional(),
  role: Id.optional(),
  parent: Id.optional(),
  scope: CardScope.optional(),
  limit: Limit.optional(),
});

const MatchDocument = z.strictObject({
  subjects: someOf(Id).optional(),
  tools: someOf(ToolName).optional(),
  effects: someOf(Effect).optional(),
  targets: ScopeDocument.optional(),
  above: Thresholds.optional(),
});

export const GuardrailDocument = z.strictObject({
  guardrail: Id,
  /** The answer to a call that it stops repeats this. */
  description: z.string().max(500).optional(),
  when: MatchDocument.extend({
    after: someOf(MatchDocument)
      .max(LIMITS.after_clauses, `may have ${LIMITS.after_clauses} entries at most`)
      .optional(),
  }).optional(),
  unless: ScopeDocument.optional(),
  limit: Limit.optional(),
  each: Word.optional(),
  then: z.enum(['deny', 'review']),
  approvers: ApproversDocument.optional(),
});

export const RoleDocument = z.strictObject({
  role: Id,
  owner: Id.optional(),
  allowed: listOf(
    z.strictObject({ tool: ToolRef, operation: Effect, scope: z.union([Pattern, someOf(Pattern)]).optional() }),
  ),
  denied: listOf(ToolRef).optional(),
});

const FactKind = z
  .string()
  .regex(
    /^(path|tree|url|email|command|links|value|(id|object|quantity|unit):[A-Za-z][\w-]{0,63})$/,
    'must be path, tree, url, email, command, links, value, id:TYPE, object:TYPE, quantity:UNIT or unit:UNIT',
  );

const UrlTemplate = z.string().max(2000);

const ToolDocument = z.strictObject({
  name: ToolName,
  version: Version.optional(),
  description: z.string().max(10_000).optional(),
  owner: Id.optional(),
  effect: Effect,
  input: z.record(z.string(), z.unknown()),
  facts: z.record(Id, FactKind),
  timeout: Duration.optional(),
  purposes: someOf(Id).optional(),
  repeatable: z.boolean().optional(),
  /** A fingerprint of the tool as its own server describes it. An executor states the one that it sees. */
  upstream: Id.optional(),
  run: z
    .strictObject({ method: z.enum(['GET', 'POST', 'PUT', 'PATCH', 'DELETE']).default('POST'), url: UrlTemplate })
    .optional(),
  receipt: z.strictObject({ url: UrlTemplate }).optional(),
});

export const CatalogDocument = z.strictObject({
  tools: listOf(ToolDocument).optional(),
  objects: z.record(Word, z.strictObject({ url: UrlTemplate })).optional(),
});

export type ScopeDocument = z.output<typeof CardScope>;
export type LimitDocument = z.output<typeof Limit>;
export type ApproversDocument = z.output<typeof ApproversDocument>;
export type MatchDocument = z.output<typeof MatchDocument>;
export type GuardrailDocument = z.output<typeof GuardrailDocument>;
export type RuleDocument = z.output<typeof ArgumentRule>;
export type CardDocument = z.output<typeof CardDocument>;
export type ManifestDocument = z.output<typeof ManifestDocument>;
export type RoleDocument = z.output<typeof RoleDocument>;
export type CatalogDocument = z.output<typeof CatalogDocument>;
export type Tool = z.output<typeof ToolDocument>;

export type CardInput = z.input<typeof CardDocument>;
export type ManifestInput = z.input<typeof ManifestDocument>;
export type RoleInput = z.input<typeof RoleDocument>;
export type GuardrailInput = z.input<typeof GuardrailDocument>;
export type CatalogInput = z.input<typeof CatalogDocument>;

/** What a document means to be, judged so that one with a slip is still read as its own kind. */
export function kindOf(document: unknown): 'card' | 'manifest' | 'role' | 'catalog' | 'guardrail' {
  const fields = (document ?? {}) as Record<string, unknown>;
  const has = (...names: string[]): boolean => names.some((name) => fields[name] !== undefined);
  if (has('guardrail') || (has('when', 'then') && !has('subject', 'actor'))) return 'guardrail';
  if (has('operations', 'subject', 'decision')) return 'card';
  if (has('actor', 'purpose', 'allow', 'request')) return 'manifest';
  if (has('allowed', 'denied') || (has('role') && !has('tools', 'scope', 'limit'))) return 'role';
  return has('limit', 'scope') || !has('tools', 'objects') ? 'card' : 'catalog';
}
