// Users keep these shapes for years. docs/reference/log-format.md says what may change.

import type { Tool } from './documents.ts';
import type { Facts } from './facts.ts';
import type { Amounts, Approvers, Card, Guardrail, Role, Task } from './policy.ts';
import type { Decision, Reason } from './reasons.ts';
import type { CallState, KeyKind, OutcomeStatus } from './requests.ts';

export const FORMAT_VERSION = 1;
export const RULES_VERSION = 2;

export interface Key {
  name: string;
  kind: KeyKind;
  subject?: string;
  tools?: string[];
  groups?: string[];
  expires_at?: string;
  /** A keyed digest of the key. */
  fingerprint: string;
  /** Ed25519, as the `x` of a JWK. */
  public_key?: string;
}

/** Why a person must look: an entry of `requires_human_for`, a threshold, a target outside the scope, or a guardrail. */
export const REVIEW_CAUSES = ['effect', 'threshold', 'scope', 'guardrail'] as const;
export type ReviewCause = (typeof REVIEW_CAUSES)[number];

/** One of a guardrail's counts. `each` is empty for the tenant's one count, and `resets_at` for one that never renews. */
export type Count = [guardrail: string, each: string, unit: string, resets_at: string];

export interface Verdict {
  decision: Decision;
  reason: Reason;
  /** The card that the call was judged under. */
  card?: string;
  /** The ancestor or deny card that refused, or the other card that asks for a person. */
  refused_by?: string;
  /** The role that refused. */
  role?: string;
  /** The guardrail that refused, or asks for a person. */
  guardrail?: string;
  /** The argument or the unit at fault. */
  field?: string;
  /** The target at fault, as an index into the facts' items. */
  item?: number;
  run_by?: string;
  /** Allowed only by `otherwise: observe`. */
  observed?: true;
  cause?: ReviewCause;
  remaining?: Amounts;
  resets_at?: string;
  blocked_by?: string;
  /** What each rule that asks for a person demands, where any of them names approvers. */
  approvers?: Approvers[];
  /** Every rule that asks is a card that lets the executor's own prompt approve. */
  prompt?: true;
  /** What an allowed call is counted in. */
  counts?: Count[];
  /** The `after` clauses that an allowed call matches. */
  marks?: string[];
}

export interface CallDecided extends Verdict {
  type: 'call.decided';
  call: string;
  /** The id that was sent, if the action was already under review as `call`. */
  sent_as?: string;
  /** The id was decided before, and this event changes nothing. */
  repeat?: true;
  facts: Facts;
}

export type EvidenceSource = 'executor' | 'run' | 'receipt' | 'probe' | 'person' | 'deadline';
export type EvidenceFlag = 'unmatched' | 'never_allowed' | 'contradictory' | 'unauthorized';

export interface Evidence {
  call: string;
  source: EvidenceSource;
  status: OutcomeStatus;
  usage?: Amounts;
  /** The destination's reference, or its digest if it is more than an identifier. */
  receipt?: string;
  /** A digest, under which the vault holds the text. */
  note?: string;
  /** Its sender may not speak for this call. A replay takes that as a fact. */
  foreign?: true;
}

export interface EvidenceRecorded extends Evidence {
  type: 'evidence.recorded';
  /** The call's state afterwards. */
  state?: CallState;
  /** What the call is charged from now on, if that changed. */
  charged?: Amounts;
  /** The result was larger than the card had left. */
  withheld?: true;
  flag?: EvidenceFlag;
}

export type ProbeResult = 'pending' | 'absent' | 'no_answer';

/** Nothing is decided from here until `ledger.resumed`. The events between end every right that is in doubt. */
export interface LedgerRecovered {
  type: 'ledger.recovered';
  id: string;
  /** The last event that could be proven, whose hash is this one's `prev`. Any between the two are set aside. */
  after: number;
  /** The newest event that was once signed, and that the log no longer leads to. */
  lost?: { seq: number; hash: string };
  cause: string;
  /** Nobody can tell which keys the lost events revoked, so all are. */
  ends_keys?: true;
}

