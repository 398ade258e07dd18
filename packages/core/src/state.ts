import type {
  Amount,
  Amounts,
  Approvers,
  CallState,
  Card,
  CardState,
  Evidence,
  EvidenceFlag,
  Facts,
  Guardrail,
  Key,
  ProbeResult,
  ReviewCause,
  Role,
  Stamp,
  Task,
  Tool,
  Verdict,
} from '@permit/contracts';
import { oneForm } from './names.ts';

// Rows are plain JSON and never change in place. A projection orders them by `seq`, and wakes at `due_ms`.

export interface KeyRow extends Stamp {
  key: Key;
  state: 'live' | 'revoked';
}

export interface RoleRow {
  role: Role;
  hash: string;
  /** Rises when a revoked role is defined again, so that its old cards stay ended. */
  generation: number;
  revoked: boolean;
}

export interface TaskRow extends Stamp {
  task: Task;
  state: 'open' | 'closed' | 'expired';
  due_ms?: number;
}

export interface CardRow extends Stamp {
  card: Card;
  state: CardState;
  /** When it expires, for as long as it is live. A deny card has none, since its end is never recorded. */
  due_ms?: number;
  /** An admin granted or replaced it. */
  by_admin?: true;
  replaced?: Stamp;
  /** By tool: the `upstream` fact of its first use. */
  upstreams?: Record<string, string>;
}

export interface Meter {
  used: Amount;
  resets_ms?: number;
  /** The event that was first counted in it. */
  since_seq?: number;
}

export interface GuardrailRow extends Stamp {
  guardrail: Guardrail;
  revoked: boolean;
  /** The name of each `after` clause's mark. A clause keeps its name for as long as it stands unchanged. */
  marks: string[];
}

export interface ApprovalEntry extends Stamp {
  person: string;
  groups?: string[];
  note?: string;
  remember?: true;
}

export interface RememberedEntry extends Stamp {
  due_ms: number;
  call: string;
  /** It holds only while the keys that gave these do. */
  approvals: Stamp[];
}

/** The cards of one subject, in one task or in none. */
export interface Holding {
  /** The cards that allow, until their end is recorded. */
  live: string[];
  /** For each tool, the newest ended card that names it. */
  ended: string[];
  /** Deny cards, cards with `requires_human_*` and delegated cards, until they are revoked. The last to expire is first. */
  binding: string[];
  /** The tools that the subject was granted within tasks, to tell a call that forgot its task. */
  task_tools?: string[];
}

export interface EvidenceEntry extends Stamp, Omit<Evidence, 'call' | 'usage'> {
  flag?: EvidenceFlag;
}

/** A verdict that came after the call was decided. */
export interface LateVerdict extends Stamp {
  verdict: 'approved' | 'rejected';
  note?: string;
}

export interface CallRow extends Stamp {
  id: string;
  state: CallState;
  facts: Facts;
  verdict: Verdict;
  /** This id only names another call, which was already under review. */
  same_as?: string;
  due_ms?: number;
  /** Its deadline, once that has been moved. */
  extended_ms?: number;
  /** The event that allowed it, where that was not its first. */
  started_seq?: number;
  started_at?: string;
  review?: {
    cause: ReviewCause;
    /** Who sent it, and in which event they last did. */
    senders: Record<string, number>;
    approvers?: Approvers[];
    prompt?: true;
    approvals: ApprovalEntry[];
    late?: LateVerdict[];
    verdict?: 'approved' | 'rejected';
    by?: string;
    at?: string;
    note?: string;
  };
  /** Present once the charge differs from the reservation. */
  charged?: Amounts;
  withheld?: true;
  flagged?: true;
  evidence?: EvidenceEntry[];
  /** Later events about this call. */
  related?: number[];
}

/** A call that may still take effect, the time from which it counts as unknown, and the event that said so. */
export type Flight = [call: string, action: string, unknown_from_ms: number, seq: number];

