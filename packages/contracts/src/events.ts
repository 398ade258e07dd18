// Users keep these shapes for years. docs/reference/log-format.md says what may change.

import type { Tool } from './documents.ts';
import type { Facts } from './facts.ts';
import type { Amounts, Card, Role, Task } from './policy.ts';
import type { Decision, Reason } from './reasons.ts';
import type { CallState, KeyKind, OutcomeStatus } from './requests.ts';

export const FORMAT_VERSION = 1;
export const RULES_VERSION = 1;

export interface Key {
  name: string;
  kind: KeyKind;
  subject?: string;
  tools?: string[];
  /** A keyed digest of the key. */
  fingerprint: string;
  /** Ed25519, as the `x` of a JWK. */
  public_key?: string;
}

/** Why a person must look: an entry of `requires_human_for`, a threshold, or a target outside the scope. */
export type ReviewCause = 'effect' | 'threshold' | 'scope';

export interface Verdict {
  decision: Decision;
  reason: Reason;
  /** The card that the call was judged under. */
  card?: string;
  /** The ancestor or deny card that refused, where it is not `card`. */
  refused_by?: string;
  /** The role that refused. */
  role?: string;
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

export type EventBody =
  | { type: 'key.created'; key: Key }
  | { type: 'key.revoked'; name: string }
  | { type: 'tool.defined'; tool: Tool; definition: string }
  | { type: 'object.defined'; name: string; url: string }
  | { type: 'role.defined'; role: Role; hash: string }
  | { type: 'role.revoked'; role: string }
  | { type: 'task.opened'; task: Task }
  | { type: 'task.closed' | 'task.expired'; task: string }
  | { type: 'card.granted'; card: Card }
  | { type: 'card.revoked' | 'card.expired'; card: string }
  | { type: 'ledger.frozen' | 'ledger.unfrozen' }
  | LedgerRecovered
  /** Ids that were allowed in events which the log has lost. */
  | { type: 'calls.lost'; calls: string[] }
  | { type: 'ledger.resumed' }
  /** `target` is a keyed digest of the address or the resource, which equals no other digest in the log. */
  | { type: 'vault.erased'; kind: 'address' | 'resource' | 'call'; target?: string; call?: string }
  | { type: 'retention.set'; period: string }
  | CallDecided
  | { type: 'call.approved' | 'call.rejected'; call: string; digest: string; note?: string }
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
  /** The signing key's id. */
  key: string;
  signature: string;
}
