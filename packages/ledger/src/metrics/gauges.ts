import { REASONS } from '@permit/contracts';
import type { Engine } from '@permit/engine';
import { Tally } from '@permit/engine';
import { Census } from './census.ts';

/** Sums over tenants, none of which it names. */
export interface Reading {
  tally: Tally;
  reviews: number;
  unknown: number;
  oldest_unknown_seconds: number;
  projection_lag: number;
  stopped: number;
  store_up: boolean;
  /** No other tenant was left out of it. */
  whole: boolean;
}

function addTo(sum: Tally, { decisions, guardrails, commits, commit_seconds, failures }: Tally): void {
  for (const reason of REASONS) sum.decisions[reason] += decisions[reason];
  for (const [index, count] of commits.entries()) (sum.commits[index] as number) += count;
  sum.guardrails.deny += guardrails.deny;
  sum.guardrails.review += guardrails.review;
  sum.commit_seconds += commit_seconds;
  sum.failures += failures;
}

/** Does all the work of measuring when it is asked, so that decisions do none of it. */
export class Gauges {
  readonly #ledger: Engine;
  readonly #census: Census;
  #heads = new Map<string, number>();

  constructor(ledger: Engine) {
    this.#ledger = ledger;
    this.#census = new Census(ledger);
  }

  /** Of one tenant, or of all. It answers while the store is down too, since that is when it matters. */
  async read(only?: string): Promise<Reading> {
    const ledger = this.#ledger;
    // Before the census, which may save a projection that it reads.
    const lags = ledger.tenants
      .filter(({ name }) => name === (only ?? name))
      .map(({ replica }) => replica.projection?.lag ?? 0);
    const heads = await ledger.parts.store.heads().catch(() => undefined);
    this.#heads = heads ?? this.#heads;
    // A tenant whose log was cut to nothing has no head.
    const all = new Set([...this.#heads.keys(), ...ledger.tallies.keys()]);
    const reading: Reading = {
      tally: new Tally(),
      reviews: 0,
      unknown: 0,
      oldest_unknown_seconds: 0,
      stopped: 0,
      projection_lag: lags.reduce((most, lag) => Math.max(most, lag), 0),
      store_up: heads !== undefined,
      whole: only === undefined || [...all].every((tenant) => tenant === only),
    };
    for (const tenant of only === undefined ? all : [only]) {
      const waiting = heads ? await this.#census.of(tenant, heads.get(tenant) ?? 0) : this.#census.lastOf(tenant);
      const now_ms = ledger.runtime.now();
      const age_seconds = (now_ms - (waiting?.oldest_unknown_ms ?? now_ms)) / 1000;
      reading.reviews += waiting?.reviews ?? 0;
      reading.unknown += waiting?.unknown ?? 0;
      reading.oldest_unknown_seconds = Math.max(reading.oldest_unknown_seconds, age_seconds);
      reading.stopped += Number(ledger.tallyOf(tenant).stopped);
      addTo(reading.tally, ledger.tallyOf(tenant));
    }
    return reading;
  }
}
