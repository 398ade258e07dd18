import { type CallDecided, type CallState, type Fact, isTarget, LIMITS, type Reason } from '@permit/contracts';

const NEW_CARD = 'Do not retry: ask a person for a new card.';
const TELL_USER = 'Do not retry, or try another way to do it: no card lifts a guardrail. Tell the user.';

function outsideScope({ facts, item, field, role }: CallDecided, card: string): string {
  if (facts.off_limits) return "The ledger's own data folder is never in scope. Leave it alone.";
  const bound = role ? `role ${role}` : card;
  const fact = item === undefined ? undefined : facts.items[item];
  const next = 'Stay within the scope, or ask a person for a card that covers this.';
  if (!fact && field) return `The argument ${field} must be given, with a value that ${bound} allows.`;
  if (!fact) return `This call names no resource in the scope of ${bound}. Name the one that it acts on.`;
  if (!isTarget(fact)) return `The argument ${fact.arg} has a value that ${bound} does not allow. ${next}`;
  if (fact.opaque ?? fact.derived) {
    return `No card covers a command with a substitution, an expansion or a redirection. Write ${fact.value} out in plain words.`;
  }
  const names: Partial<Record<Fact['kind'], string>> = {
    email: `An address at ${fact.value}`,
    command: `This ${fact.value} command`,
    tree: `The folder ${fact.value}, with all beneath it,`,
    link: `A link to ${fact.value}`,
  };
  return `${fact.effect === 'write' ? `A change to ${fact.value}` : (names[fact.kind] ?? fact.value)} is outside the scope of ${bound}. ${next}`;
}

function overLimit({ field = '', remaining, resets_at, guardrail }: CallDecided, card: string): string {
  if (field === 'open_reviews')
    return `${LIMITS.open_reviews} calls already wait for a person. Wait for their verdicts.`;
  if (!remaining) return `This call must state its ${field}, which ${card} counts. Send it again with that.`;
  const left = remaining[field] ?? '0';
  const state =
    left === '0'
      ? `There are no ${field} left on ${card}.`
      : `This call needs more ${field} than the ${left} left on ${card}.`;
  return `${state} ${resets_at ? `The budget renews at ${resets_at}.` : guardrail ? TELL_USER : NEW_CARD}`;
}

function whyReview({ cause, field, facts, guardrail, refused_by }: CallDecided): string {
  if (cause === 'guardrail') return `guardrail ${guardrail} asks for one${field ? ` past its limit of ${field}` : ''}`;
  if (cause === 'scope') return "it is outside the card's scope";
  const under = refused_by === undefined ? '' : `, under card ${refused_by}`;
  return cause === 'threshold'
    ? `its ${field} is above what may go without one${under}`
    : `${facts.tool} always needs one${under}`;
}

type Wording = (event: CallDecided, card: string, state: CallState, detail?: string) => string;

const MESSAGES: Record<Reason, Wording> = {
  allowed: ({ run_by }) => `Run it now, once, before ${run_by}, then report the outcome.`,
  duplicate_call: (_, __, state) =>
    state === 'denied'
      ? 'This id was used before, by a call that is no longer on record. Do not run it again.'
      : `This call was allowed before, and its state is ${state}. Do not run it again.`,
  id_reused: () => 'This id was used for another call. Send this one under a new id.',
  approval_mismatch: () =>
    'This is not the action that was put to a person under this id. Send that one unchanged, or use a new id.',
  intent_expired: () => "This intent's time is more than five minutes from now. Publish it again under a new id.",
  identity_unknown: ({ facts }) =>
    facts.subject
      ? 'The key that sent this call does not speak for its subject. Use one that does.'
      : 'Name the subject that makes this call.',
  ledger_frozen: () => 'An administrator has stopped all calls. Stop, and wait until a person unfreezes the ledger.',
  task_unknown: ({ facts }) =>
    facts.task
      ? `${facts.subject} has no task ${facts.task} with this card. Name the task that it was given.`
      : `${facts.tool} is granted only within a task. Name the task in the call.`,
  task_expired: ({ facts }) => `Task ${facts.task} has expired. Stop, or ask a person for a new task.`,
  task_closed: ({ facts }) => `Task ${facts.task} is closed. Stop, or ask a person for a new task.`,
  no_card: ({ facts }) =>
    `${facts.subject} holds no card${facts.card ? ` ${facts.card}` : ''}. Ask a person to grant one.`,
  card_not_allowed: ({ facts }, card) =>
    `${facts.tool} is forbidden by deny ${card}. Do not retry; do without this tool.`,
  card_revoked: (_, card) => `A person revoked ${card}. ${NEW_CARD}`,
  card_expired: (_, card) => `The time of ${card} is over. ${NEW_CARD}`,
  role_revoked: ({ role }, card) => `Role ${role} was revoked, which ended ${card}. ${NEW_CARD}`,
  tool_not_allowed: ({ facts, role, field }, card) =>
    `${facts.tool} ${field ? "does not serve this task's purpose" : `is not a tool of ${role ? `role ${role}` : card}`}. Use a tool that was granted, or ask a person for this one.`,
  tool_unknown: ({ facts, field }) =>
    field
      ? `The catalog has no version ${facts.version} of ${facts.tool}. Call the version that it has.`
      : `${facts.tool} is not in the catalog. Have it added, or describe the call with operation and resource.`,
  policy_stale: ({ facts, role }, card) =>
    `${role ? `Role ${role}` : facts.tool} has changed since ${card} was granted. ${NEW_CARD}`,
  invalid_arguments: ({ field }, card, _, detail = 'the arguments do not fit the tool') =>
    field ? `State usage.${field} in this call, because ${card} bounds it.` : `Correct this and call again: ${detail}.`,
  operation_not_allowed: ({ facts, role, field }, card) =>
    field
      ? `The effect of ${facts.tool} is ${facts.effect}, not ${facts.operation}. Leave the operation out.`
      : `${facts.effect} is not an operation of ${role ? `role ${role}` : card}. Do without it, or ask a person for it.`,
  scope_mismatch: outsideScope,
  object_forbidden: ({ facts }) =>
    `The object's owner does not let ${facts.subject} do ${facts.effect} to it. Do not retry.`,
  owner_unverified: () => "The object's owner gave no clear answer, and that means no. Try again later under a new id.",
  outcome_pending: ({ blocked_by }) =>
    `Call ${blocked_by} may already have done this, and its outcome is not known yet. Do not repeat it: wait until that call is settled.`,
  already_done: ({ blocked_by }) => `Call ${blocked_by} has done this already. Do not repeat it.`,
  limit_exceeded: overLimit,
  guardrail_denied: ({ field }, guardrail) =>
    field
      ? `This call has too many targets for ${guardrail} to count. Split it.`
      : `This call is forbidden by ${guardrail}. ${TELL_USER}`,
  approval_required: (event) =>
    `A person must approve call ${event.call}, because ${whyReview(event)}. Nothing has run. Once it is approved, send the same call again, unchanged.`,
  approval_rejected: () => 'A person rejected this action. Do not retry it.',
  approval_expired: () => 'The review of this call has lapsed. To ask again, send it under a new id.',
};

/** What to do next, in words that a model can act on. `detail` is how the arguments were wrong, or a guardrail's description. */
export function messageFor(event: CallDecided, state: CallState, detail?: string): string {
  const { reason, guardrail, refused_by, card } = event;
  if (guardrail === undefined) return MESSAGES[reason](event, `card ${refused_by ?? card}`, state, detail);
  return MESSAGES[reason](event, `guardrail ${guardrail}`, state) + (detail ? ` The guardrail says: ${detail}` : '');
}
