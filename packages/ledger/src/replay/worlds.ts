// Other cards lead to calls that never ran, reviews that nobody judged, and owners who were never asked. So history is
// folded twice: in one world all that is in doubt used up as little as it could have, and in the other as much. A
// decision is known where the two agree.

import type { Row } from '@permit/audit';
import {
  type CallDecided,
  type Decision,
  type Envelope,
  type EventBody,
  type EvidenceRecorded,
  type Facts,
  isFetch,
  type LedgerEvent,
  LIMITS,
  own,
} from '@permit/contracts';
import {
  type CallRow,
  chainOf,
  decideCall,
  decideEvidence,
  decideExtension,
  evolve,
  findCall,
  headroom,
  isWaiting,
  lapseOf,
  must,
  remainingOf,
  type State,
  type Tables,
  type View,
} from '@permit/core';
import { aboutCall, type Finding, type Missing, verdictIn } from './findings.ts';
import type { Scratch } from './scratch.ts';

/** Another policy than the recorded one. */
export interface Alternative {
  /** The events that stand in place of a recorded one, if any do. */
  of(view: View, event: LedgerEvent): EventBody[] | undefined;
  /** Events that are due before the next call. */
  before?(view: View): EventBody[];
  /** The view in which what cannot be compared turns out equal. Nothing if there is no such doubt. */
  hopeful?(view: View, facts: Facts): View | undefined;
}

type Recorded = CallDecided & Envelope;

const answerOf = ({ decision, reason }: CallDecided): string => `${decision} ${reason}`;
const agree = (all: CallDecided[]): boolean =>
  all.every(({ decision, reason }) => decision === all[0]?.decision && reason === all[0].reason);
/** The first answer that has the earliest of these decisions. */
const firstOf = (answers: CallDecided[], ...decisions: Decision[]): CallDecided =>
  answers.reduce((one, other) => (decisions.indexOf(other.decision) < decisions.indexOf(one.decision) ? other : one));
const wasAllowed = (call?: CallRow): call is CallRow => call?.verdict.decision === 'allow';

function apply(state: State, { seq, at, by, rules }: Envelope, bodies: EventBody[]): void {
  for (const body of bodies) evolve(state, Object.assign({}, body, { seq, at, by, rules }));
}

/** Of a fetch that never ran, the size could have been all that was left. */
function largestResult(view: View, { facts, verdict }: CallRow, now_ms: number): string | undefined {
  if (!isFetch(facts.effect) || own(facts.quantities, 'bytes')) return undefined;
  return remainingOf(headroom(view, chainOf(view, must(view, 'cards', verdict.card as string)), { now_ms })).bytes;
}

/** The event that would put this row in force, if it is a card, a role or a guardrail that is. */
function definitionOf(table: string, row: unknown): EventBody | undefined {
  const { card, state, role, guardrail, revoked } = (row ?? {}) as Tables['cards'] &
    Tables['roles'] &
    Tables['guardrails'];
  if (table === 'cards' && state === 'live') return { type: 'card.granted', card };
  if (table === 'roles' && !revoked) return { type: 'role.defined', role, hash: (row as Tables['roles']).hash };
  return table === 'guardrails' && !revoked ? { type: 'guardrail.defined', guardrail } : undefined;
}

export class Worlds {
  readonly #inherited = new Map<string, EventBody>();
  readonly #least: Scratch;
  readonly #most?: Scratch;
  readonly #all: Scratch[];
  readonly #alternative: Alternative;
  /** What has made the two worlds differ so far. */
  readonly #doubts = new Set<Missing>();

  /** With the lesser world alone it takes half the time, and what is in doubt counts as not having run. */
  constructor(alternative: Alternative, least: Scratch, most?: Scratch) {
    this.#least = least;
    this.#most = most;
    this.#all = most ? [least, most] : [least];
    this.#alternative = alternative;
  }

  /** Each answer that one world could give. `missing` hears why there is more than one. */
  #answers(state: State, event: Recorded, missing: Set<Missing>): CallDecided[] {
    const { facts, by, call, sent_as: id = call } = event;
    apply(state, event, this.#alternative.before?.(state) ?? []);
    // It went back to a person's verdict, which these cards did not ask for: the agent would not have sent it again.
    if (!event.repeat && wasAllowed(state.get('calls', call))) return [{ ...event, repeat: true }];
    const attempt = { facts, by, now_ms: Date.parse(event.at), rules: event.rules };
    const answersIn = (view: View, { decided, needs_owner } = decideCall({ ...attempt, view }, id)): CallDecided[] => {
      if (!needs_owner) return [decided];
      missing.add('owner');
      const verdicts = ['allowed', 'forbidden'] as const;
      return verdicts.map((owner) => decideCall({ ...attempt, view, facts: { ...facts, owner } }, id).decided);
    };
    const decision = decideCall({ ...attempt, view: state }, id);
    apply(state, event, decision.lapses);
    const answers = answersIn(state, decision);
    const hopeful = this.#alternative.hopeful?.(state, facts);
    if (!hopeful) return answers;
    const hoped = answersIn(hopeful);
    if (hoped.map(answerOf).join() === answers.map(answerOf).join()) return answers;
    missing.add('keyring');
    return [...answers, ...hoped];
  }

  /** In the lesser world, a call that never ran had no effect, and a review that nobody saw came to nothing. */
  #spendLeast(event: Recorded, decided: CallDecided): void {
    const { state } = this.#least;
    const isUnseen = decided.decision === 'review' && event.decision !== 'review';
    if (isUnseen && !this.#most && !state.get('calls', decided.call)) return;
    apply(state, event, [decided]);
    if (decided.decision !== 'allow' || decided.repeat || event.decision === 'allow') return;
    const failure = { call: decided.call, source: 'executor', status: 'failed' } as const;
    apply(state, event, [decideEvidence(state, failure, Date.parse(event.at))]);
  }

