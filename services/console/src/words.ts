// The ledger's codes, in a person's words.

import type { CallState, CallView, CardState, Reason } from '@permit/contracts';

export type Tone = 'good' | 'bad' | 'wait' | 'odd' | 'plain';

type Look = [label: string, tone: Tone];

export const CALL_STATES: Record<CallState, Look> = {
  denied: ['Refused', 'bad'],
  review: ['In review', 'wait'],
  approved: ['Approved', 'good'],
  rejected: ['Rejected', 'bad'],
  expired: ['Expired', 'plain'],
  started: ['Started', 'plain'],
  succeeded: ['Succeeded', 'good'],
  errored: ['Errored', 'wait'],
  failed: ['Failed', 'plain'],
  unknown: ['Unknown', 'odd'],
};

export const STATES: Record<CallState | CardState, Look> = {
  ...CALL_STATES,
  live: ['Live', 'good'],
  revoked: ['Revoked', 'bad'],
};

export const REASONS: Record<Reason, string> = {
  allowed: 'A card allowed it.',
  duplicate_call: 'This id was already allowed once.',
  id_reused: 'This id was used for another action.',
  approval_mismatch: 'It is not the action that was approved.',
  intent_expired: 'It waited too long in the queue.',
  identity_unknown: 'It named no subject.',
  ledger_frozen: 'The ledger was frozen.',
  task_unknown: 'The subject has no such task.',
  task_expired: 'Its task had expired.',
  task_closed: 'Its task was closed.',
  no_card: 'The subject held no card for it.',
  card_not_allowed: 'A deny card forbids it.',
  card_revoked: 'Its card was revoked.',
  card_expired: 'Its card had expired.',
  role_revoked: "Its card's role was revoked.",
  tool_not_allowed: 'No card of the subject allows this tool.',
  tool_unknown: 'The tool is not in the catalog.',
  policy_stale: 'The tool or the role changed after the card was granted.',
  invalid_arguments: 'Its arguments do not fit the tool.',
  operation_not_allowed: 'The card does not allow this effect.',
  scope_mismatch: "A target lies outside the card's scope.",
  object_forbidden: "The object's owner said no.",
  owner_unverified: "The object's owner could not be asked.",
  outcome_pending: 'An earlier call like it had no outcome yet.',
  already_done: 'The same action had already succeeded.',
  limit_exceeded: 'It would have gone over the limit of a card or a guardrail.',
  guardrail_denied: 'A guardrail forbids it.',
  approval_required: 'It needs a person to approve it.',
  approval_rejected: 'A person rejected it.',
  approval_expired: 'Its review or its approval ran out of time.',
};

export const taskOf = ({ task, purpose }: { task?: string; purpose?: string }): string | undefined =>
  task && purpose ? `${purpose} (${task})` : task;

export type Evidence = CallView['evidence'][number];

export const SOURCES: Record<Evidence['source'], string> = {
  executor: 'The executor reported',
  run: "The ledger's run ended as",
  receipt: 'A receipt said',
  probe: 'Asked for a receipt, the destination said',
  person: 'A person ruled',
  deadline: 'With no word by the deadline, it became',
};

export const FLAGS: Record<NonNullable<Evidence['flag']>, string> = {
  unmatched: 'Names a call that the ledger never saw',
  never_allowed: 'Names a call that was never allowed',
  contradictory: 'Contradicts a settled outcome',
  unauthorized: 'Came from a key that does not speak for this call',
};

export const PROBES = {
  pending: 'it was still at work',
  absent: 'it knew of no such call yet',
  no_answer: 'it gave no clear answer',
};
