/** The gates in the order that they run, each with the reasons that it can give. These codes are stable. */
export const GATES = {
  repeat: ['duplicate_call', 'id_reused', 'approval_mismatch', 'intent_expired'],
  identity: ['identity_unknown', 'ledger_frozen'],
  task: ['task_unknown', 'task_expired', 'task_closed'],
  card: ['no_card', 'card_not_allowed', 'card_revoked', 'card_expired', 'role_revoked'],
  tool: ['tool_not_allowed', 'tool_unknown', 'policy_stale', 'invalid_arguments'],
  effect: ['operation_not_allowed'],
  object: ['scope_mismatch', 'object_forbidden', 'owner_unverified'],
  result: ['outcome_pending', 'already_done'],
  limit: ['limit_exceeded'],
  guardrail: ['guardrail_denied'],
  approval: ['approval_required', 'approval_rejected', 'approval_expired'],
} as const;

export type Gate = keyof typeof GATES;
export type Refusal = (typeof GATES)[Gate][number];
export type Reason = Refusal | 'allowed';
export type Decision = 'allow' | 'review' | 'deny';

export const REASONS: readonly Reason[] = ['allowed', ...Object.values(GATES).flat()];

export const gateOf = (reason: Reason): Gate | undefined =>
  (Object.keys(GATES) as Gate[]).find((gate) => (GATES[gate] as readonly string[]).includes(reason));
