import * as z from 'zod';
import { LIMITS } from './limits.ts';
import { Decimal, Duration, Effect, Id, TenantName, Time, ToolName, ToolRef, Version, Word } from './values.ts';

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

export const WINDOWS = ['minute', 'hour', 'day', 'month'] as const;

const Limit = z.record(
  Word,
  z.union([Decimal, z.strictObject({ max: Decimal, per: z.enum(WINDOWS).optional(), zone: Id.optional() })], {
    error: 'must be a number, or {max, per, zone}',
  }),
);

export const CardDocument = z.strictObject({
  id: Id.optional(),
  subject: Id,
  tools: someOf(ToolRef),
  operations: someOf(Effect),
  scope: ScopeDocument,
  limit: Limit,
  expires_at: Time.optional(),
  ttl: Duration.optional(),
  decision: z.enum(['allow', 'deny']).default('allow'),
  task: Id.optional(),
  role: Id.optional(),
  parent: Id.optional(),
  owner: Id.optional(),
  requires_human_for: listOf(ToolRef).optional(),
  requires_human_above: z.record(Word, Decimal).optional(),
  otherwise: z.enum(['deny', 'review', 'observe']).default('deny'),
});

export const ManifestDocument = z.strictObject({
  id: Id.optional(),
  actor: Id,
  tenant: TenantName.optional(),
  purpose: Id,
  resource: z.union([Pattern, someOf(Pattern)]),
  allow: listOf(Effect),
  requires_human_for: listOf(Effect).optional(),
  expires_at: Time.optional(),
  ttl: Duration.optional(),
  role: Id.optional(),
  scope: ScopeDocument.optional(),
  limit: Limit.optional(),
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
    /^(path|tree|url|email|command|links|value|(id|object|quantity):[A-Za-z][\w-]{0,63})$/,
    'must be path, tree, url, email, command, links, value, id:TYPE, object:TYPE or quantity:UNIT',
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

export type ScopeDocument = z.output<typeof ScopeDocument>;
export type RuleDocument = z.output<typeof ArgumentRule>;
export type CardDocument = z.output<typeof CardDocument>;
export type ManifestDocument = z.output<typeof ManifestDocument>;
export type RoleDocument = z.output<typeof RoleDocument>;
export type CatalogDocument = z.output<typeof CatalogDocument>;
export type Tool = z.output<typeof ToolDocument>;

export type CardInput = z.input<typeof CardDocument>;
export type ManifestInput = z.input<typeof ManifestDocument>;
export type RoleInput = z.input<typeof RoleDocument>;
export type CatalogInput = z.input<typeof CatalogDocument>;

/** What a document means to be, judged so that one with a slip is still read as its own kind. */
export function kindOf(document: unknown): 'card' | 'manifest' | 'role' | 'catalog' {
  const fields = (document ?? {}) as Record<string, unknown>;
  const has = (...names: string[]): boolean => names.some((name) => fields[name] !== undefined);
  if (has('operations', 'subject')) return 'card';
  if (has('actor', 'purpose', 'allow')) return 'manifest';
  if (has('allowed', 'denied') || (has('role') && !has('tools', 'scope', 'limit'))) return 'role';
  return has('limit', 'scope') || !has('tools', 'objects') ? 'card' : 'catalog';
}
