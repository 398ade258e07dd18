// An index over scopes, so that a call is compared only with those that could overlap it.

import type { Fact, Scope } from '@permit/contracts';
import { hostOf } from './overlap.ts';
import { foldCase, segmentsOf } from './paths.ts';

/** Filed by what every path of the pattern starts with, and under `tree`, since a folder may lie above any of them. */
function pathKeys(pattern: string): string[] {
  const segments = segmentsOf(foldCase(pattern));
  const wild = segments.findIndex((segment) => segment.includes('*'));
  return ['tree', `path /${segments.slice(0, wild === -1 ? undefined : wild).join('/')}`];
}

/** The keys to file a scope under. Nothing if its patterns do not tell which calls it concerns. */
export function keysOfScope({
  paths,
  domains,
  emails,
  resources,
  commands,
  programs,
  args,
  requested,
}: Scope): string[] | undefined {
  if (args || requested) return undefined;
  return [
    ...(paths ?? []).flatMap(pathKeys),
    ...(domains ?? []).map((pattern) => `host ${hostOf(pattern).replace('*.', '')}`),
    ...(emails ?? []).map((pattern) => `email ${pattern}`),
    ...(resources ?? []).map((pattern) => `id ${foldCase(pattern.replace(/:.*\*$/s, ':*'))}`),
    ...((commands ?? programs) ? ['command'] : []),
  ];
}

/** The keys under which any scope that overlaps this target is filed. */
export function keysOfTarget({ kind, value, rest }: Fact): string[] {
  switch (kind) {
    case 'path': {
      const segments = segmentsOf(foldCase(value));
      return ['path /', ...segments.map((_, index) => `path /${segments.slice(0, index + 1).join('/')}`)];
    }
    case 'url':
    case 'link':
      return hostOf(value)
        .split('.')
        .map((_, index, labels) => `host ${labels.slice(index).join('.')}`);
    case 'email':
      return [`email *@${value}`, `email ${rest}@${value}`];
    case 'id':
    case 'object': {
      const id = foldCase(value);
      return [`id ${id}`, `id ${id.slice(0, id.indexOf(':'))}:*`];
    }
    default:
      return [kind];
  }
}

/** Finds items by their keys, and gives them in the order that they came in. */
export class Postings<Item> {
  readonly #items: Item[];
  readonly #places = new Map<string | undefined, number[]>();

  /** An item with no list of keys is always found. */
  constructor(items: Item[], keysOf: (item: Item) => string[] | undefined) {
    this.#items = items;
    for (const [place, item] of items.entries()) {
      for (const key of new Set<string | undefined>(keysOf(item) ?? [undefined])) {
        const places = this.#places.get(key);
        if (places) places.push(place);
        else this.#places.set(key, [place]);
      }
    }
  }

  find(keys: string[]): Item[] {
    let found = this.#places.get(undefined);
    for (const key of keys) {
      const places = this.#places.get(key);
      if (places) found = found ? [...new Set(found.concat(places))].sort((one, other) => one - other) : places;
    }
    return found?.map((place) => this.#items[place] as Item) ?? [];
  }
}
