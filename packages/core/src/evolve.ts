import type { EventBody, Stamp } from '@permit/contracts';
import { callDecided, callExtended, callJudged, evidenceRecorded, reviewExpired, update } from './evolve-calls.ts';
import { addName, cardEnded, cardGranted, roleDefined, taskEnded } from './evolve-rights.ts';
import { must, type State } from './state.ts';

/** Applies one event. It takes what was recorded as settled, and judges nothing. */
export function evolve(state: State, event: EventBody & Stamp): void {
  const { seq, at, by } = event;
  switch (event.type) {
    case 'call.decided':
      callDecided(state, event);
      break;
    case 'evidence.recorded':
      evidenceRecorded(state, event);
      break;
    case 'call.approved':
    case 'call.rejected':
      callJudged(state, event.call, event.type === 'call.approved' ? 'approved' : 'rejected', event, event.note);
      break;
    case 'review.expired':
      reviewExpired(state, event.call, seq);
      break;
    case 'call.extended':
      callExtended(state, event.call, Date.parse(event.until), seq);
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
      cardGranted(state, event.card, event);
      break;
    case 'card.revoked':
    case 'card.expired':
      cardEnded(state, event.card, event.type === 'card.revoked' ? 'revoked' : 'expired');
      break;
    case 'task.opened':
      state.set('tasks', event.task.id, { task: event.task, state: 'open', due_ms: Date.parse(event.task.expires_at) });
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
      addName(state, 'tools', event.tool.name);
      state.set('tools', event.tool.name, { definition: event.definition });
      state.set('definitions', event.definition, event.tool);
      break;
    case 'object.defined':
      addName(state, 'objects', event.name);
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
    case 'ledger.resumed':
      state.set('meta', 'tenant', { ...must(state, 'meta', 'tenant'), recovering: false });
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
      // To skip it could be to skip a revoke.
      throw new Error(`Event ${seq} is of a kind that this release does not know. Upgrade Permit Ledger`);
  }
}
