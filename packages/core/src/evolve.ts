import { type EventBody, RULES_VERSION, type Stamp } from '@permit/contracts';
import { noteStamp } from './clock.ts';
import { callDecided, callExtended, evidenceRecorded } from './evolve-calls.ts';
import { guardrailDefined, guardrailRevoked } from './evolve-guardrails.ts';
import { rowKept } from './evolve-kept.ts';
import { approvalWithdrawn, callApproved, callRejected, reviewExpired, reviewNoted } from './evolve-reviews.ts';
import {
  cardEnded,
  cardGranted,
  roleDefined,
  setName,
  targetsForgotten,
  targetsRemembered,
  taskEnded,
  taskOpened,
} from './evolve-rights.ts';
import { update } from './evolve-row.ts';
import { must, type State } from './state.ts';

/** To skip such an event could be to skip a revoke. */
export class NewerRelease extends Error {
  override readonly name = 'NewerRelease';

  constructor(seq: number) {
    super(`Event ${seq} was written by a newer release. Upgrade Permit Ledger to read this log`);
  }
}

/** Applies one event. It takes what was recorded as settled, and judges nothing. */
export function evolve(state: State, event: EventBody & Stamp & { rules?: number }): void {
  const { seq, at, by, rules = RULES_VERSION } = event;
  if (rules > RULES_VERSION) throw new NewerRelease(seq);
  switch (event.type) {
    case 'call.decided':
      callDecided(state, event);
      break;
    case 'evidence.recorded':
      evidenceRecorded(state, event);
      break;
    case 'call.approved':
      callApproved(state, event);
      break;
    case 'call.rejected':
      callRejected(state, event);
      break;
    case 'approval.withdrawn':
      approvalWithdrawn(state, event);
      break;
    case 'review.noted':
      reviewNoted(state, event.call, event);
      break;
    case 'review.expired':
      reviewExpired(state, event.call, seq);
      break;
    case 'call.extended':
      callExtended(state, event);
      break;
    case 'call.probed': {
      const due_ms = event.next_at === undefined ? undefined : Date.parse(event.next_at);
      const count = must(state, 'probes', event.call).count + 1;
      state.set('probes', event.call, { call: event.call, count, last: event.result, due_ms });
      update(state, must(state, 'calls', event.call), seq);
      break;
    }
    case 'notice.attempted': {
      const notice = must(state, 'notices', String(event.notice));
      const next = event.next_at && { ...notice, tries: notice.tries + 1, due_ms: Date.parse(event.next_at) };
      state.set('notices', String(event.notice), next || undefined);
      break;
    }
    case 'card.granted':
    case 'card.replaced':
      cardGranted(state, event.card, event, event.type === 'card.replaced');
      break;
    case 'targets.remembered':
      targetsRemembered(state, event);
      break;
    case 'targets.forgotten':
      targetsForgotten(state, event.card, event.keys);
      break;
    case 'guardrail.defined':
      guardrailDefined(state, event.guardrail, event);
      break;
    case 'guardrail.revoked':
      guardrailRevoked(state, event.name);
      break;
    case 'policy.managed':
      state.set('managed', 'prune', event.items);
      break;
    case 'tool.removed':
    case 'object.removed': {
      const table = event.type === 'tool.removed' ? 'tools' : 'objects';
      setName(state, table, event.name, false);
      state.set(table, event.name, undefined);
      break;
    }
    case 'card.revoked':
    case 'card.expired':
      cardEnded(state, event.card, event.type === 'card.revoked' ? 'revoked' : 'expired');
      break;
    case 'task.opened':
      taskOpened(state, event.task, event);
      break;
    case 'task.closed':
    case 'task.expired':
      taskEnded(state, event.task, event.type === 'task.closed' ? 'closed' : 'expired');
      break;
    case 'role.defined':
      roleDefined(state, event.role, event.hash);
      break;
    case 'role.revoked':
      state.set('roles', event.role, { ...must(state, 'roles', event.role), revoked: true });
      break;
    case 'tool.defined':
      setName(state, 'tools', event.tool.name, true);
      state.set('tools', event.tool.name, { definition: event.definition });
      state.set('definitions', event.definition, event.tool);
      break;
    case 'object.defined':
      setName(state, 'objects', event.name, true);
      state.set('objects', event.name, { url: event.url });
      break;
    case 'key.created':
      state.set('keys', event.key.name, { seq, at, by, key: event.key, state: 'live' });
      break;
    case 'key.revoked':
      state.set('keys', event.name, { ...must(state, 'keys', event.name), state: 'revoked' });
      break;
    case 'ledger.frozen':
    case 'ledger.unfrozen':
      state.set('meta', 'tenant', { ...state.get('meta', 'tenant'), frozen: event.type === 'ledger.frozen' });
      break;
    case 'ledger.recovered': {
      const { frozen = false, recoveries = [] } = state.get('meta', 'tenant') ?? {};
      const recovery = { id: event.id, seq, after: event.after };
      state.set('meta', 'tenant', { frozen, recovering: true, recoveries: [...recoveries, recovery] });
      break;
    }
    case 'calls.lost':
      for (const id of event.calls) state.set('lost', id, true);
      break;
    case 'calls.dropped':
      for (const id of event.calls) {
        state.set('calls', id, undefined);
        state.set('lost', id, true);
      }
      state.set('archive', event.type, { through: event.through });
      break;
    case 'row.kept':
      rowKept(state, event);
      break;
    case 'ledger.resumed':
      state.set('meta', 'tenant', { ...must(state, 'meta', 'tenant'), recovering: false });
      break;
    case 'ledger.archived':
    case 'archive.dropped':
      state.set('archive', event.type, {
        through: Math.max(event.through, state.get('archive', event.type)?.through ?? 0),
      });
      break;
    case 'retention.set':
      state.set('retention', 'vault', { period: event.period });
      break;
    case 'vault.erased': {
      const call = event.call === undefined ? undefined : state.get('calls', event.call);
      if (call) update(state, call, seq);
      break;
    }
    default:
      throw new NewerRelease(seq);
  }
  noteStamp(state, event);
}
