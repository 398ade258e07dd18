import { type CallDecided, type CallView, GATES, type Gate, type GateVerdict, gateOf } from '@permit/contracts';
import { messageFor } from '@permit/core';

type Said = Omit<GateVerdict, 'gate'>;

function objectSaid({ facts, observed }: CallDecided, { review }: CallView): Said {
  const owner = facts.owner === 'allowed' ? " The object's owner allowed it." : '';
  if (observed) return { verdict: 'waived', detail: `It is outside the scope, and the card only observes.${owner}` };
  if (review?.cause === 'scope')
    return { verdict: 'waived', detail: `It is outside the scope, and the card leaves that to a person.${owner}` };
  return { verdict: 'passed', detail: `It is within the scope.${owner}` };
}

function guardrailSaid({ guardrail, counts = [] }: CallDecided): Said {
  if (guardrail) return { verdict: 'held', detail: `Guardrail ${guardrail} asks for a person.` };
  const counting = [...new Set(counts.map(([name]) => name))];
  return { verdict: 'passed', detail: counting.length > 0 ? `Counted by ${counting.join(', ')}.` : undefined };
}

/** A person's verdict comes after the decision that asked for it. */
function approvalSaid({ review, state }: CallView): Said {
  if (state === 'review') return { verdict: 'held', reason: 'approval_required', detail: 'It waits for a person.' };
  if (state === 'rejected')
    return { verdict: 'refused', reason: 'approval_rejected', detail: `${review?.by} rejected it.` };
  const approvers = review?.approvals.map(({ by }) => by).join(' and ') || review?.by;
  if (state === 'expired') {
    const detail = review?.verdict ? `The approval by ${approvers} lapsed unused.` : 'Its review ended undecided.';
    return { verdict: 'refused', reason: 'approval_expired', detail };
  }
  const detail = review?.verdict === 'approved' ? `${approvers} approved it.` : 'No person was needed.';
  return { verdict: 'passed', detail };
}

function passed(gate: Gate, event: CallDecided, call: CallView): Said {
  if (gate === 'object') return objectSaid(event, call);
  if (gate === 'approval') return approvalSaid(call);
  if (gate === 'guardrail') return guardrailSaid(event);
  const { subject, task, tool, effect, definition } = event.facts;
  const details: Partial<Record<Gate, string | undefined>> = {
    identity: subject,
    task: task ?? 'It names no task.',
    card: event.card,
    tool: `${tool}, ${definition ? 'as the catalog defines it' : 'as its executor described it'}`,
    effect,
  };
  return { verdict: 'passed', detail: details[gate] };
}

/** Gates run in order and the first to fail gives the reason, so one reason tells what each of them said. */
export function gateVerdicts(event: CallDecided, call: CallView): GateVerdict[] {
  const gates = Object.keys(GATES) as Gate[];
  const failed = event.field === 'open_reviews' ? 'approval' : event.guardrail ? 'guardrail' : gateOf(event.reason);
  const stop = event.decision === 'deny' ? gates.indexOf(failed as Gate) : gates.length;
  return gates.map((gate, index) => {
    if (index < stop) return { gate, ...passed(gate, event, call) };
    if (index > stop) return { gate, verdict: 'not_reached' };
    return { gate, verdict: 'refused', reason: event.reason, detail: messageFor(event, call.state) };
  });
}
