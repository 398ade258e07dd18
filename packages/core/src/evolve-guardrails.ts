import { type Amounts, type Count, type Guardrail, own, type Stamp, type Verdict } from '@permit/contracts';
import { plus } from './amount.ts';
import { setName } from './evolve-rights.ts';
import { countKey } from './gates/guardrail.ts';
import { must, type State, type Tables } from './state.ts';

const NO_TALLY: Tables['tallies'] = { counted: {}, denied: 0, reviewed: 0 };

export function guardrailDefined(state: State, guardrail: Guardrail, { seq, at, by }: Stamp): void {
  const before = state.get('guardrails', guardrail.name);
  const clauses = before && !before.revoked ? (before.guardrail.after ?? []).map((one) => JSON.stringify(one)) : [];
  const marks = (guardrail.after ?? []).map(
    (clause, place) => before?.marks[clauses.indexOf(JSON.stringify(clause))] ?? `${seq}.${place}`,
  );
  state.set('guardrails', guardrail.name, { seq, at, by, guardrail, revoked: false, marks });
  setName(state, 'guardrails', guardrail.name, true);
}

export function guardrailRevoked(state: State, name: string): void {
  state.set('guardrails', name, { ...must(state, 'guardrails', name), revoked: true });
  setName(state, 'guardrails', name, false);
}

/** Adds to the counts that a call was allowed in. `change` is below zero to give back. */
export function chargeCounts(state: State, counts: Count[], change: Amounts): void {
  for (const count of counts) {
    const [guardrail, owner, unit] = count;
    const amount = own(change, unit);
    if (amount === undefined) continue;
    const key = countKey(count);
    state.set('counts', key, { used: plus(state.get('counts', key)?.used ?? '0', amount) });
    // A call with several owners is in the guardrail's total once.
    if (counts.find(([other]) => other === guardrail)?.[1] !== owner) continue;
    const tally = state.get('tallies', guardrail) ?? NO_TALLY;
    const counted = { ...tally.counted, [unit]: plus(own(tally.counted, unit) ?? '0', amount) };
    state.set('tallies', guardrail, { ...tally, counted });
  }
}

export function tallyStop(state: State, { guardrail, decision }: Verdict): void {
  if (guardrail === undefined) return;
  const tally = state.get('tallies', guardrail) ?? NO_TALLY;
  const field = decision === 'deny' ? 'denied' : 'reviewed';
  state.set('tallies', guardrail, { ...tally, [field]: tally[field] + 1 });
}