  /** In the greater one, that review was approved and the call sent again, and a call that never ran keeps its hold. */
  #spendMost({ state }: Scratch, event: Recorded, decided: CallDecided): void {
    const { call, facts } = decided;
    const now_ms = Date.parse(event.at);
    apply(state, event, [decided]);
    if (decided.repeat || decided.decision === 'deny') return;
    if (decided.decision === 'review' && event.decision !== 'review') {
      this.#doubts.add('approval');
      const groups = decided.approvers?.flatMap((rule) => rule.groups ?? []);
      for (let person = 0; person < LIMITS.approvers && state.get('calls', call)?.state === 'review'; person++) {
        apply(state, event, [{ type: 'call.approved', call, digest: facts.digest, person: String(person), groups }]);
      }
      apply(state, event, [decideCall({ view: state, facts, by: event.by, now_ms, rules: event.rules }, call).decided]);
    }
    const row = state.get('calls', call);
    if (event.decision === 'allow' || !wasAllowed(row)) return;
    this.#doubts.add('outcome');
    const bytes = largestResult(state, row, now_ms);
    if (bytes === undefined) return;
    const charged = { ...facts.quantities, bytes };
    apply(state, event, [
      { type: 'evidence.recorded', call, source: 'executor', status: 'succeeded', state: 'succeeded', charged },
    ]);
  }

  #decide(event: Recorded): Finding[] {
    const missing = new Set<Missing>();
    const least = this.#answers(this.#least.state, event, missing);
    const most = this.#most ? this.#answers(this.#most.state, event, missing) : [];
    const all = [...least, ...most];
    const earlier = [...this.#doubts];
    const replayed = firstOf(all, 'deny', 'review', 'allow');
    this.#spendLeast(event, replayed);
    if (this.#most) this.#spendMost(this.#most, event, firstOf([...most, ...least], 'allow', 'review', 'deny'));

    if (agree([event, ...all])) return [];
    const found = { ...aboutCall(event), recorded: verdictIn(event) };
    if (agree(all)) return [{ type: 'difference', of: 'decision', ...found, replayed: verdictIn(replayed) }];
    for (const doubt of missing) this.#doubts.add(doubt);
    const possible = [...new Map(all.map((one) => [answerOf(one), verdictIn(one)])).values()];
    return [{ type: 'indeterminate', ...found, possible, missing: missing.size > 0 ? [...missing] : earlier }];
  }

  #weigh(event: EvidenceRecorded & Envelope): Finding[] {
    const { seq, at, call, source, status, usage, foreign } = event;
    if (foreign) return [];
    const weighed = this.#all.map(({ state }) => {
      const row = findCall(state, call);
      if (!wasAllowed(row)) return undefined;
      const now_ms = Date.parse(at);
      if (source === 'deadline') return void apply(state, event, lapseOf(state, 'calls', row.id, now_ms));
      const again = decideEvidence(state, { call, source, status, usage }, now_ms, event.rules);
      apply(state, event, [again]);
      return again.withheld === event.withheld ? undefined : row.facts;
    });
    const [facts] = weighed;
    if (!facts || weighed.includes(undefined)) return [];
    return [{ type: 'delivery', seq, at, call, subject: facts.subject, tool: facts.tool, withheld: !event.withheld }];
  }

  /** What was recorded about a call or a deadline holds only where this world has the same call, or the same deadline. */
  #translate(view: View, event: LedgerEvent): EventBody[] {
    const now_ms = Date.parse(event.at);
    switch (event.type) {
      case 'card.expired':
        return lapseOf(view, 'cards', event.card, now_ms);
      case 'task.expired':
        return lapseOf(view, 'tasks', event.task, now_ms);
      case 'review.expired':
      case 'approval.withdrawn':
      case 'call.approved':
      case 'call.rejected': {
        const call = findCall(view, event.call);
        const isSame = !('digest' in event) || event.digest === call?.facts.digest;
        return call && isWaiting(call) && isSame ? [{ ...event, call: call.id }] : [];
      }
      case 'call.extended': {
        const call = findCall(view, event.call);
        return call ? decideExtension(view, call, now_ms) : [];
      }
      case 'review.noted':
      case 'call.probed':
      case 'notice.attempted':
        return [];
      default:
        return this.#alternative.of(view, event) ?? [event];
    }
  }

  /** Hears of the rows that stand for archived events. The alternative applies to them from the first event on. */
  inherit(rows: Row[] = []): void {
    for (const [table, key, row] of rows) {
      const body = definitionOf(table, row);
      if (body) this.#inherited.set(`${table} ${key}`, body);
      else this.#inherited.delete(`${table} ${key}`);
    }
  }

  #replaceInherited(state: State, first: LedgerEvent): void {
    for (const body of this.#inherited.values()) {
      const instead = this.#alternative.of(state, { ...first, ...body } as LedgerEvent);
      if (body.type === 'guardrail.defined' && instead?.length === 0) {
        instead.push({ type: 'guardrail.revoked', name: body.guardrail.name });
      }
      apply(
        state,
        first,
        instead?.map((one) => (one.type === 'card.granted' ? { ...one, type: 'card.replaced' } : one)) ?? [],
      );
    }
  }

  take(event: LedgerEvent): Finding[] {
    if (this.#inherited.size > 0) {
      for (const { state } of this.#all) this.#replaceInherited(state, event);
      this.#inherited.clear();
    }
    if (event.type === 'call.decided') return this.#decide(event);
    if (event.type === 'evidence.recorded') return this.#weigh(event);
    for (const { state } of this.#all) apply(state, event, this.#translate(state, event));
    return [];
  }
}
