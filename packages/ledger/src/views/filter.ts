import { type Card, durationMs, type Fact, type Facts, type Page, PERIODS, type Scope, under } from '@permit/contracts';
import { namesTool, scopeCovers } from '@permit/core';
import { emailFact, originOf, parseUrl } from '../facts/targets.ts';
import { Concealer, type Secrets } from '../keys/secrets.ts';
import { scopeOfBounds } from '../policy/scope.ts';
import type { Range } from '../projection/file.ts';

/** The filters that calls, cards and events share. */
export interface Filter {
  subject?: string;
  resource?: string;
  tool?: string;
  task?: string;
  since?: string;
  until?: string;
}

export const waitMs = (wait?: string): number =>
  wait === undefined ? 0 : Math.min(durationMs(wait), PERIODS.longest_wait_ms);

/** Judges facts and cards against a filter. Its `resource` is a target, or a pattern as in a scope. */
export class Matcher {
  readonly #filter: Filter;
  readonly #scope?: Scope;
  /** The resource as a call would name it, to try on a card. */
  readonly #target?: Fact;

  constructor(filter: Filter, secrets: Secrets) {
    this.#filter = filter;
    const { resource } = filter;
    if (resource === undefined) return;
    const concealer = new Concealer(secrets);
    const bound = /^https?:/i.test(resource) ? under(['resource'], () => parseUrl(resource).host) : resource;
    const scope = under(['resource'], () => scopeOfBounds(bound, concealer));
    const [pattern = ''] = Object.values(scope).flat() as string[];
    this.#scope = scope;
    if (pattern.includes('*')) return;
    if (scope.emails)
      this.#target = { ...emailFact(`x@${pattern.split('@')[1]}`, concealer), rest: pattern.split('@')[0] };
    else if (scope.domains) this.#target = { kind: 'url', value: originOf(parseUrl(pattern)) };
    else this.#target = { kind: scope.paths ? 'path' : 'id', value: pattern };
  }

  /** Texts that the JSON of a matching call must hold. */
  get mentions(): string[] {
    const { subject, tool, task } = this.#filter;
    const exact = this.#target?.kind === 'path' || this.#target?.kind === 'id' ? this.#target.value : undefined;
    return [subject, tool, task, exact].flatMap((text) => (text === undefined ? [] : JSON.stringify(text)));
  }

  get asksOnlyForTime(): boolean {
    const { subject, resource, tool, task } = this.#filter;
    return (subject ?? resource ?? tool ?? task) === undefined;
  }

  time(at: string): boolean {
    const { since = at, until } = this.#filter;
    return at >= since && (until === undefined || at < until);
  }

  facts(facts: Facts): boolean {
    const { subject = facts.subject, tool = facts.tool, task = facts.task } = this.#filter;
    const scope = this.#scope;
    if (subject !== facts.subject || tool !== facts.tool || task !== facts.task) return false;
    return (
      !scope || facts.items.some((fact) => scopeCovers(scope, fact.kind === 'tree' ? { ...fact, kind: 'path' } : fact))
    );
  }

  card(card: Card): boolean {
    const { subject = card.subject, tool, task = card.task } = this.#filter;
    if (subject !== card.subject || task !== card.task || (tool !== undefined && !namesTool(card.tools, tool)))
      return false;
    if (!this.#scope) return true;
    if (this.#target) return scopeCovers(card.scope, this.#target);
    return Object.values(card.scope)
      .flat()
      .includes(Object.values(this.#scope).flat()[0] as string);
  }
}

export interface Paging {
  order: 'oldest' | 'newest';
  after?: number;
  limit: number;
}

/** The stretch that one page looks through. `span` bounds how long a search can hold up the node. */
export function rangeOf({ order, after }: Paging, head: number, span: number, mentions: string[]): Range {
  if (order === 'oldest')
    return { from: (after ?? 0) + 1, to: Math.min(head, (after ?? 0) + span), newestFirst: false, mentions };
  const to = Math.min(head, (after ?? Infinity) - 1);
  return { from: Math.max(1, to - span + 1), to, newestFirst: true, mentions };
}

/** The first `limit` rows that are wanted, and where to go on from. */
export function pageOf<Row extends { seq: number }>(
  rows: Iterable<Row>,
  isWanted: (row: Row) => boolean,
  limit: number,
  range: Range,
  head: number,
): Page<Row> {
  const items: Row[] = [];
  for (const row of rows) {
    if (!isWanted(row)) continue;
    if (items.length === limit) return { items, next: items.at(-1)?.seq ?? null };
    items.push(row);
  }
  const atEnd = range.newestFirst ? range.from <= 1 : range.to >= head;
  return { items, next: atEnd ? null : range.newestFirst ? range.from : range.to };
}
