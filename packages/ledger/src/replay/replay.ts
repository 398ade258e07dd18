import { canonical, type Stretch } from '@permit/audit';
import {
  type CallDecided,
  type Envelope,
  type EvidenceRecorded,
  type LedgerEvent,
  RULES_VERSION,
  timeOf,
} from '@permit/contracts';
import {
  type CallRow,
  decideCall,
  decideEvidence,
  evolve,
  lapseOfCall,
  type State,
  stateAt,
  type View,
} from '@permit/core';
import { aboutCall, type EvidenceEffect, type Finding, type ReplaySummary, type Tell, verdictIn } from './findings.ts';
import { Scratch } from './scratch.ts';

/** The first comparison is the quick one, and fails when only the order of fields differs. */
const same = (one: object, other: object): boolean =>
  JSON.stringify(one) === JSON.stringify(other) || canonical(one) === canonical(other);

const otherRules = ({ rules }: Envelope): { rules?: number } => (rules === RULES_VERSION ? {} : { rules });

function decideAgain(view: View, event: CallDecided & Envelope): Finding[] {
  const { facts, by, at, call, sent_as = call } = event;
  const recorded = verdictIn(event);
  const replayed = verdictIn(decideCall({ view, facts, by, now_ms: Date.parse(at) }, sent_as).decided);
  if (same(recorded, replayed)) return [];
  return [{ type: 'difference', of: 'decision', ...aboutCall(event), recorded, replayed, ...otherRules(event) }];
}

const effectOf = ({ state, charged, withheld, flag }: EvidenceEffect): EvidenceEffect => ({
  state,
  charged,
  withheld,
  flag,
});

const unknownSince = ({ evidence, due_ms }: CallRow): string =>
  evidence?.find(({ status, flag }) => status === 'unknown' && !flag)?.at ?? timeOf(due_ms ?? 0);

function weighAgain(view: View, event: EvidenceRecorded & Envelope): Finding[] {
  const { seq, at, by, call, source, status, usage, foreign, receipt, state } = event;
  const now_ms = Date.parse(at);
  const row = view.get('calls', call);
  const about = { seq, at, call, subject: row?.facts.subject, tool: row?.facts.tool };
  const again =
    source === 'deadline'
      ? lapseOfCall(row, now_ms)[0]
      : decideEvidence(view, { call, source, status, usage, foreign }, now_ms);
  const recorded = effectOf(event);
  const replayed = again?.type === 'evidence.recorded' ? effectOf(again) : { state: row?.state };

  const findings: Finding[] = [];
  if (!same(recorded, replayed))
    findings.push({ type: 'difference', of: 'evidence', ...about, recorded, replayed, ...otherRules(event) });
  if (row && !foreign && stateAt(row, now_ms) === 'unknown' && state !== undefined && state !== 'unknown') {
    const probes = (view.get('probes', call)?.count ?? 0) + (source === 'probe' ? 1 : 0);
    findings.push({ type: 'settled', ...about, unknown_since: unknownSince(row), state, source, by, receipt, probes });
  }
  return findings;
}

/** The state goes on from what was recorded, so that one difference does not cause a thousand more. */
function replayEvent(state: State, event: LedgerEvent): Finding[] {
  const findings =
    event.type === 'call.decided'
      ? decideAgain(state, event)
      : event.type === 'evidence.recorded'
        ? weighAgain(state, event)
        : [];
  evolve(state, event);
  return findings;
}

/** Decides every call and weighs all evidence again, from the recorded facts, with the rules of this release. */
export async function replay(history: AsyncIterable<Stretch>, tell: Tell): Promise<ReplaySummary> {
  const summary = { calls: 0, differences: 0 };
  const scratch = new Scratch();
  try {
    for await (const { events, head } of history) {
      const findings = events.flatMap((event) => replayEvent(scratch.state, event));
      await scratch.settle(head.seq);
      summary.calls += events.filter(({ type }) => type === 'call.decided').length;
      summary.differences += findings.filter(({ type }) => type === 'difference').length;
      for (const finding of findings) await tell(finding);
    }
    for await (const row of scratch.unknownCalls()) {
      const { seq, at, id, facts } = row;
      await tell({
        type: 'unknown',
        seq,
        at,
        call: id,
        subject: facts.subject,
        tool: facts.tool,
        unknown_since: unknownSince(row),
      });
    }
    return summary;
  } finally {
    await scratch.close();
  }
}
