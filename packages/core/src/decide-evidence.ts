import { type Amounts, type CallState, type Evidence, type EvidenceRecorded, own } from '@permit/contracts';
import { larger } from './amount.ts';
import type { Moment } from './budget.ts';
import { isRead } from './match-call.ts';
import { outgrows } from './outgrows.ts';
import { type CallRow, chargeOf, findCall, toolOf, type View } from './state.ts';
import { baseUnit, inCurrencyOf } from './units.ts';

const RAN: CallState[] = ['succeeded', 'errored'];

/** A read that fell silent is `errored` only until its executor speaks. */
export const isUnsettled = ({ state, evidence }: CallRow): boolean =>
  state === 'started' || state === 'unknown' || (evidence?.every(({ source }) => source === 'deadline') ?? false);

/** What was reported, or else reserved. A quantity that the arguments gave is never taken lower. */
function settledCharge(view: View, call: CallRow, usage: Amounts = {}): Amounts {
  const reserved = call.facts.quantities ?? {};
  const declared = toolOf(view, call.facts)?.facts;
  const fromArguments = (unit: string): boolean =>
    call.facts.items.some(({ arg }) => arg !== undefined && own(declared, arg) === `quantity:${baseUnit(unit)}`);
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

export const unitsOf = (one: Amounts, other: Amounts): string[] =>
  Object.keys(one).concat(Object.keys(other).filter((unit) => !Object.hasOwn(one, unit)));

const differs = (one: Amounts, other: Amounts): boolean =>
  unitsOf(one, other).some((unit) => (own(one, unit) ?? '0') !== (own(other, unit) ?? '0'));

type Finding = Pick<EvidenceRecorded, 'state' | 'charged' | 'withheld' | 'flag'>;

function settle(view: View, call: CallRow, { status, usage }: Evidence, moment: Moment): Finding {
  if (status === 'unknown') return { state: call.state === 'started' ? status : call.state };
  if (status === 'failed') return { state: status, charged: {} };
  const charged = settledCharge(view, call, usage);
  const withheld = isRead(call.facts) && outgrows(view, call, charged, moment);
  return withheld ? { state: status, charged: {}, withheld } : { state: status, charged };
}

/** Evidence about a settled call can raise its charge, and nothing can lower it. */
function reconsider(view: View, call: CallRow, { status, usage }: Evidence, moment: Moment): Finding {
  const before = chargeOf(call);
  const finding: Finding = { state: call.state, withheld: call.withheld };
  if (status !== 'unknown' && status !== call.state) finding.flag = 'contradictory';
  if (!RAN.includes(status) || call.withheld) return finding;

  if (call.state === 'failed') finding.state = status;
  else if (!usage) return finding;
  const charged = raised(before, call.state === 'failed' ? settledCharge(view, call, usage) : (usage ?? {}));
  if (!differs(charged, before)) return finding;
  // A second report of a read must not deliver what the first could not have.
  if (isRead(call.facts) && outgrows(view, call, charged, moment))
    return { ...finding, withheld: true, flag: 'contradictory' };
  // A receipt often comes with no figures, so the first to give one contradicts nothing.
  const restated = Object.keys(usage ?? {}).some((unit) => own(before, unit) !== undefined);
  return { ...finding, charged, ...(restated && { flag: 'contradictory' }) };
}

/** Weighs a report, a receipt, a probe or a ruling. All of them are recorded, whatever they change. */
export function decideEvidence(view: View, evidence: Evidence, now_ms: number, rules?: number): EvidenceRecorded {
  const call = findCall(view, evidence.call);
  const recorded: EvidenceRecorded = { type: 'evidence.recorded', ...evidence, call: call?.id ?? evidence.call };
  if (!call) return { ...recorded, flag: 'unmatched' };
  if (evidence.foreign) return { ...recorded, state: call.state, flag: 'unauthorized' };
  if (call.verdict.decision !== 'allow') return { ...recorded, state: call.state, flag: 'never_allowed' };

  const stated = evidence.usage
    ? { ...evidence, usage: inCurrencyOf(call.facts.quantities, evidence.usage) }
    : evidence;
  const { state, charged, withheld, flag } = (isUnsettled(call) ? settle : reconsider)(view, call, stated, {
    now_ms,
    rules,
  });
  recorded.state = state;
  if (charged && differs(charged, chargeOf(call))) recorded.charged = charged;
  if (withheld) recorded.withheld = true;
  if (flag) recorded.flag = flag;
  return recorded;
}
