import { type Card, type Fact, type Facts, type Scope, under } from '@permit/contracts';
import { isExcepted, namesTool, scopeCovers } from '@permit/core';
import { Concealer, type ListKey, originOf, parseUrl, type Secrets, scopeOfBounds } from '@permit/policy';

/** The filters that calls, cards and events share. */
export interface Filter {
  subject?: string;
  resource?: string;
  tool?: string;
  task?: string;
  since?: string;
  until?: string;
}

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
    const bound = /^https?:/i.test(resource) ? under(['resource'], () => parseUrl(resource).host) : resource;
    const scope = under(['resource'], () => scopeOfBounds(bound, new Concealer(secrets)));
    const [pattern = ''] = Object.values(scope).flat() as string[];
    this.#scope = scope;
    if (pattern.includes('*')) return;
    const [digest, domain = ''] = pattern.split('@');
    if (scope.emails) this.#target = { kind: 'email', value: domain, rest: digest };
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
    const [key, [pattern = ''] = []] = Object.entries(this.#scope)[0] as [ListKey, string[]];
    // An `args` rule holds patterns of the same form as the list that it takes the place of.
    const ruled = Object.values(card.scope.args ?? {}).flatMap((rules) => Object.values(rules).flat());
    const listed = [card.scope[key] ?? [], ruled]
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