/** A row of the state that lost events led to, such as a guardrail's count or a call whose outcome is unknown. */
export interface RowKept {
  type: 'row.kept';
  table: string;
  key: string;
  row: object;
}

export interface CallApproved {
  type: 'call.approved';
  call: string;
  digest: string;
  note?: string;
  /** The subject behind the approver's credential. */
  person?: string;
  /** Those of the approver's groups that the review names. */
  groups?: string[];
  remember?: true;
}

export type EventBody =
  | { type: 'key.created'; key: Key }
  | { type: 'key.revoked'; name: string }
  | { type: 'tool.defined'; tool: Tool; definition: string }
  | { type: 'object.defined'; name: string; url: string }
  | { type: 'tool.removed' | 'object.removed'; name: string }
  | { type: 'guardrail.defined'; guardrail: Guardrail }
  | { type: 'guardrail.revoked'; name: string }
  /** What `apply --prune` has applied, each as `KIND NAME`. The next one removes what it no longer has. */
  | { type: 'policy.managed'; items: string[] }
  | { type: 'role.defined'; role: Role; hash: string }
  | { type: 'role.revoked'; role: string }
  | { type: 'task.opened'; task: Task }
  | { type: 'task.closed' | 'task.expired'; task: string }
  | { type: 'card.granted' | 'card.replaced'; card: Card }
  /** `call` is the approved call whose targets the card covers from now on. */
  | { type: 'targets.remembered'; card: string; effect: string; targets: string[]; call: string; until: string }
  /** With no keys, all that the card remembers. */
  | { type: 'targets.forgotten'; card: string; keys: string[] }
  | { type: 'card.revoked' | 'card.expired'; card: string }
  | { type: 'ledger.frozen' | 'ledger.unfrozen' }
  | LedgerRecovered
  /** Ids that were allowed in events which the log has lost. */
  | { type: 'calls.lost'; calls: string[] }
  | RowKept
  | { type: 'ledger.resumed' }
  /** `target` is a keyed digest of the address or the resource, which equals no other digest in the log. */
  | { type: 'vault.erased'; kind: 'address' | 'resource' | 'call'; target?: string; call?: string }
  /** The events up to `through` leave the store for an archive, or are deleted from that archive. */
  | { type: 'ledger.archived' | 'archive.dropped'; through: number }
  /** Settled calls whose events all lie at or before `through`. Only their ids are kept, and never allowed again. */
  | { type: 'calls.dropped'; calls: string[]; through: number }
  | { type: 'retention.set'; period: string }
  | CallDecided
  | CallApproved
  | { type: 'call.rejected'; call: string; digest: string; note?: string }
  /** `person` is as in the approval that it takes back. */
  | { type: 'approval.withdrawn'; call: string; person?: string }
  /** A verdict that came after the call was decided. It changes nothing. */
  | { type: 'review.noted'; call: string; verdict: 'approved' | 'rejected'; note?: string }
  | { type: 'review.expired'; call: string }
  /** Its executor said that the tool is still at work. `until` is its new deadline. */
  | { type: 'call.extended'; call: string; until: string }
  | EvidenceRecorded
  /** A probe that proved nothing. With no `next_at`, the call is left to a person. */
  | { type: 'call.probed'; call: string; result: ProbeResult; next_at?: string }
  /** `notice` is the `seq` of the event told of. With no `next_at`, there are no more tries. */
  | { type: 'notice.attempted'; notice: number; delivered: boolean; next_at?: string };

export interface Stamp {
  seq: number;
  /** The deciding node's clock. */
  at: string;
  /** `key:NAME`, `user:SUBJECT`, `local:LOGIN`, `process:LOGIN` or `system`. */
  by: string;
}

export interface Envelope extends Stamp {
  v: number;
  rules: number;
  tenant: string;
  /** The hash of the event before, in hexadecimal; 64 zeros for the first. */
  prev: string;
}

export type LedgerEvent = EventBody & Envelope;

/** A signature over the log up to `seq`. */
export interface Checkpoint {
  type: 'checkpoint';
  v: number;
  tenant: string;
  seq: number;
  hash: string;
  /** In an export that begins with state lines, their digest. */
  state?: string;
  /** The signing key's id. */
  key: string;
  signature: string;
}
