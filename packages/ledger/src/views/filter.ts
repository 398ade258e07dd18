import { type Card, durationMs, type Fact, type Facts, type Page, PERIODS, type Scope, under } from '@permit/contracts';
import { isExcepted, namesTool, scopeCovers } from '@permit/core';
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
    const exact = this.#target?.kind === 'id' ? this.#target.value : undefined;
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
    if (!scope) return true;
    // A call on a folder with all beneath it is also a call on each file there.
    const reaches = ({ value }: Fact): boolean =>
      scope.paths?.[0]?.startsWith(value === '/' ? value : `${value}/`) ?? false;
    return facts.items.some((fact) =>
      fact.kind === 'tree' ? scopeCovers(scope, { ...fact, kind: 'path' }) || reaches(fact) : scopeCovers(scope, fact),
    );
  }

  card(card: Card): boolean {
    const { subject = card.subject, tool, task = card.task } = this.#filter;
    if (subject !== card.subject || task !== card.task || (tool !== undefined && !namesTool(card.tools, tool)))
      return false;
    if (!this.#scope) return true;
    const [key, [pattern = ''] = []] = Object.entries(this.#scope)[0] as [string, string[]];
    // An `args` rule holds patterns of the same form as the list that it takes the place of.
    const ruled = Object.values(card.scope.args ?? {}).flatMap((rules) => Object.values(rules).flat());
    const listed = [card.scope[key as Exclude<keyof Scope, 'args'>] ?? [], ruled]
      .flat()
      .filter((one): one is string => typeof one === 'string' && one.startsWith('/') === (key === 'paths'));
    const target = this.#target;
    if (target) return scopeCovers({ [key]: listed }, target) && !isExcepted(card.scope, target);
    const asked = this.#scope;
    const kind = key === 'paths' ? 'path' : 'id';
    return listed.some((value) => {
      if (value === pattern) return true;
      if (key === 'emails') return value.endsWith(pattern.slice(1));
      return scopeCovers(asked, key === 'domains' ? { kind: 'url', value: `https://${value}` } : { kind, value });
    });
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
