import {
  effectClass,
  type Fact,
  isTarget,
  LIMITS,
  type RuleDocument,
  type ScopeDocument,
  type Tool,
} from '@permit/contracts';
import { larger, toQuantities } from '@permit/core';
import { LIST_OF, type ListKey } from '@permit/policy';
import type { Entry } from './entries.ts';

type Seen = Set<Entry | null>;

/** A fact with the entry that covers it. `null` stands for an argument that was left out. */
export type Sighting = [fact: Fact, entry: Entry | null];

/** Ids, addresses and values belong to their argument. Only a described call, or a link, has none to pin them to. */
function listFor({ kind, arg }: Fact, tool?: Tool): ListKey | undefined {
  const isPinned = kind === 'id' || kind === 'object' || kind === 'email';
  return isPinned && arg !== undefined && tool?.facts[arg] !== 'links' ? undefined : LIST_OF[kind];
}

const sorted = <T>(entries: Iterable<T>): T[] => [...entries].sort();

/** The distinct targets and values of some calls. It holds no more than one card may. */
export class Sightings {
  readonly #lists = new Map<ListKey, Seen>();
  readonly #tools = new Map<string, { tool: Tool; args: Map<string, Seen> }>();

  get isEmpty(): boolean {
    return this.#lists.size === 0 && Object.keys(this.#args()).length === 0;
  }

  /** Takes one call whole, or not at all if some list would grow past what a card may hold. */
  add(sightings: Sighting[], tool?: Tool): boolean {
    const args = (tool && this.#tools.get(tool.name)?.args) ?? new Map<string, Seen>();
    const fresh = new Map<ListKey | `arg ${string}`, Seen>();
    const setOf = (key: string): Seen | undefined =>
      key.startsWith('arg ') ? args.get(key.slice(4)) : this.#lists.get(key as ListKey);
    const note = (key: ListKey | `arg ${string}`, entry: Entry | null): void => {
      if (!setOf(key)?.has(entry)) fresh.set(key, (fresh.get(key) ?? new Set()).add(entry));
    };
    for (const [fact, entry] of sightings) {
      const list = isTarget(fact) ? listFor(fact, tool) : undefined;
      if (list) note(list, entry);
      if (fact.arg !== undefined) note(`arg ${fact.arg}`, entry);
    }
    for (const arg of Object.keys(tool?.facts ?? {})) {
      if (!sightings.some(([fact]) => fact.arg === arg)) note(`arg ${arg}`, null);
    }
    const isQuantity = (key: string): boolean => tool?.facts[key.slice(4)]?.startsWith('quantity:') ?? false;
    if ([...fresh].some(([key, { size }]) => !isQuantity(key) && size + (setOf(key)?.size ?? 0) > LIMITS.patterns))
      return false;

    for (const [key, entries] of fresh) {
      let seen = setOf(key) ?? new Set();
      for (const entry of entries) seen.add(entry);
      if (isQuantity(key)) seen = greatest(seen);
      if (key.startsWith('arg ')) args.set(key.slice(4), seen);
      else this.#lists.set(key as ListKey, seen);
    }
    if (tool) this.#tools.set(tool.name, { tool, args });
    return true;
  }

  /** Nothing where the lists that all tools share say the same, or where no rule could fit all that was seen. */
  #ruleFor({ effect, facts }: Tool, arg: string, seen: Seen): RuleDocument | undefined {
    const [kind = '', unit] = (facts[arg] as string).split(':');
    const entries = [...seen].filter((entry) => entry !== null);
    if (kind === 'links' || (kind === 'quantity' && unit === 'bytes')) return undefined;
    if (kind === 'quantity' && entries.length > 0)
      return seen.has(null) ? undefined : toQuantities({ max: entries[0] as string });
    const list = LIST_OF[kind];
    if (!list || list === 'resources' || list === 'emails') return sorted(seen);
    // A path that was only read must not become one that may be written.
    const others = [...(this.#lists.get(list) ?? [])].filter((entry) => !seen.has(entry));
    const isPlainRead = list === 'paths' && effectClass(effect) === 'read';
    const widens = others.some((entry) => !isPlainRead || String(entry).endsWith('/**'));
    return widens ? sorted(seen) : undefined;
  }

  #args(): NonNullable<ScopeDocument['args']> {
    const byTool = [...this.#tools.values()].flatMap(({ tool, args }) => {
      const rules = [...args].flatMap(([arg, seen]) => {
        const rule = this.#ruleFor(tool, arg, seen);
        return rule ? [[arg, rule] as const] : [];
      });
      return rules.length > 0 ? [[tool.name, Object.fromEntries(rules)] as const] : [];
    });
    return Object.fromEntries(byTool);
  }

  scope(): ScopeDocument {
    const args = this.#args();
    const lists = Object.fromEntries([...this.#lists].map(([key, entries]) => [key, sorted(entries)]));
    return Object.keys(args).length > 0 ? { ...lists, args } : lists;
  }
}

/** Of quantities, only the largest matters, and whether there was ever none. */
function greatest(seen: Seen): Seen {
  const amounts = [...seen].filter((entry) => entry !== null) as string[];
  return new Set([...(amounts.length > 0 ? [amounts.reduce(larger)] : []), ...(seen.has(null) ? [null] : [])]);
}
