import { canonical, type Stretch } from '@permit/audit';
import {
  type CallDecided,
  type Envelope,
  type EvidenceRecorded,
  type LedgerEvent,
  type Plan,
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
  setRows,
  stateAt,
  type View,
} from '@permit/core';
import { aboutCall, type EvidenceEffect, type Finding, type ReplaySummary, type Tell, verdictIn } from './findings.ts';
import { PlannedPolicy } from './planned.ts';
import { type ReplacementOptions, Replacements } from './replacements.ts';
import { Scratch } from './scratch.ts';
import { Worlds } from './worlds.ts';

/** The first comparison is the quick one, and fails when only the order of fields differs. */
const same = (one: object, other: object): boolean =>
  JSON.stringify(one) === JSON.stringify(other) || canonical(one) === canonical(other);

const otherRules = ({ rules }: Envelope): { rules?: number } => (rules === RULES_VERSION ? {} : { rules });

function decideAgain(view: View, event: CallDecided & Envelope): Finding[] {
  const { facts, by, at, rules, call, sent_as = call } = event;
  const recorded = verdictIn(event);
  const replayed = verdictIn(decideCall({ view, facts, by, now_ms: Date.parse(at), rules }, sent_as).decided);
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
      : decideEvidence(view, { call, source, status, usage, foreign }, now_ms, event.rules);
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
  const findings: Finding[] = [];
  if (event.type === 'call.decided') findings.push(...decideAgain(state, event));
  if (event.type === 'evidence.recorded') findings.push(...weighAgain(state, event));
  evolve(state, event);
  return findings;
}

/** Gives each event to `take`, which folds it into these states, and tells and counts what it finds. */
async function follow(
  history: AsyncIterable<Stretch>,
  scratches: Scratch[],
  take: (event: LedgerEvent) => Finding[],
  tell: Tell,
  worlds?: Worlds,
): Promise<Required<ReplaySummary>> {
  const summary = { calls: 0, differences: 0, indeterminate: 0 };
  for await (const { events, rows, head } of history) {
    for (const { state } of scratches) setRows(state, rows);
    worlds?.inherit(rows);
    const findings = events.flatMap(take);
    for (const scratch of scratches) await scratch.settle(head.seq);
    summary.calls += events.filter(({ type }) => type === 'call.decided').length;
    summary.differences += findings.filter(({ type }) => type === 'difference').length;
    summary.indeterminate += findings.filter(({ type }) => type === 'indeterminate').length;
    for (const finding of findings) await tell(finding);
  }
  return summary;
}

/** Decides every call and weighs all evidence again, from the recorded facts, under the rules that each event names. */
export const replay = (history: AsyncIterable<Stretch>, tell: Tell): Promise<ReplaySummary> =>
  Scratch.use(async (scratch) => {
    const { calls, differences } = await follow(history, [scratch], (event) => replayEvent(scratch.state, event), tell);
    for await (const row of scratch.unknownCalls()) {
      await tell({ type: 'unknown', ...aboutCall({ ...row, call: row.id }), unknown_since: unknownSince(row) });
    }
    return { calls, differences };
  });

/** What the recorded attempts would have been told, had these cards been granted in place of the recorded ones. */
export async function replayWith(
  history: AsyncIterable<Stretch>,
  options: ReplacementOptions,
  tell: Tell,
): Promise<ReplaySummary> {
  const replacements = new Replacements(options);
  const summary = await Scratch.use((least) =>
    Scratch.use((most) => {
      const worlds = new Worlds(replacements, least, most);
      return follow(history, [least, most], (event) => worlds.take(event), tell, worlds);
    }),
  );
  replacements.assertAllUsed();
  return summary;
}

/** What the recorded attempts would have been told under a plan. A call that it would have put to a person does not run. */
export const replayPlan = (history: AsyncIterable<Stretch>, plan: Plan, tell: Tell): Promise<ReplaySummary> =>
  Scratch.use((scratch) => {
    const worlds = new Worlds(new PlannedPolicy(plan), scratch);
    return follow(history, [scratch], (event) => worlds.take(event), tell, worlds);
  });
