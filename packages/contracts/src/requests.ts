import * as z from 'zod';
import { CommandEffects } from './effects.ts';
import { LIMITS } from './limits.ts';
import { REASONS, type Reason } from './reasons.ts';
import { Decimal, Duration, Id, Project, Time, ToolName, ToolRef, Unit, Version } from './values.ts';

const Usage = z
  .record(Unit, Decimal)
  .refine((usage) => !Object.hasOwn(usage, 'calls'), 'calls are counted by the ledger, and cannot be stated')
  .refine((usage) => Object.keys(usage).length <= 16, 'may name 16 units at most');

export const CallRequest = z.strictObject({
  id: Id.optional(),
  subject: Id.optional(),
  tool: ToolRef,
  version: Version.optional(),
  operation: z
    .string()
    .regex(/^[\w.-]{1,200}$/, 'must be an effect, such as read or reply.send')
    .optional(),
  resource: z.union([z.string(), z.array(z.string()).max(LIMITS.facts)]).optional(),
  args: z.record(z.string(), z.unknown()).optional(),
  usage: Usage.optional(),
  card: Id.optional(),
  task: Id.optional(),
  /** What `after` in a guardrail looks back over. By default the task, or else the subject. */
  session: Id.optional(),
  /** The project that the agent works in, for cards that name one. */
  project: Project.optional(),
  /** Other checkouts of it. For those cards, a path in one stands for the same path in the project. */
  worktrees: z.array(Project).max(LIMITS.list).optional(),
  /** What the call's command line does. */
  effects: CommandEffects.optional(),
  cwd: z.string().max(LIMITS.path_length).optional(),
  attempt: z.string().min(1).max(200).optional(),
  /** The catalog definition under which the executor resolved paths, or `none`. */
  definition: Id.optional(),
  /** The fingerprint that the tool's own server shows now. */
  upstream: Id.optional(),
  /** The executor will keep the tool away from all that the subject's cards except beneath each `tree`. */
  surveyed: z.literal(true).optional(),
  /** The W3C trace context that the call was made in. No decision depends on it. */
  traceparent: z.string().optional(),
});

export const OUTCOMES = ['succeeded', 'errored', 'failed', 'unknown'] as const;
export const CALL_STATES = ['denied', 'review', 'approved', 'rejected', 'expired', 'started', ...OUTCOMES] as const;
export const CARD_STATES = ['live', 'revoked', 'expired'] as const;
export const KEY_KINDS = ['admin', 'issuer', 'executor', 'agent', 'approver', 'reporter', 'auditor'] as const;

export type OutcomeStatus = (typeof OUTCOMES)[number];
export type CallState = (typeof CALL_STATES)[number];
export type CardState = (typeof CARD_STATES)[number];
export type KeyKind = (typeof KEY_KINDS)[number];

export const OutcomeRequest = z.strictObject({
  status: z.enum(OUTCOMES),
  usage: Usage.optional(),
  receipt: z.string().min(1).max(2000).optional(),
});

/** An outcome that names its call: an item of a list, or a destination's receipt. */
export const ReceiptRequest = OutcomeRequest.extend({ call: Id });

const Note = z.string().max(4000);

export const ApproveRequest = z.strictObject({
  digest: Id,
  note: Note.optional(),
  /** Also let the card cover the targets that it asked about, for its `remember` period. */
  remember: z.boolean().optional(),
});
export const RejectRequest = z.strictObject({
  digest: Id.optional(),
  note: Note.optional(),
  /** Those whose approvals the person saw. If anyone else has approved, nothing is rejected, and the answer is a 409. */
  seen: z.array(z.string()).max(LIMITS.list).optional(),
});
export const ResolveRequest = z.strictObject({
  status: z.enum(['succeeded', 'errored', 'failed']),
  note: Note.optional(),
  usage: Usage.optional(),
});

export const KeyRequest = z.strictObject({
  name: Id,
  kind: z.enum(KEY_KINDS),
  subject: Id.optional(),
  tools: z.array(ToolName).min(1).max(LIMITS.list).optional(),
  groups: z.array(Id).min(1).max(LIMITS.groups).optional(),
  /** Without it, the key lasts until it is revoked. */
  ttl: Duration.optional(),
  /** Ed25519, as PEM. It lets the holder sign messages in place of sending the key. */
  public_key: z.string().max(2000).optional(),
});

const page = {
  since: Time.optional(),
  until: Time.optional(),
  limit: z.coerce.number<number>().int().min(1).max(LIMITS.list).default(100),
  /** The `next` of the page before. */
  after: z.coerce.number<number>().int().min(0).optional(),
};
const filters = {
  ...page,
  subject: Id.optional(),
  resource: z.string().min(1).max(LIMITS.path_length).optional(),
  tool: ToolName.optional(),
  task: Id.optional(),
};
const order = z.enum(['oldest', 'newest']).default('oldest');
const Flag = z.union([z.boolean(), z.stringbool()]);

export const CallFilter = z.strictObject({
  ...filters,
  order,
  state: z.enum(CALL_STATES).optional(),
  reason: z.enum(REASONS as [Reason, ...Reason[]]).optional(),
  card: Id.optional(),
  /** Judged under this card, or under any that was delegated from it. */
  under: Id.optional(),
  /** Approved or rejected by this actor, as in `key:ann`. */
  approver: Id.optional(),
  /** Whether the credential that asks is one that may approve it. */
  may_approve: Flag.optional(),
  trace: z
    .string()
    .regex(/^[\da-f]{32}$/, 'must be 32 hexadecimal digits')
    .optional(),
  flagged: Flag.optional(),
  /** With no call to show, wait this long for one. */
  wait: Duration.optional(),
});
export const CardFilter = z.strictObject({
  ...filters,
  order,
  state: z.enum(CARD_STATES).optional(),
  parent: Id.optional(),
  /** Whether it has a `remember` period. */
  remembers: Flag.optional(),
});
export const EventFilter = z.strictObject({
  ...filters,
  state: z.enum(CALL_STATES).optional(),
  call: Id.optional(),
  type: Id.optional(),
  /** Only evidence that was flagged. */
  flagged: Flag.optional(),
  /** With nothing new to show, wait this long for an event. */
  wait: Duration.optional(),
});
export const WaitQuery = z.strictObject({
  wait: Duration.optional(),
  /** Wait only while the call is in this state. By default, while it is under review, started or unknown. */
  state: z.enum(CALL_STATES).optional(),
});

export type Call = z.input<typeof CallRequest>;
export type ParsedCall = z.output<typeof CallRequest>;
export type Outcome = z.input<typeof OutcomeRequest>;
export type Receipt = z.input<typeof ReceiptRequest>;
export type Approval = z.input<typeof ApproveRequest>;
export type Rejection = z.input<typeof RejectRequest>;
export type Resolution = z.input<typeof ResolveRequest>;
export type KeyInput = z.input<typeof KeyRequest>;
export type CallFilter = z.input<typeof CallFilter>;
export type CardFilter = z.input<typeof CardFilter>;
export type EventFilter = z.input<typeof EventFilter>;
export type WaitQuery = z.input<typeof WaitQuery>;
