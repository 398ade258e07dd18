import { type Amounts, type CallState, type Evidence, type EvidenceRecorded, own } from '@permit/contracts';
import { exceeds, larger, minus } from './amount.ts';
import { headroom } from './budget.ts';
import { unitAboveThreshold } from './gates/approval.ts';
import { isRead } from './gates/result.ts';
import { type CallRow, chainOf, findCall, must, toolOf, type View } from './state.ts';

const RAN: CallState[] = ['succeeded', 'errored'];

export const chargeOf = (call: CallRow): Amounts => call.charged ?? call.facts.quantities ?? {};

/** A read that fell silent is `errored` only until its executor speaks. */
export const isUnsettled = ({ state, evidence }: CallRow): boolean =>
  state === 'started' || state === 'unknown' || (evidence?.every(({ source }) => source === 'deadline') ?? false);

/** What was reported, or else reserved. A quantity that the arguments gave is never taken lower. */
function settledCharge(view: View, call: CallRow, usage: Amounts = {}): Amounts {
  const reserved = call.facts.quantities ?? {};
  const declared = toolOf(view, call.facts)?.facts;
  const fromArguments = (unit: string): boolean =>
    call.facts.items.some(({ arg }) => arg !== undefined && own(declared, arg) === `quantity:${unit}`);
  const charged = { ...reserved };
  for (const [unit, amount] of Object.entries(usage)) {
    charged[unit] = fromArguments(unit) ? larger(own(reserved, unit) ?? '0', amount) : amount;
  }
  return charged;
}

function raised(before: Amounts, after: Amounts): Amounts {
  const charged = { ...before };
  for (const [unit, amount] of Object.entries(after)) charged[unit] = larger(own(before, unit) ?? '0', amount);
  return charged;
}

/** Whether a read's result is more than its cards have left, or more than they let by without a person. */
function outgrows(view: View, call: CallRow, charged: Amounts, now_ms: number): boolean {
  const chain = chainOf(view, must(view, 'cards', call.verdict.card as string));
  const before = chargeOf(call);
  const overLimit = headroom(view, chain, now_ms).some(({ unit, left }) => {
    const more = minus(own(charged, unit) ?? '0', own(before, unit) ?? '0');
    return exceeds(more, '0') && exceeds(more, left);
  });
  const approved = call.review?.verdict === 'approved';
  return overLimit || (!approved && chain.some(({ card }) => unitAboveThreshold(card, charged)));
}

export const unitsOf = (one: Amounts, other: Amounts): string[] =>
  Object.keys(one).concat(Object.keys(other).filter((unit) => !Object.hasOwn(one, unit)));

const differs = (one: Amounts, other: Amounts): boolean =>
  unitsOf(one, other).some((unit) => (own(one, unit) ?? '0') !== (own(other, unit) ?? '0'));

type Finding = Pick<EvidenceRecorded, 'state' | 'charged' | 'withheld' | 'flag'>;

function settle(view: View, call: CallRow, { status, usage }: Evidence, now_ms: number): Finding {
  if (status === 'unknown') return { state: call.state === 'started' ? status : call.state };
  if (status === 'failed') return { state: status, charged: {} };
  const charged = settledCharge(view, call, usage);
  const withheld = isRead(call.facts) && outgrows(view, call, charged, now_ms);
  return withheld ? { state: status, charged: {}, withheld } : { state: status, charged };
}

/** Evidence about a settled call can raise its charge, and nothing can lower it. */
function reconsider(view: View, call: CallRow, { status, usage }: Evidence, now_ms: number): Finding {
  const before = chargeOf(call);
  const finding: Finding = { state: call.state, withheld: call.withheld };
  if (status !== 'unknown' && status !== call.state) finding.flag = 'contradictory';
  if (!RAN.includes(status) || call.withheld) return finding;

  if (call.state === 'failed') finding.state = status;
  else if (!usage) return finding;
  const charged = raised(before, call.state === 'failed' ? settledCharge(view, call, usage) : (usage ?? {}));
  if (!differs(charged, before)) return finding;
  // A second report of a read must not deliver what the first could not have.
  if (isRead(call.facts) && outgrows(view, call, charged, now_ms))
    return { ...finding, withheld: true, flag: 'contradictory' };
  // A receipt often comes with no figures, so the first to give one contradicts nothing.
  const restated = Object.keys(usage ?? {}).some((unit) => own(before, unit) !== undefined);
  return { ...finding, charged, ...(restated && { flag: 'contradictory' }) };
}

/** Weighs a report, a receipt, a probe or a ruling. All of them are recorded, whatever they change. */
export function decideEvidence(view: View, evidence: Evidence, now_ms: number): EvidenceRecorded {
  const call = findCall(view, evidence.call);
  const recorded: EvidenceRecorded = { type: 'evidence.recorded', ...evidence, call: call?.id ?? evidence.call };
  if (!call) return { ...recorded, flag: 'unmatched' };
  if (evidence.foreign) return { ...recorded, state: call.state, flag: 'unauthorized' };
  if (call.verdict.decision !== 'allow') return { ...recorded, state: call.state, flag: 'never_allowed' };

  const { state, charged, withheld, flag } = (isUnsettled(call) ? settle : reconsider)(view, call, evidence, now_ms);
  recorded.state = state;
  if (charged && differs(charged, chargeOf(call))) recorded.charged = charged;
  if (withheld) recorded.withheld = true;
  if (flag) recorded.flag = flag;
  return recorded;
}
