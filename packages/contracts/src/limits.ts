const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;

/** Every bound on input. Past one, the answer is a quick refusal. */
export const LIMITS = {
  body_bytes: 1024 * 1024,
  nesting: 32,
  /** Calls, outcomes or documents in one request, and items in one page. */
  list: 1000,
  /** The length of a list argument whose schema has no `maxItems`. */
  argument_list: 1000,
  facts: 1000,
  facts_bytes: 128 * 1024,
  path_length: 4096,
  patterns: 1000,
  pattern_wildcards: 16,
  pattern_segments: 64,
  delegation_depth: 8,
  /** Per subject and task. */
  live_cards: 1000,
  /** Per tenant. */
  guardrails: 2000,
  /** In one `apply` or `plan`. A prune must be given all of a tenant's guardrails at once. */
  policy_documents: 3000,
  after_clauses: 8,
  /** What the guardrails may count for one call: one for each guardrail, unit and target. */
  counts: 1000,
  /** Of one key, or of one rule's approvers. */
  groups: 100,
  /** The people that one rule may ask for. */
  approvers: 10,
  /** Per card. */
  remembered: 10_000,
  request_length: 65_536,
  /** Per subject. */
  open_reviews: 1000,
  /** Calls with no outcome, per subject, tool and targets. */
  open_calls: 10_000,
  /** What one append may hold. EventStoreDB refuses more than 1 MiB. */
  append_bytes: 900 * 1024,
  /** Commands that wait for one tenant's log. */
  queue: 10_000,
  key_requests_per_second: 50_000,
  /** The bodies of requests that are under way: of one tenant, of the node, and of one key's revokes. */
  tenant_held_bytes: 24 * 1024 * 1024,
  node_held_bytes: 96 * 1024 * 1024,
  urgent_held_bytes: 4 * 1024 * 1024,
  /** For checking arguments against a schema that has a regular expression or a reference. */
  schema_check_ms: 250,
  /** What is read of a destination's answer. */
  result_bytes: 4 * 1024 * 1024,
} as const;

/** How long a list one operation takes. */
export const listLimitOf = (operation: string): number =>
  operation === 'apply' ? LIMITS.policy_documents : LIMITS.list;

export const PERIODS = {
  run_by_ms: 30 * SECOND,
  tool_timeout_ms: MINUTE,
  longest_tool_timeout_ms: 24 * HOUR,
  review_ms: HOUR,
  longest_review_ms: 30 * 24 * HOUR,
  /** How long a session keeps a mark, and how long a subject does. */
  session_mark_ms: 30 * 24 * HOUR,
  subject_mark_ms: 24 * HOUR,
  already_done_ms: HOUR,
  intent_ms: 5 * MINUTE,
  longest_observe_ms: 24 * HOUR,
  longest_wait_ms: MINUTE,
  delegated_token_ms: 2 * MINUTE,
} as const;
