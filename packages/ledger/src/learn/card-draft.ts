import { canonical } from '@permit/audit';
import { Effect, type Learned, type Tool } from '@permit/contracts';
import { showTarget } from '@permit/core';
import type { Secrets } from '@permit/policy';
import { Conduct, type Lesson } from './conduct.ts';
import { type Entry, exactEntry } from './entries.ts';
import { type Sighting, Sightings } from './sightings.ts';

const MAX_WARNINGS = 20;
const MAX_REMEMBERED = 10_000;

const meaningOf = (tool?: Tool): string => canonical([tool?.effect, tool?.facts]);

/** The narrowest card for the calls that it is shown. A call that could be covered only along with more is left out. */
export class CardDraft {
  readonly #secrets: Secrets;
  readonly #sightings = new Sightings();
  readonly #conduct = new Conduct();
  /** Described calls that name no resource. They fit only a card whose scope is empty, so they are counted apart. */
  readonly #withBare = new Conduct();
  readonly #entries = new Map<string, Entry | undefined>();
  readonly #except = new Set<string>();
  readonly #warnings = new Set<string>();
  #leftOut = 0;

  constructor(secrets: Secrets) {
    this.#secrets = secrets;
  }

  add(lesson: Lesson): void {
    const why = this.#take(lesson);
    if (why === undefined) return;
    this.#leftOut++;
    if (this.#warnings.size < MAX_WARNINGS) this.#warnings.add(why);
  }

  /** Says why, if the call must be left out. */
  #take(lesson: Lesson): string | undefined {
    const { call, defined, current } = lesson;
    const { tool, effect, items } = call.facts;
    if (defined !== current && meaningOf(defined) !== meaningOf(current))
      return `The catalog has changed ${tool} since it was called.`;
    if (!current && !Effect.safeParse(effect).success) return `No card can name the effect ${effect} alone.`;

    const sightings: Sighting[] = [];
    if (this.#entries.size > MAX_REMEMBERED) this.#entries.clear();
    for (const fact of items) {
      if (fact.kind === 'absent' || fact.kind === 'quantity') {
        sightings.push([fact, fact.kind === 'absent' ? null : fact.value]);
        continue;
      }
      const key = JSON.stringify([tool, fact.arg, fact.kind, fact.value, fact.rest, fact.opaque ?? fact.derived]);
      if (!this.#entries.has(key)) this.#entries.set(key, exactEntry(fact, current, this.#secrets));
      const entry = this.#entries.get(key);
      if (entry === undefined) {
        const what =
          (fact.opaque ?? fact.derived) ? `a ${fact.value} command that is not plain words` : showTarget(fact);
        return `No scope covers exactly ${what}, which ${tool} was given.`;
      }
      sightings.push([fact, entry]);
    }
    if (!this.#sightings.add(sightings, current))
      return `${tool} had more targets than one card may list. Write a pattern that covers them.`;
    // Its executor kept the tool away from these, so the folder was never allowed whole.
    const carved = call.facts.surveyed ? lesson.chain.flatMap(({ card }) => card.scope.except ?? []) : [];
    for (const pattern of carved) this.#except.add(pattern);
    this.#withBare.add(lesson);
    if (current || items.length > 0) this.#conduct.add(lesson);
    return undefined;
  }

  /** Its `calls` is zero if there was nothing to learn from. */
  result(): Learned {
    const conduct = this.#sightings.isEmpty ? this.#withBare : this.#conduct;
    const bare = this.#withBare.calls - conduct.calls;
    const warnings = [...this.#warnings];
    if (bare > 0) warnings.push('Described calls that name no resource need a card of their own, with an empty scope.');
    const card = {
      tools: [...conduct.tools].sort(),
      operations: [...conduct.operations].sort(),
      scope: { ...this.#sightings.scope(), ...(this.#except.size > 0 && { except: [...this.#except].sort() }) },
      ...conduct.bounds(),
    };
    return { card, calls: conduct.calls, left_out: this.#leftOut + bare, warnings };
  }
}