export interface Tables {
  /** One row, under `tenant`. */
  meta: { frozen: boolean; recovering?: boolean; recoveries?: { id: string; seq: number; after: number }[] };
  /** One row, under `vault`, once it has been set. */
  retention: { period: string };
  /** Under `ledger.archived`, `archive.dropped` and `calls.dropped`, the last event that this has happened to. */
  archive: { through: number };
  keys: KeyRow;
  /** One row, under `log`: each event that no later one is stamped as late as. With sound clocks that is the last. */
  clock: [seq: number, at_ms: number][];
  /** Under `tools`, `objects` and `guardrails`, the names in use. Under `granted`, the tools that cards have allowed. */
  names: string[];
  /** One row, under `prune`. */
  managed: string[];
  guardrails: GuardrailRow;
  /** By guardrail: what it has counted and stopped. */
  tallies: { counted: Amounts; denied: number; reviewed: number };
  /** A guardrail's counts, and a card's in the windows other than its present one. */
  counts: Meter;
  /** By session and mark: until when the session has it. */
  marks: { until_ms: number };
  /** By card, then by effect and target. */
  remembered: Record<string, RememberedEntry>;
  tools: { definition: string };
  definitions: Tool;
  objects: { url: string };
  roles: RoleRow;
  tasks: TaskRow;
  cards: CardRow;
  /** By card, then unit. */
  meters: Record<string, Meter>;
  holdings: Holding;
  calls: CallRow;
  /** By id: calls that were allowed in events which the log has lost, and calls that were dropped. */
  lost: true;
  /** By digest: the call that was last put to a person. */
  reviews: { call: string };
  /** By subject: each call that waits for a person, and until when. */
  queues: [call: string, until_ms: number][];
  /** By action: the call that a person rejected. */
  rejections: { call: string; until_ms: number };
  /** By subject, tool, targets and shard. */
  flights: Flight[];
  /** By subject, tool and targets: the shards that have flights. */
  shards: [shard: number, flights: number, first_unknown_ms: number][];
  /** By action: a run that the agent may not have learnt of. */
  done: { call: string; until_ms: number };
  probes: { call: string; count: number; last?: ProbeResult; due_ms?: number };
  /** By the seq of the event to tell of. */
  notices: { notice: number; call: string; kind: 'review' | 'unknown'; at: string; tries: number; due_ms: number };
  /** By seq: evidence that was flagged. */
  flags: { seq: number };
}

export type Table = keyof Tables;

export interface View {
  get<T extends Table>(table: T, key: string): Tables[T] | undefined;
}

export interface State extends View {
  /** `undefined` removes the row. */
  set<T extends Table>(table: T, key: string, row: Tables[T] | undefined): void;
}

/** A row that an earlier event must have made. */
export function must<T extends Table>(view: View, table: T, key: string): Tables[T] {
  const row = view.get(table, key);
  if (row === undefined) throw new Error(`The projection has no row in ${table} for ${key}`);
  return row;
}

export const holdingKey = (subject: string, task?: string): string =>
  task ? `${oneForm(subject)}\n${task}` : oneForm(subject);

export const isDue = (row: { due_ms?: number }, now_ms: number): boolean =>
  row.due_ms !== undefined && now_ms >= row.due_ms;

/** The call that an id stands for. */
export function findCall(view: View, id: string): CallRow | undefined {
  const row = view.get('calls', id);
  return row?.same_as === undefined ? row : view.get('calls', row.same_as);
}

/** A card, then each of its ancestors. */
export function chainOf(view: View, card: CardRow): CardRow[] {
  const chain = [card];
  for (let { parent } = card.card; parent !== undefined; parent = chain.at(-1)?.card.parent) {
    chain.push(must(view, 'cards', parent));
  }
  return chain;
}

export const toolOf = (view: View, facts: Facts): Tool | undefined =>
  facts.definition === undefined ? undefined : must(view, 'definitions', facts.definition);

export const chargeOf = (call: CallRow): Amounts => call.charged ?? call.facts.quantities ?? {};
