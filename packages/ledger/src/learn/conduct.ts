import { type Amounts, type Facts, type Learned, own, PERIODS, type Tool } from '@permit/contracts';
import {
  baseUnit,
  type CallRow,
  type CardRow,
  chargeOf,
  exceeds,
  isRead,
  larger,
  needsPersonFor,
  plus,
  toQuantities,
} from '@permit/core';

const HOUR_MS = 3_600_000;

/** A call that was allowed, with what the draft must know of the ledger. */
export interface Lesson {
  call: CallRow;
  /** The card that allowed it, then each ancestor. */
  chain: CardRow[];
  /** The tool's definition at the call, and the one that a card granted now would pin. */
  defined?: Tool;
  current?: Tool;
}

const referenceTo = ({ tool, version, definition }: Facts): string =>
  version !== undefined && definition === undefined ? `${tool}@${version}` : tool;

/** What some calls did and used, apart from their targets. */
export class Conduct {
  calls = 0;
  readonly tools = new Set<string>();
  readonly operations = new Set<string>();
  readonly #reviewed = new Set<string>();
  readonly #approvedAbove = new Set<string>();
  readonly #totals: Amounts = {};
  readonly #thresholds: Amounts = {};
  /** The units that a card of these tools may limit, and those that every described call stated. */
  readonly #units = new Set<string>();
  #stated?: string[];
  #from_ms = Infinity;
  #until_ms = -Infinity;

  add({ call, chain, current }: Lesson): void {
    const { facts } = call;
    this.calls++;
    this.tools.add(referenceTo(facts));
    this.operations.add(facts.effect as string);
    this.#from_ms = Math.min(this.#from_ms, Date.parse((chain[0] as CardRow).at));
    const needed_ms = call.review?.at ? Date.parse(call.review.at) + PERIODS.review_ms : Date.parse(call.at);
    this.#until_ms = Math.max(this.#until_ms, needed_ms);

    const charged = chargeOf(call);
    for (const unit of Object.keys({ ...facts.quantities, ...charged })) {
      const most = larger(own(facts.quantities, unit) ?? '0', own(charged, unit) ?? '0');
      this.#totals[unit] = plus(own(this.#totals, unit) ?? '0', most);
    }
    for (const kind of current ? Object.values(current.facts) : ['quantity:amount']) {
      if (kind.startsWith('quantity:')) this.#units.add(kind.slice('quantity:'.length));
    }
    if (!current && !isRead(facts)) {
      const units = Object.keys(facts.quantities ?? {}).map(baseUnit);
      this.#stated = (this.#stated ?? units).filter((unit) => units.includes(unit));
    }
    // What a person approved must not come back as a right that needs none.
    for (const { card } of chain) {
      if (needsPersonFor(card, facts)) this.#reviewed.add(facts.tool);
      for (const [unit, most] of Object.entries(card.requires_human_above ?? {})) {
        const lowest = own(this.#thresholds, unit);
        if (lowest === undefined || exceeds(lowest, most)) this.#thresholds[unit] = most;
      }
    }
    if (call.review?.cause === 'threshold') this.#approvedAbove.add(facts.tool);
  }

  #isBounded(unit: string): boolean {
    return unit !== 'bytes' && this.#units.has(baseUnit(unit)) && (this.#stated?.includes(baseUnit(unit)) ?? true);
  }

  bounds(): Pick<Learned['card'], 'limit' | 'ttl' | 'requires_human_for' | 'requires_human_above'> {
    const totals = Object.entries(this.#totals).filter(([unit]) => this.#isBounded(unit));
    const above = totals.flatMap(([unit, total]) => {
      const most = own(this.#thresholds, unit);
      return most !== undefined && exceeds(total, most) ? [[unit, most] as const] : [];
    });
    // Where the card cannot keep a threshold, the tools that went above one keep their person.
    const lost = Object.keys(this.#thresholds).some((unit) => !this.#isBounded(unit));
    const reviewed = [...new Set([...this.#reviewed, ...(lost ? this.#approvedAbove : [])])].sort();
    const hours = Math.floor(Math.max(0, this.#until_ms - this.#from_ms) / HOUR_MS) + 1;
    return {
      limit: { calls: this.calls, ...toQuantities(Object.fromEntries(totals)) },
      ttl: `${hours}h`,
      ...(reviewed.length > 0 && { requires_human_for: reviewed }),
      ...(above.length > 0 && { requires_human_above: toQuantities(Object.fromEntries(above)) }),
    };
  }
}
